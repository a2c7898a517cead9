#include <filesystem>
#include <set>

#include "output.h"
#include "request.h"
#include "summary.h"

namespace triadic::cli {

ExitStatus Show(const Request& request) {
  Settings settings = request.settings;
  const std::set<std::string> in_outline = {"", "spectrum", "summary", "parameters"};
  // A small snapshot loads as quickly whole, and can then warn of its names too.
  constexpr uintmax_t kSmallBytes = 4 << 20;
  std::error_code unknown;
  const bool is_small = std::filesystem::file_size(request.inputs.front(), unknown) < kSmallBytes;
  if (in_outline.contains(request.table) && !request.verify && !is_small)
    settings["outline"] = "yes";
  const auto options = MakeOptions(settings);
  const auto engine =
      Make<triadic_engine>(triadic_load_from_path, request.inputs.front().c_str(), options.get());
  Output output(request);
  Introduce(request, engine.get());
  output.Finish(engine.get());
  Summarize(request, engine.get());
  return kDone;
}

}  // namespace triadic::cli
