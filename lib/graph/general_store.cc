#include "graph/general_store.h"

#include <algorithm>

#include "base/error.h"
#include "parallel/pages_ahead.h"

namespace triadic {
namespace {

uint64_t EstimateListBytes(uint64_t nodes, uint64_t edges) {
  const uint64_t per_edge = edges > 512 * nodes ? 116 : 26;  // Long lists carry tables and bitmaps.
  return edges * per_edge;
}

}  // namespace

GeneralStore::GeneralStore(MemoryBudget& budget)
    : lists_(budget),
      spectrum_(budget),
      pending_(budget),
      nodes_(budget),
      positions_(budget),
      slots_(budget),
      edges_(budget),
      gains_(budget) {
  spectrum_.Reserve(0);
}

uint64_t GeneralStore::EstimateBytes(uint64_t nodes, uint64_t edges) {
  return nodes * (sizeof(Node) + 2 * sizeof(Slot) + PendingTriangles::kBytesPerNode) +
         edges * sizeof(SlotPair) + EstimateListBytes(nodes, edges);
}

void GeneralStore::Prepare(uint64_t nodes, uint64_t edges, absl::string_view purpose) {
  if (nodes <= slots_.capacity() && edges <= edges_.capacity()) return;
  if (edges > kMaxEdges) Fail(Fault::kOverflow, purpose, " needs more than 2^32 - 1 edges");
  const uint64_t held = EstimateBytes(node_count_, edge_count_);
  edges_.budget().Require(std::max(EstimateBytes(nodes, edges), held) - held, purpose);
  nodes_.Reserve(nodes);
  pending_.Reserve(nodes);
  positions_.Reserve(nodes);
  slots_.Reserve(nodes);
  edges_.Reserve(edges);
}

std::jthread GeneralStore::FaultInFor(uint64_t nodes, uint64_t edges) {
  const uint64_t if_even = nodes * NeighborLists::BytesFor(2 * edges / nodes);
  return FaultIn({lists_.ReserveArena(std::min(if_even, EstimateListBytes(nodes, edges))),
                  {&edges_.raw(), edges * sizeof(SlotPair)},
                  {&nodes_.raw(), nodes * sizeof(Node)}});
}

void GeneralStore::FlushPending() const {
  pending_.Flush([&](Slot slot, uint32_t change) { ChangeTriangles(nodes_[slot], change); });
}

const Spectrum& GeneralStore::spectrum() const {
  RunForThisCpu(Vectors::kWidest, [&] { FlushPending(); });
  return spectrum_;
}

NodeCounts GeneralStore::Counts(WideId node) const {
  const Slot slot = SlotAt(node);
  return {nodes_[slot].list.size, TrianglesOf(slot)};
}

WideId GeneralStore::Neighbor(WideId node, uint32_t rank) const {
  return PositionOf(Around(SlotAt(node))[rank]);
}

std::vector<WideId> GeneralStore::Neighbors(WideId node) const {
  std::vector<WideId> neighbors;
  neighbors.reserve(Counts(node).degree);
  for (const Slot slot : Around(SlotAt(node))) neighbors.push_back(PositionOf(slot));
  return neighbors;
}

void GeneralStore::ReadEdges(uint64_t first, std::span<Edge> edges) const {
  for (Edge& edge : edges) {
    const auto [source, target] = edges_[first++];
    edge = {PositionOf(source), PositionOf(target)};
  }
}

Slot GeneralStore::ReserveNode() {
  if (node_count_ == slot_count_) {
    if (slot_count_ == kMaxNodes) Fail(Fault::kOverflow, "the nodes would pass 2^32 - 1");
    nodes_.Reserve(slot_count_ + 1);
    pending_.Reserve(slot_count_ + 1);
    lists_.ReserveSlots(slot_count_ + 1);
    positions_.Reserve(slot_count_ + 1);
    slots_.Reserve(slot_count_ + 1);
    slots_[slot_count_] = static_cast<Slot>(slot_count_);
    ++slot_count_;
  }
  return slots_[node_count_];
}

void GeneralStore::ReserveLink(Node& node) {
  spectrum_.Reserve(uint64_t{node.list.size} + 1);
  lists_.Reserve(node.list, node.list.size + 1);
}

void GeneralStore::ReserveEdges(uint64_t edges) {
  if (edge_count_ + edges > kMaxEdges) Fail(Fault::kOverflow, "the edges would pass 2^32 - 1");
  edges_.Reserve(edge_count_ + edges);
}

void GeneralStore::CommitNode(Slot slot, NodeCounts counts) {
  positions_[slot] = static_cast<NodeId>(node_count_++);
  nodes_[slot].triangles = static_cast<uint32_t>(counts.triangles);
  spectrum_.Add(counts.degree, counts.triangles);
}

Slot GeneralStore::AddNode() {
  const Slot slot = ReserveNode();
  CommitNode(slot, {0, 0});
  return slot;
}

void GeneralStore::RemoveNode(Slot slot) noexcept {
  spectrum_.Remove(0, std::exchange(nodes_[slot].triangles, 0));
  pending_.Forget(slot);
  const Slot last = std::exchange(slots_[--node_count_], slot);
  if (last == slot) return;
  has_moved_ = true;
  positions_[last] = positions_[slot];
  slots_[positions_[slot]] = last;
}

uint32_t GeneralStore::FindEdge(SlotPair ends) const { return IndexOf(ends, RanksOf(ends)); }

uint32_t GeneralStore::IndexOf(SlotPair ends, EdgeRanks ranks) const {
  if (ranks.at_source == kNone) return kNone;
  return std::min(lists_.Tag(nodes_[ends.source].list, ranks.at_source),
                  lists_.Tag(nodes_[ends.target].list, ranks.at_target));
}

// The change may be negative, modulo 2^32.
void GeneralStore::ChangeTriangles(Node& node, uint32_t change) const {
  if (change == 0) return;  // As for a slot that has been freed, which is in no row.
  spectrum_.Remove(node.list.size, node.triangles);
  spectrum_.Add(node.list.size, node.triangles += change);
}

void GeneralStore::Join(Node& node, Slot neighbor, uint32_t tag, uint32_t closed) {
  const auto [list, triangles] = node;
  node.triangles = triangles + closed;
  Append(node, neighbor, tag);
  spectrum_.Remove(list.size, triangles);
  spectrum_.Add(list.size + 1, triangles + closed);
}

void GeneralStore::Detach(Node& node, uint32_t rank, uint32_t opened) {
  spectrum_.Remove(node.list.size, node.triangles);
  spectrum_.Add(node.list.size - 1, node.triangles -= opened);
  lists_.Erase(node.list, rank);
}

uint32_t GeneralStore::ChangeCorners(SlotPair ends, int change) {
  if (change < 0 && !MayShareTriangle(ends)) return 0;
  const auto [shorter, longer] = ByDegree(ends);
  const std::span<const Slot> corners = lists_.Common(nodes_[shorter].list, nodes_[longer].list);
  pending_.Add(corners, change,
               [&](Slot slot, uint32_t sum) { ChangeTriangles(nodes_[slot], sum); });
  return static_cast<uint32_t>(corners.size());
}

bool GeneralStore::Link(SlotPair ends) {
  Node& source = nodes_[ends.source];
  Node& target = nodes_[ends.target];
  if (AreLinked(ends)) return false;
  ReserveEdges(1);
  ReserveLink(source);
  ReserveLink(target);

  const uint32_t closed = ChangeCorners(ends, +1);
  Join(source, ends.target, static_cast<uint32_t>(edge_count_), closed);
  Join(target, ends.source, kNone, closed);
  edges_[edge_count_++] = ends;
  return true;
}

uint32_t GeneralStore::Unlink(SlotPair ends) {
  const EdgeRanks ranks = RanksOf(ends);
  if (ranks.at_source == kNone) return kNone;
  lists_.PrefetchErase(nodes_[ends.source].list, ranks.at_source);
  lists_.PrefetchErase(nodes_[ends.target].list, ranks.at_target);
  const uint32_t opened = ChangeCorners(ends, -1);
  const uint32_t index = IndexOf(ends, ranks);
  Detach(nodes_[ends.source], ranks.at_source, opened);
  Detach(nodes_[ends.target], ranks.at_target, opened);

  if (index == --edge_count_) return index;
  const SlotPair moved = edges_[index] = edges_[edge_count_];
  const NeighborLists::List& list = nodes_[moved.source].list;
  lists_.Tag(list, lists_.Find(list, moved.target)) = index;

  // Removals come in runs, and each moves the edge that is then last.
  if (edge_count_ < 12) return index;
  Prefetch(&nodes_[edges_[edge_count_ - 12].source]);
  const SlotPair later = edges_[edge_count_ - 8];
  lists_.PrefetchList(nodes_[later.source].list, later.target);
  const SlotPair soon = edges_[edge_count_ - 4];
  lists_.PrefetchRemoval(nodes_[soon.source].list, soon.target);
  return index;
}

bool GeneralStore::AddEdge(SlotPair ends) {
  return RunForThisCpu(Vectors::kWidest, [&] { return Link(ends); });
}

uint32_t GeneralStore::RemoveEdge(SlotPair ends) noexcept {
  return RunForThisCpu(Vectors::kWidest, [&] { return Unlink(ends); });
}

void GeneralStore::Attach(std::span<const Slot> targets) {
  RunForThisCpu(Vectors::kWidest, [&] {
    const auto count = static_cast<uint32_t>(targets.size());
    const Slot born = ReserveNode();
    for (const Slot target : targets) PrefetchAppend(target, born);
    ReserveEdges(count);
    gains_.Reserve(count);
    spectrum_.Reserve(count);
    lists_.Reserve(nodes_[born].list, count);
    for (const Slot target : targets) ReserveLink(nodes_[target]);

    uint32_t closed = 0;
    for (uint32_t late = 0; late < count; ++late) {
      uint32_t through = 0;
      for (uint32_t early = 0; early < late; ++early) {
        const uint32_t linked = AreLinked({targets[early], targets[late]}) ? 1 : 0;
        gains_[early] += linked;
        through += linked;
      }
      closed += gains_[late] = through;
    }
    CommitNode(born, {count, closed});
    for (uint32_t index = 0; const Slot target : targets) {
      Append(nodes_[born], target, static_cast<uint32_t>(edge_count_));
      Join(nodes_[target], born, kNone, gains_[index++]);
      edges_[edge_count_++] = {born, target};
    }
  });
}

uint32_t& GeneralStore::Replace(Slot slot, Slot before, Slot after) {
  const NeighborLists::List& list = nodes_[slot].list;
  return lists_.Tag(list, lists_.Replace(list, before, after));
}

bool GeneralStore::MoveTarget(uint32_t index, Slot target) {
  return RunForThisCpu(Vectors::kWidest, [&] {
    const auto [source, left] = edges_[index];
    if (target == source || lists_.Contains(nodes_[source].list, target)) return false;
    ReserveLink(nodes_[target]);

    const uint32_t opened = ChangeCorners({source, left}, -1);
    Detach(nodes_[left], lists_.Find(nodes_[left].list, source), opened);
    Replace(source, left, target);
    const uint32_t closed = ChangeCorners({source, target}, +1);
    Join(nodes_[target], source, kNone, closed);
    ChangeTriangles(nodes_[source], closed - opened);
    edges_[index].target = target;
    return true;
  });
}

// The new edges are absent before and the old ones after, so no triangle holds two of the four.
bool GeneralStore::SwapEnds(Swap swap) noexcept {
  return RunForThisCpu(Vectors::kWidest, [&] {
    const auto [one, other] = EdgesOf(swap);
    const auto [a, b] = one;
    const auto [c, d] = other;
    if (a == d || c == b || AreLinked({a, d}) || AreLinked({c, b})) return false;

    const uint32_t ab = ChangeCorners({a, b}, -1);
    const uint32_t cd = ChangeCorners({c, d}, -1);
    Replace(a, b, d);
    Replace(b, a, c);
    uint32_t& tag_at_c = Replace(c, d, b);
    uint32_t& tag_at_d = Replace(d, c, a);
    if (swap.turns_other) {
      tag_at_c = swap.other;
      tag_at_d = kNone;
    }
    edges_[swap.one] = {a, d};
    edges_[swap.other] = {c, b};
    const uint32_t ad = ChangeCorners({a, d}, +1);
    const uint32_t cb = ChangeCorners({c, b}, +1);
    ChangeTriangles(nodes_[a], ad - ab);
    ChangeTriangles(nodes_[b], cb - ab);
    ChangeTriangles(nodes_[c], cb - cd);
    ChangeTriangles(nodes_[d], ad - cd);
    return true;
  });
}

}  // namespace triadic
