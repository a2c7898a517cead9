#include "models/lean/links.h"

namespace triadic {

Links::Links(History history, MemoryBudget& budget)
    : m_(history.front().rule.m), irregular_(m_, budget) {
  SetHistory(history);
  // Node m links to all the starters without a draw.
  for (uint32_t starter = 0; starter < m_; ++starter) irregular_.Add(starter, starter, true);
}

void Links::SetHistory(History history) {
  if (rules_.capacity() < history.size()) rules_.reserve(2 * history.size());
  while (!rules_.empty() && rules_.size() >= history.size()) rules_.pop_back();
  for (const Epoch& epoch : history.subspan(rules_.size())) {
    rules_.push_back({epoch.first_node, {epoch.rule.seed, epoch.rule.run}, Coin(epoch.rule.p)});
  }
  const auto has_other_source = [&](const Rule& rule) {
    return rule.source.whitening() != rules_.front().source.whitening() ||
           rule.source.steps().key() != rules_.front().source.steps().key();
  };
  covering_rule_.reset();
  if (std::ranges::any_of(rules_, has_other_source)) return;
  covering_rule_ =
      std::ranges::max(rules_, {}, [](const Rule& rule) { return rule.triad.largest_true(); });
}

bool Links::IsInRun(WideId node, uint32_t slot) const {
  const Rule& rule = RuleOf(node);
  const HolmeKimDraws draws(rule.source, node);
  const auto wants = [&](uint32_t pick) {
    return pick > 0 && pick < m_ && draws.WantsTriad(rule.triad, pick);
  };
  return wants(slot) && (wants(slot - 1) || wants(slot + 1));
}

Landing Links::Hop(WideId node, uint32_t slot) const {
  const Rule& rule = RuleOf(node);
  const HolmeKimDraws draws(rule.source, node);
  const uint32_t triad = slot > 0 && draws.WantsTriad(rule.triad, slot) ? 1 : 0;
  if (irregular_.MayBeMarked(node, slot) || (triad == 1 && IsInRun(node, slot))) {
    if (const auto target = irregular_.Find(EdgeOf(node, slot))) return {*target, 0};
  }
  const auto [source, end] = draws.WideEnd(slot - triad, 0, node, m_);
  return {source, end ^ triad};
}

WideId Links::Target(WideId node, uint32_t slot) const {
  Landing landing = Hop(node, slot);
  while (landing.goes_on()) landing = Hop(landing.node(), landing.slot());
  return landing.node();
}

bool Links::AreAdjacent(WideId one, WideId other) const {
  const auto [older, younger] = std::minmax(one, other);
  for (uint32_t slot = 0; younger >= m_ && slot < m_; ++slot) {
    if (Target(younger, slot) == older) return true;
  }
  return false;
}

void Links::Settle(WideId node, std::span<const WideId> targets) {
  for (uint32_t slot = 0; slot < m_; ++slot) {
    if (targets[slot] != Target(node, slot)) Restore(EdgeOf(node, slot), targets[slot]);
  }
}

void Links::Restore(uint64_t edge, WideId target) {
  irregular_.Add(edge, target, !IsInRun(m_ + edge / m_, edge % m_));
}

}  // namespace triadic
