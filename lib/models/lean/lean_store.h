// A Holme-Kim growth that stores no links, but only each node's counts. links.h says how a link is
// found again, and look_ahead.h how new nodes get theirs. Once those are settled, the triangles of
// any node can be counted on any thread.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/cancellation.h"
#include "graph/count_cells.h"
#include "models/holme_kim/tally.h"
#include "models/lean/look_ahead.h"

namespace triadic {

class LeanStore final : public Network {
 public:
  static constexpr uint64_t kMaxNodes = uint64_t{1} << 40;

  // What a query that takes a pass may use. All of it must outlast the store.
  struct Context {
    MemoryBudget& budget;
    const Cancellation& cancellation;
    const uint64_t& threads;
    Vectors vectors = Vectors::kWidest;
  };

  // Without nodes. Import must give it at least the starters before it is read or grown.
  LeanStore(History history, CellLayout layout, Context context);

  uint32_t m() const { return links_.m(); }
  const Links& links() const { return links_; }
  const CountCells& counts() const { return counts_; }
  const LookAhead& look_ahead() const { return look_ahead_; }
  // How many steps of this object have only looked ahead.
  uint64_t steps_ahead() const { return steps_ahead_; }

  uint64_t node_count() const override { return counts_.size(); }
  uint64_t edge_count() const override { return EdgesAt(node_count(), m()); }
  const Spectrum& spectrum() const override { return counts_.spectrum(); }
  bool stores_links() const override { return false; }

  NodeCounts Counts(WideId node) const override { return counts_.Of(node); }
  // A node's younger neighbours take a pass. Those of the last node that was asked for are kept.
  WideId Neighbor(WideId node, uint32_t rank) const override;
  std::vector<WideId> Neighbors(WideId node) const override;
  void ReadEdges(uint64_t first, std::span<Edge> edges) const override;
  void ReadWideEdges(uint64_t first, std::span<WideEdge> edges) const override;

  void Reserve(uint64_t nodes) { counts_.Reserve(nodes); }
  void SetHistory(History history);

  // Takes over the next `count` nodes of a network that was grown by the same history. Their links
  // must be distinct and lead to older nodes, and links_of may be called on any thread. If this
  // throws, the store is of no further use.
  void Import(uint64_t count, absl::FunctionRef<NodeCounts(WideId)> counts_of,
              absl::FunctionRef<const NodeId*(WideId)> links_of, Executor& executor);

  // Works for a few milliseconds on attaching the nodes before `stop`, which may be only to look
  // ahead. A new look-ahead aims at `goal`, which is no less. If this throws, network and tally are
  // as they were, but the look-ahead may have to begin again.
  void Step(WideId stop, WideId goal, HolmeKimTally& tally, Executor& executor);

 private:
  friend class LeanRestorer;

  // One thread's scratch space for counting.
  struct alignas(64) Counter {
    explicit Counter(uint32_t m)
        : gains(LookAhead::TaskNodes(m) * m), closed(LookAhead::TaskNodes(m)) {}

    std::vector<uint32_t> gains;   // By link.
    std::vector<uint32_t> closed;  // By node.
    HolmeKimTally tally;
  };

  // A finder for each thread that so many tasks can use.
  std::span<LinkFinder> FindersFor(uint64_t tasks, const Executor& executor);
  void Count(WideId first, std::span<const WideId> targets, unsigned worker);
  const std::vector<WideId>& YoungerNeighbors(WideId node) const;

  Context context_;
  double p_;  // Of new nodes.
  Links links_;
  CountCells counts_;
  LookAhead look_ahead_;
  uint64_t steps_ahead_ = 0;
  std::vector<LinkFinder> finders_;
  std::vector<Counter> counters_;
  Shares shares_;
  mutable WideId listed_node_ = 0;
  mutable std::vector<WideId> listed_;
};

}  // namespace triadic
