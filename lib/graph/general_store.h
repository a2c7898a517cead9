// The store for any sequence of insertions and removals. Changing an edge takes time in the smaller
// of its ends' degrees.
//
// Nodes, edges and each node's neighbours are arrays: new ones go last, and the last fills a gap.
// So any of them can be drawn in constant time, in an order that the history alone decides.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <thread>

#include "base/cancellation.h"
#include "graph/neighbor_lists.h"
#include "graph/network.h"
#include "graph/pending_triangles.h"
#include "parallel/executor.h"

namespace triadic {

struct SlotPair {
  Slot source;
  Slot target;

  bool operator==(const SlotPair&) const = default;
};

// Two edges, by index, that are to exchange their targets.
struct Swap {
  uint32_t one;
  uint32_t other;
  bool turns_other;  // Whether the other edge is first turned round.
};

// Whatever throws here has changed nothing.
class GeneralStore final : public Network {
 public:
  static constexpr uint64_t kMaxEdges = kNone;

  explicit GeneralStore(MemoryBudget& budget);

  // Roughly, as it depends on how the degrees are spread.
  static uint64_t EstimateBytes(uint64_t nodes, uint64_t edges);
  // Makes room for that many in all, or refuses at once. `purpose` is for the message.
  void Prepare(uint64_t nodes, uint64_t edges, absl::string_view purpose);
  // After Prepare: has a second thread fault in the pages that so many will surely fill.
  std::jthread FaultInFor(uint64_t nodes, uint64_t edges);

  uint64_t node_count() const override { return node_count_; }
  uint64_t edge_count() const override { return edge_count_; }
  // Takes time in the corners changed since the last call. Not for two threads at once.
  const Spectrum& spectrum() const override;
  NodeCounts Counts(WideId node) const override;
  WideId Neighbor(WideId node, uint32_t rank) const override;
  std::vector<WideId> Neighbors(WideId node) const override;
  void ReadEdges(uint64_t first, std::span<Edge> edges) const override;

  Slot SlotAt(NodeId position) const { return has_moved_ ? slots_[position] : position; }
  NodeId PositionOf(Slot slot) const { return has_moved_ ? positions_[slot] : slot; }
  std::span<const Slot> Around(Slot slot) const { return lists_.Neighbors(nodes_[slot].list); }
  SlotPair EdgeAt(uint32_t index) const { return edges_[index]; }
  // Where a neighbour stands in a node's list, or kNone.
  uint32_t RankOf(Slot slot, Slot neighbor) const {
    return lists_.Find(nodes_[slot].list, neighbor);
  }
  EdgeRanks RanksOf(SlotPair edge) const {
    return {RankOf(edge.source, edge.target), RankOf(edge.target, edge.source)};
  }

  Slot AddNode();
  // It must have no edges.
  void RemoveNode(Slot slot) noexcept;

  // The edge's index, or kNone.
  uint32_t FindEdge(SlotPair ends) const;
  // Makes it the last edge; false if it exists. The ends must differ.
  bool AddEdge(SlotPair ends);
  // Returns the index that the edge had, which the last edge takes; or kNone if there was none.
  uint32_t RemoveEdge(SlotPair ends) noexcept;

  // Adds a node with edges to these distinct nodes.
  void Attach(std::span<const Slot> targets);
  // These keep the edges' indices, and return false rather than make a loop or a repeat.
  bool MoveTarget(uint32_t index, Slot target);
  bool SwapEnds(Swap swap) noexcept;
  std::array<SlotPair, 2> EdgesOf(Swap swap) const {
    const auto [source, target] = edges_[swap.other];
    return {edges_[swap.one],
            {Select(swap.turns_other, target, source), Select(swap.turns_other, source, target)}};
  }

  // For a network whose counts are known: add each node, and each edge after its ends. The store is
  // of no other use until all are there.
  void AddCountedNode(NodeCounts counts);
  void AddCountedEdge(SlotPair ends) {
    edges_.Reserve(edge_count_ + 1);
    Append(nodes_[ends.source], ends.target, static_cast<uint32_t>(edge_count_));
    Append(nodes_[ends.target], ends.source, kNone);
    edges_[edge_count_++] = ends;
  }
  // Becomes a copy of a network whose first nodes and edges are this store's, as if the others had
  // been added in turn. If this throws, it has added some, and its counts are of no use until a
  // later call succeeds.
  void CatchUp(const Network& network, const Cancellation& cancellation, Executor& executor);

