#include "graph/network.h"

#include "base/error.h"

namespace triadic {

void Network::ReadWideEdges(uint64_t first, std::span<WideEdge> edges) const {
  auto wide = edges.begin();
  VisitEdges(first, edges.size(), [&](std::span<const Edge> page) {
    for (const auto [source, target] : page) *wide++ = {source, target};
  });
}

void Network::RequireNarrowIds() const {
  if (node_count() <= kMaxNodes) return;
  Fail(Fault::kOverflow, "this takes a network of at most 2^32 - 1 nodes, not ", node_count());
}

uint32_t NarrowTriangles(uint64_t triangles) {
  if (triangles > UINT32_MAX) Fail(Fault::kOverflow, "a node has more than 2^32 - 1 triangles");
  return static_cast<uint32_t>(triangles);
}

}  // namespace triadic
