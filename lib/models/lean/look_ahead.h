// Settles the links of coming nodes, for a store that keeps no lists of neighbours.
//
// A shuffle needs its anchor's neighbours, and only a pass over all earlier nodes can find them. So
// one pass serves all nodes up to a horizon:
//
//   1. Predict: toss the coins of those nodes, and watch the anchors of their runs.
//   2. Catch up: go over the nodes that exist, and collect the neighbours of the watched ones.
//   3. Settle: go on to the new nodes, a round at a time. All threads guess their targets, and one
//      thread applies the rule to the few that are in doubt.
//
// A prediction fails if the anchor itself hangs on a shuffle, or if a repeat calls for one. After
// such a miss the links may be wrong, and no node is handed out. The pass goes on only to find more
// misses, and then begins again at step 2 with those anchors watched. Each pass gets further.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "models/lean/link_finder.h"
#include "models/lean/watched_lists.h"
#include "parallel/shares.h"

namespace triadic {

class LookAhead {
 public:
  struct State {
    WideId horizon = 0;    // It serves the nodes before this one.
    WideId predicted = 0;  // Step 1 has been done for those before this one,
    WideId position = 0;   // and step 2 or 3 for those before this one.
    WideId last_miss = 0;  // The latest node of this pass that missed its anchor, or 0.

    bool operator==(const State&) const = default;
  };

  LookAhead(Links& links, MemoryBudget& budget);

  // How many nodes a task and a round take, when `nodes` exist.
  static uint32_t TaskNodes(uint32_t m);
  static uint64_t PredictedPerTask(uint32_t m) { return std::max(1U, (1U << 16) / m); }
  static uint64_t RoundNodes(uint32_t m, uint64_t nodes, unsigned threads);

  const State& state() const { return state_; }
  const WatchedLists& watched() const { return watched_; }
  std::span<const WideId> missed() const { return {missed_.data(), missed_count_}; }
  // How many passes this object has begun.
  uint64_t passes() const { return passes_; }

  // In what follows, the nodes before `known` exist.
  void Begin(WideId known, WideId horizon);
  void End(WideId known) noexcept;
  // Whether the next step may settle nodes for good.
  bool IsReady(WideId known) const {
    return state_.predicted == state_.horizon && state_.position == known && state_.last_miss == 0;
  }
  // Where the pass leaves off, or begins to settle nodes for good.
  WideId PassEnd(WideId known) const;
  // Works for a few milliseconds, with a finder for each thread. Returns the targets of the nodes
  // from `known` that it has settled for good, which end at `stop` or sooner. The caller must
  // attach those. If this throws, it has ended.
  std::span<const WideId> Step(WideId known, WideId stop, Executor& executor,
                               std::span<LinkFinder> finders);

 private:
  friend class LeanRestorer;

  // What a task leaves for the one thread. Without a list, the node is in doubt.
  struct Note {
    WatchedLists::List* list;
    WideId node;
  };
  struct alignas(64) Task {
    std::vector<Note> notes;
    std::vector<std::pair<WideId, WideId>> anchors;  // With the nodes whose anchors they are.
  };

  void Predict(WideId known, Executor& executor);
  void BeginPass(WideId known);
  void Pass(WideId known, WideId end, Executor& executor, std::span<LinkFinder> finders);
  void TakeNotes(Task& task, WideId first, std::span<const WideId> targets,
                 std::span<const bool> doubts, WideId known) const;
  void SettleByRule(WideId node, WideId* targets);
  void AddMissed(WideId anchor);

  Links& links_;
  State state_;
  WatchedLists watched_;
  Buffer<WideId> missed_;
  uint64_t missed_count_ = 0;
  uint64_t passes_ = 0;
  Buffer<WideId> targets_;  // Of one round.
  Shares shares_;
  std::vector<Task> tasks_;
  std::vector<uint32_t> preferential_;
  std::vector<uint32_t> swaps_;
};

}  // namespace triadic