  // Hints for a coming change to an edge, in the order in which they can be given.
  void PrefetchEdge(uint32_t index) const { Prefetch(&edges_[index]); }
  void PrefetchNode(Slot slot) const { Prefetch(&nodes_[slot]); }
  void PrefetchPosition(Slot slot) const { Prefetch(&positions_[slot]); }
  void PrefetchNodes(SlotPair ends) const {
    PrefetchNode(ends.source);
    PrefetchNode(ends.target);
  }
  void PrefetchAppend(Slot slot, Slot neighbor) const {
    lists_.PrefetchList(nodes_[slot].list, neighbor);
  }
  void PrefetchEnds(SlotPair ends) const {
    lists_.PrefetchFind(nodes_[ends.source].list, ends.target);
    lists_.PrefetchFind(nodes_[ends.target].list, ends.source);
  }
  void PrefetchLists(SlotPair ends) const {
    PrefetchAppend(ends.source, ends.target);
    PrefetchAppend(ends.target, ends.source);
  }
  bool MayShareTriangle(SlotPair ends) const {
    const auto may_have = [&](Slot end) {
      return nodes_[end].triangles > 0 || pending_.IsListed(end);
    };
    return may_have(ends.source) && may_have(ends.target);
  }
  void PrefetchCommon(SlotPair ends) const {
    const auto [shorter, longer] = ByDegree(ends);
    lists_.PrefetchCommon(nodes_[shorter].list, nodes_[longer].list);
  }
  void PrefetchSearches(SlotPair ends) const {
    const auto [shorter, longer] = ByDegree(ends);
    lists_.PrefetchSearches(nodes_[shorter].list, nodes_[longer].list);
  }
  void PrefetchRemoval(SlotPair ends) const {
    lists_.PrefetchRemoval(nodes_[ends.source].list, ends.target);
    lists_.PrefetchRemoval(nodes_[ends.target].list, ends.source);
  }

  // Gives a store that has only nodes its edges and triangle counts. Throws Fault::kBadData if they
  // are not those of a simple graph; then the store is of no further use.
  void Restore(std::span<const SlotPair> edges, std::span<const EdgeRanks> ranks,
               std::span<const uint32_t> triangles);

 private:
  struct Node {
    NeighborLists::List list;  // An edge's tag is its index at its source, and kNone at its target.
    uint32_t triangles;        // As the spectrum has them: without those pending, modulo 2^32.
  };

  // A node's triangles have distinct far edges, so the sum fits.
  uint32_t TrianglesOf(Slot slot) const { return nodes_[slot].triangles + pending_.Of(slot); }

  SlotPair ByDegree(SlotPair ends) const {
    const bool in_order = nodes_[ends.source].list.size <= nodes_[ends.target].list.size;
    return {Select(in_order, ends.source, ends.target), Select(in_order, ends.target, ends.source)};
  }

  bool AreLinked(SlotPair ends) const {
    const auto [shorter, longer] = ByDegree(ends);
    return lists_.Contains(nodes_[shorter].list, longer);
  }

  // These two leave the counts of triangles and the spectrum to the caller.
  void Append(Node& node, Slot neighbor, uint32_t tag) {
    const NeighborLists::List list = node.list;
    node.list.size = list.size + 1;
    lists_.Put(list, list.size, neighbor, tag);
  }
  uint32_t& Replace(Slot slot, Slot before, Slot after);  // Returns the tag, which stays.

  // Appends, with `closed` more triangles through the node.
  void Join(Node& node, Slot neighbor, uint32_t tag, uint32_t closed);
  void Detach(Node& node, uint32_t rank, uint32_t opened);
  void ChangeTriangles(Node& node, uint32_t change) const;
  void FlushPending() const;
  // Returns the slot that the next node will take.
  Slot ReserveNode();
  // Makes the node in that slot the last one.
  void CommitNode(Slot slot, NodeCounts counts);
  void ReserveLink(Node& node);
  void ReserveEdges(uint64_t edges);

  // Appends the edges from edge_count_ to `end` to the lists of one share of the nodes.
  void AppendShare(uint64_t end, uint32_t share, uint32_t shares);

  uint32_t IndexOf(SlotPair ends, EdgeRanks ranks) const;
  bool Link(SlotPair ends);
  uint32_t Unlink(SlotPair ends);
  // Adds `change` to the count of each common neighbour, and returns their number.
  uint32_t ChangeCorners(SlotPair ends, int change);

  NeighborLists lists_;
  mutable Spectrum spectrum_;
  mutable PendingTriangles pending_;
  Buffer<Node> nodes_;
  Buffer<NodeId> positions_;
  Buffer<Slot> slots_;  // By position, followed by the free ones.
  Buffer<SlotPair> edges_;
  Buffer<uint32_t> gains_;  // Scratch space for Attach.
  bool has_moved_ = false;  // Until a node fills a gap, each slot is its own position.
  uint64_t node_count_ = 0;
  uint64_t slot_count_ = 0;
  uint64_t edge_count_ = 0;
};

}  // namespace triadic
