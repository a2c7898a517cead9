// The links of a Holme-Kim growth, as a function of its draws.
//
// A preferential pick draws an end of an earlier edge. That is either the edge's source, which the
// draw names, or its target, which is that edge's own link. A lone triad pick is the other end of
// the edge drawn before it. So a link is found by going from draw to draw, in two hops on average.
// Where rule.h gives another target, because of a repeat or a run of triad picks, it is stored.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "models/growth_rule.h"
#include "models/holme_kim/draws.h"
#include "models/lean/irregular_links.h"

namespace triadic {

// Where a hop lands: at a node, or at one of its links, from which the search goes on.
class Landing {
 public:
  static constexpr int kEndBits = 16;

  Landing() = default;
  // `end` is twice the link's slot, plus 1 to go on.
  Landing(WideId node, uint32_t end) : bits_(node << kEndBits | end) {}

  WideId node() const { return bits_ >> kEndBits; }
  uint32_t slot() const { return bits_ % (1U << kEndBits) / 2; }
  bool goes_on() const { return (bits_ & 1) != 0; }

 private:
  static_assert(2 * AppendStore::kMaxM <= 1 << kEndBits);

  uint64_t bits_ = 0;
};

class Links {
 public:
  // What the nodes of one epoch draw from.
  struct Rule {
    WideId first_node;
    RandomSource source;
    Coin triad;
  };

  Links(History history, MemoryBudget& budget);

  uint32_t m() const { return m_; }
  uint64_t EdgeOf(WideId node, uint32_t slot) const { return (node - m_) * m_ + slot; }

  // Only the last epochs may differ from before, and no node of theirs may be settled.
  void SetHistory(History history);
  std::span<const Rule> rules() const { return rules_; }
  // The rule with the largest p, unless the seed or the run has changed.
  const std::optional<Rule>& covering_rule() const { return covering_rule_; }
  const Rule& RuleOf(WideId node) const {
    if (node >= rules_.back().first_node) return rules_.back();
    return std::ranges::upper_bound(rules_, node, {}, &Rule::first_node)[-1];
  }

  // Whether the coins make that pick one of two or more triad picks in a row.
  bool IsInRun(WideId node, uint32_t slot) const;

  [[gnu::noinline]] Landing Hop(WideId node, uint32_t slot) const;
  // For a node from m on. It is right if the nodes up to that one are settled.
  WideId Target(WideId node, uint32_t slot) const;
  bool AreAdjacent(WideId one, WideId other) const;

  // Takes note of a node's true targets. It must come after all that are settled, and any node in
  // between must be regular.
  void Settle(WideId node, std::span<const WideId> targets);
  // The same for one link, from a snapshot.
  void Restore(uint64_t edge, WideId target);
  void UnsettleFrom(WideId node) noexcept {
    irregular_.RemoveFrom(EdgeOf(std::max(node, m_ + WideId{1}), 0));
  }

  const IrregularLinks& irregular() const { return irregular_; }

 private:
  uint32_t m_;
  std::vector<Rule> rules_;
  std::optional<Rule> covering_rule_;
  IrregularLinks irregular_;
};

}  // namespace triadic
