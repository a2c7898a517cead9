#include <set>

#include "output.h"
#include "request.h"
#include "summary.h"

namespace triadic::cli {

ExitStatus Show(const Request& request) {
  Settings settings = request.settings;
  const std::set<std::string> in_outline = {"", "spectrum", "summary", "parameters"};
  if (in_outline.contains(request.table) && !request.verify) settings["outline"] = "yes";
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
