// Finds many links at once, and the triangles that they close.
//
// Gives: what Links::Target gives, link by link. The tests compare it with the full store, and at
// sizes beyond that with plain arithmetic.
//
// Method: whether a search goes on is a toss of a coin, which no CPU predicts. So all searches of a
// batch take their first hop, then those that are left their second, and so on, with no branch on
// the outcome. Two targets are adjacent just when the older is among the younger's links. Each hop
// leads to an older node, so that search ends early once it has passed the oldest target.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "absl/functional/function_ref.h"
#include "models/holme_kim/tally.h"
#include "models/lean/hops.h"

namespace triadic {

// One thread's scratch space. Only making it can fail.
class alignas(64) LinkFinder {
 public:
  // Takes a node's index, two of its picks that are adjacent, the earlier first, and their kind.
  using Found =
      absl::FunctionRef<void(uint32_t index, uint32_t early, uint32_t late, TriangleKind)>;

  LinkFinder(uint32_t m, Vectors vectors, MemoryBudget& budget);

  // The most nodes in one call.
  static uint32_t BatchNodes(uint32_t m) { return std::max(kHopLanes, 1280 / m); }
  static uint64_t EstimateBytes(uint32_t m);

  // Gives the m targets of each of `count` nodes, from `first` on.
  void FindTargets(const Links& links, WideId first, uint32_t count, WideId* targets);
  // The same for nodes that are not settled, when those before `settled` are. Also says which nodes
  // are in doubt. The targets of the others are what the rule gives.
  std::span<const bool> GuessTargets(const Links& links, WideId first, uint32_t count,
                                     WideId* targets, WideId settled);

  // Finds the triangles that the nodes from `first` close, which have these targets.
  void FindTriangles(const Links& links, WideId first, std::span<const WideId> targets,
                     Found found);

 private:
  // A target whose links are to be compared with the other targets of the same node.
  struct Row {
    uint32_t index;
    uint32_t pick;
  };
  struct Pick {
    WideId target;
    uint32_t pick;
  };
  // One call to FindTriangles.
  template <uint32_t kM>
  class Search;

  static uint32_t RowCells(uint32_t m) { return std::max(m, 8U); }
  static uint32_t BatchRows(uint32_t m) { return PaddedHops(std::max(1U, 2048 / RowCells(m))); }
  static uint32_t MostNodes(uint32_t m) {
    return PaddedHops(std::max(BatchNodes(m), BatchRows(m)));
  }

  // Puts link j of nodes_[i] in cells[i * stride + j], once they have taken their first hops. A
  // search that falls to floors_[i] stops there.
  template <class Cell>
  void Finish(const Links& links, uint32_t count, Cell* cells, uint32_t stride);
  void TakeOwnFirstHops(const Links& links, WideId first, uint32_t count, bool* has_run);
  template <uint32_t kM>
  bool Repeats(const WideId* targets, uint32_t m);

  Vectors vectors_;
  Buffer<WideId> nodes_;
  Buffer<WideId> floors_;
  Buffer<Landing> landings_;
  Buffer<uint64_t> aims_;  // For each search its floor, and in the low bits its cell.
  Buffer<bool> doubts_;
  Buffer<Row> rows_;
  Buffer<uint32_t> cells_;  // The low bits of each row's links, or of nodes too old to matter.
  NodeFilter filter_;       // One node's targets, where m is too large to compare them all.
  Buffer<Pick> sorted_;
  Buffer<uint32_t> anchors_;
};

}  // namespace triadic
