#include "snapshot/opening.h"

#include <cmath>

#include "base/format.h"
#include "engine/append_growth.h"
#include "engine/feed.h"
#include "engine/fingerprint.h"
#include "engine/general_growth.h"
#include "platform/file.h"
#include "platform/same_file.h"
#include "snapshot/frames.h"
#include "snapshot/snapshot.h"

namespace triadic {

std::unique_ptr<Stream> MakeStream(const Options& options, const Engine* initial) {
  return initial == nullptr ? std::make_unique<Stream>(options) : Stream::From(*initial, options);
}

std::unique_ptr<Engine> OpenNetwork(const std::string& name, Options options) {
  const std::string path = InputPath(name);
  options.Unset("outline");
  if (std::error_code unknown; std::filesystem::is_regular_file(path, unknown)) {
    if (File file(path, path); StartsAsSnapshot(file)) return LoadFile(path, options);
  }
  for (const char* option : {"at", "every", "per_decade", "follow"}) options.Unset(option);
  auto stream = MakeStream(options);
  Feed(path, options).Into(*stream, INFINITY);
  return stream;
}

std::unique_ptr<Growth> MakeGrowth(Options options, const Engine* initial) {
  if (initial != nullptr && !options.Has("initial")) {
    options.Set("initial", ShortFormat("fingerprint %016x", Fingerprint(*initial)));
  }
  const GrowthRule rule(options);
  if (rule.IsPlain()) return std::make_unique<AppendGrowth>(options, rule);
  if (initial != nullptr || !options.Has("initial")) {
    return std::make_unique<GeneralGrowth>(options, rule, initial);
  }
  const std::unique_ptr<Engine> opened = OpenNetwork(std::string(options.Text("initial")), options);
  return std::make_unique<GeneralGrowth>(options, rule, opened.get(), opened->budget().used());
}

uint64_t EstimateGrowthBytes(Options options) {
  const uint64_t size = options.Count("n");
  for (const char* name : {"n", "memory_limit"}) options.Unset(name);
  return MakeGrowth(std::move(options))->EstimateBytes(size);
}

}  // namespace triadic
