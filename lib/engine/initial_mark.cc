#include "engine/initial_mark.h"

#include <xxhash.h>

#include "options/catalog.h"

namespace triadic {

uint64_t NetworkDigest(const Engine& engine) {
  const Network& network = engine.network();
  network.RequireNarrowIds();
  XXH3_state_t state;
  XXH3_64bits_reset(&state);
  const auto add = [&](uint64_t word) { XXH3_64bits_update(&state, &word, sizeof word); };
  add(network.node_count());
  for (NodeId node = 0; node < network.node_count(); ++node) {
    engine.cancellation().Poll();
    add(engine.LabelOf(node).Key());
  }
  network.VisitEdges(0, network.edge_count(), [&](std::span<const Edge> page) {
    engine.cancellation().Poll();
    XXH3_64bits_update(&state, page.data(), page.size_bytes());
  });
  return XXH3_64bits_digest(&state);
}

// A sum over the options that are given, so that one which a release adds changes nothing.
uint64_t ReadingDigest(const Options& options) {
  uint64_t digest = 0;
  for (const OptionInfo& option : AllOptions()) {
    if ((option.scope != "read" && option.scope != "stream") || !options.Has(option.name)) continue;
    const std::string setting = absl::StrCat(option.name, "=", options.Text(option.name));
    digest += XXH3_64bits(setting.data(), setting.size());
  }
  return digest;
}

}  // namespace triadic
