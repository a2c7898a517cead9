// A network that was counted in bulk: its labels, edges and counts, but no lists of neighbours.
// It never changes. Whoever changes or walks the network first brings a general store up to it.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "graph/label_ids.h"
#include "graph/network.h"

namespace triadic {

// No more triangles pass through a node than there are edges, so half a word does for each count.
struct PackedCounts {
  static constexpr uint64_t Of(uint64_t degree, uint64_t triangles) {
    return triangles << 32 | degree;
  }
  static NodeCounts Unpack(uint64_t counts) {
    return {static_cast<uint32_t>(counts), counts >> 32};
  }
};

class CountedGraph final : public Network {
 public:
  struct Arrays {
    explicit Arrays(MemoryBudget& budget)
        : edges(budget), positions(budget), ids(budget), counts(budget), ages(budget) {}

    uint64_t edge_count = 0;
    std::unique_ptr<LabelIds> labels;
    Buffer<Edge> edges;        // Their ends are ids.
    Buffer<NodeId> positions;  // By id; kNoNode for one that is not used.
    Buffer<uint32_t> ids;      // By position.
    Buffer<uint64_t> counts;   // PackedCounts by position.
    Buffer<AgedEdge> ages;     // Only in a window: oldest first.
    LabelKinds kinds;
  };

  // Sums up the spectrum, which is all that can fail, and then waits to take the arrays.
  // `with_lists` gives the same network in a store that knows the neighbours.
  CountedGraph(std::span<const uint64_t> counts, MemoryBudget& budget,
               std::function<const Network&()> with_lists);
  void Take(Arrays arrays) noexcept;

  uint64_t node_count() const override { return node_count_; }
  uint64_t edge_count() const override { return arrays_.edge_count; }
  const Spectrum& spectrum() const override { return spectrum_; }
  NodeCounts Counts(WideId node) const override {
    return PackedCounts::Unpack(arrays_.counts[node]);
  }
  WideId Neighbor(WideId node, uint32_t rank) const override {
    return with_lists_().Neighbor(node, rank);
  }
  std::vector<WideId> Neighbors(WideId node) const override {
    return with_lists_().Neighbors(node);
  }
  void ReadEdges(uint64_t first, std::span<Edge> edges) const override;

  std::optional<NodeId> Find(Label label) const;
  Label LabelOf(NodeId node) const { return arrays_.labels->Of(arrays_.ids[node]); }
  LabelKinds kinds() const { return arrays_.kinds; }
  std::span<const AgedEdge> ages() const { return {arrays_.ages.data(), edge_count()}; }

 private:
  MemoryBudget& budget_;
  std::function<const Network&()> with_lists_;
  Spectrum spectrum_;
  uint64_t node_count_;
  Arrays arrays_{budget_};
};

}  // namespace triadic
