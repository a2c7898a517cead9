// The parts of a lean store that read its edges.
#include "models/lean/lean_store.h"
#include "parallel/steps.h"

namespace triadic {

void LeanStore::ReadWideEdges(uint64_t first, std::span<WideEdge> edges) const {
  MemoryBudget scratch;
  LinkFinder finder(m(), context_.vectors, scratch);
  std::vector<WideId> targets(LinkFinder::BatchNodes(m()) * m());
  WideId node = m() + first / m();
  uint32_t slot = first % m();
  for (auto edge = edges.begin(); edge != edges.end();) {
    const auto count = static_cast<uint32_t>(std::min<uint64_t>(
        LinkFinder::BatchNodes(m()), (slot + (edges.end() - edge) - 1) / m() + 1));
    finder.FindTargets(links_, node, count, targets.data());
    for (uint32_t index = 0; index < count; ++index, ++node, slot = 0) {
      for (; slot < m() && edge != edges.end(); ++slot)
        *edge++ = {node, targets[index * m() + slot]};
    }
  }
}

void LeanStore::ReadEdges(uint64_t first, std::span<Edge> edges) const {
  RequireNarrowIds();
  std::vector<WideEdge> wide(edges.size());
  ReadWideEdges(first, wide);
  std::ranges::transform(wide, edges.begin(), [](WideEdge edge) {
    return Edge{static_cast<NodeId>(edge.source), static_cast<NodeId>(edge.target)};
  });
}

const std::vector<WideId>& LeanStore::YoungerNeighbors(WideId node) const {
  const uint64_t wanted = Counts(node).degree - (node < m() ? 0 : m());
  if (listed_node_ == node && listed_.size() == wanted) return listed_;

  const uint64_t first = links_.EdgeOf(std::max<WideId>(node + 1, m()), 0);
  const Blocks blocks = {wanted == 0 ? 0 : edge_count() - first, 16 * kPageEdges};
  std::vector<WideId> found;
  std::mutex finding;
  Executor executor(context_.threads);
  const auto search = [&](uint64_t block, unsigned /*worker*/) {
    const uint64_t count = blocks.end(block) - blocks.first(block);
    VisitWideEdges(first + blocks.first(block), count, [&](std::span<const WideEdge> page) {
      for (const auto [source, target] : page) {
        if (target != node) continue;
        const std::scoped_lock lock(finding);
        found.push_back(source);
      }
    });
  };
  executor.ForEachUntil(0, blocks.count(), search, [&] {
    context_.cancellation.Poll();
    const std::scoped_lock lock(finding);
    return found.size() >= wanted;
  });
  if (found.size() != wanted) Fail(Fault::kBadData, "its links disagree with its degrees");
  std::ranges::sort(found);
  listed_node_ = node;
  return listed_ = std::move(found);
}

WideId LeanStore::Neighbor(WideId node, uint32_t rank) const {
  const uint32_t own = node < m() ? 0 : m();
  return rank < own ? links_.Target(node, rank) : YoungerNeighbors(node)[rank - own];
}

std::vector<WideId> LeanStore::Neighbors(WideId node) const {
  std::vector<WideId> neighbors(Counts(node).degree);
  for (uint32_t rank = 0; rank < neighbors.size(); ++rank) neighbors[rank] = Neighbor(node, rank);
  return neighbors;
}

}  // namespace triadic
