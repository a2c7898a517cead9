#include "engine/fingerprint.h"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <atomic>

#include "engine/edge_pass.h"

namespace triadic {
namespace {

template <class... Words>
uint64_t Hash(Words... words) {
  const std::array<uint64_t, sizeof...(Words)> bytes = {words...};
  return XXH3_64bits(bytes.data(), sizeof bytes);
}

}  // namespace

uint64_t Fingerprint(const Engine& engine) {
  const Network& network = engine.network();
  // Looking a label up for each edge would take two cache misses, and hash a name again.
  const bool is_numbered = engine.is_numbered();
  const uint64_t key_count = is_numbered ? 0 : network.node_count();
  engine.RequireScratch(key_count * sizeof(uint64_t), "the fingerprint");
  MemoryBudget budget;
  const Buffer<uint64_t> keys(budget, key_count);
  const auto key = [&](WideId node) { return is_numbered ? node : keys[node]; };
  std::atomic<uint64_t> nodes = 0;
  PassOver(engine, network.node_count(), 1 << 16, [&](WideId first, uint64_t count, unsigned) {
    uint64_t sum = 0;
    for (WideId node = first; node < first + count; ++node) {
      if (!is_numbered) keys[node] = engine.LabelOf(node).Key();
      sum += Hash(key(node));
    }
    nodes += sum;
  });
  std::atomic<uint64_t> edges = 0;
  PassOverEdges(engine, [&](std::span<const WideEdge> page, unsigned /*worker*/) {
    uint64_t sum = 0;
    for (const auto [source, target] : page) {
      const auto [low, high] = std::minmax({key(source), key(target)});
      sum += Hash(low, high);
    }
    edges += sum;
  });
  return Hash(nodes.load(), edges.load());
}

}  // namespace triadic
