#include "models/lean/look_ahead.h"

#include "models/holme_kim/rule.h"
#include "parallel/steps.h"

namespace triadic {
namespace {

// The network before `node`, as the rule sees it. list_of(anchor) gives the anchor's list or null,
// in which case it seems to have no neighbours.
template <class ListOf>
struct LeanView {
  uint32_t m() const { return links.m(); }
  uint64_t node_count() const { return node; }
  WideId Target(WideId source, uint32_t slot) const { return links.Target(source, slot); }
  uint32_t OwnLinks(WideId anchor) const { return anchor < m() ? 0 : m(); }

  uint32_t Degree(WideId anchor) const {
    const WatchedLists::List* list = list_of(anchor);
    return list == nullptr ? 0 : OwnLinks(anchor) + list->size;
  }
  WideId Neighbor(WideId anchor, uint32_t rank) const {
    const uint32_t own = OwnLinks(anchor);
    return rank < own ? Target(anchor, rank) : watched.At(*list_of(anchor), rank - own);
  }

  const Links& links;
  const WatchedLists& watched;
  WideId node;
  const ListOf& list_of;
};

// Every run of two or more has an even pick.
bool HasRun(const Links& links, const Links::Rule& rule, WideId node) {
  const HolmeKimDraws draws(rule.source, node);
  for (uint32_t pick = 2; pick < links.m(); pick += 2) {
    if (draws.WantsTriad(rule.triad, pick) && links.IsInRun(node, pick)) return true;
  }
  return false;
}

}  // namespace

LookAhead::LookAhead(Links& links, MemoryBudget& budget)
    : links_(links),
      watched_(budget),
      missed_(budget),
      targets_(budget),
      preferential_(links.m()),
      swaps_(links.m()) {}

// Finding a node's triangles takes about m^2 searches.
uint32_t LookAhead::TaskNodes(uint32_t m) {
  return std::clamp(3200 / (m * m), 1U, LinkFinder::BatchNodes(m));
}

// A node is in doubt if it draws an edge of its own round, which one in a hundred may.
uint64_t LookAhead::RoundNodes(uint32_t m, uint64_t nodes, unsigned threads) {
  const uint64_t tasks = std::max<uint64_t>(1, 128 * 3200 / std::max(3200U, m * m));
  return std::clamp<uint64_t>(nodes / (50 * m), 1, tasks * threads * TaskNodes(m));
}

void LookAhead::Begin(WideId known, WideId horizon) {
  End(known);
  state_ = {.horizon = horizon, .predicted = known, .position = known};
}

void LookAhead::End(WideId known) noexcept {
  links_.UnsettleFrom(known);
  watched_.Clear();
  missed_count_ = 0;
  state_ = {};
}

// After a miss, a pass goes on for as long as more of them keep coming.
WideId LookAhead::PassEnd(WideId known) const {
  return state_.last_miss == 0 ? known : std::min(state_.horizon, 2 * state_.last_miss);
}

std::span<const WideId> LookAhead::Step(WideId known, WideId stop, Executor& executor,
                                        std::span<LinkFinder> finders) try {
  if (state_.predicted < state_.horizon) {
    Predict(known, executor);
    if (state_.predicted == state_.horizon) BeginPass(known);
    return {};
  }
  const WideId first = state_.position;
  const WideId last = IsReady(known) ? std::min(stop, state_.horizon) : PassEnd(known);
  const uint64_t round = RoundNodes(links_.m(), std::max(first, known), executor.threads());
  Pass(known, std::min(last, first + round), executor, finders);
  if (first < known) return {};
  if (state_.last_miss == 0) return {targets_.data(), (state_.position - first) * links_.m()};
  if (state_.position >= PassEnd(known)) BeginPass(known);
  return {};
} catch (...) {
  End(known);
  throw;
}

void LookAhead::Predict(WideId known, Executor& executor) {
  const uint32_t m = links_.m();
  const Links::Rule rule = links_.rules().back();
  if (m <= 2 || rule.triad.IsNever()) {
    state_.predicted = state_.horizon;
    return;
  }
  const WideId first = std::max(state_.predicted, known + (known == m ? 1 : 0));
  const uint64_t length = PredictedPerTask(m);
  const Blocks blocks = {std::min(state_.horizon - first, 64 * length * executor.threads()),
                         length};
  tasks_.resize(std::max<size_t>(tasks_.size(), blocks.count()));
  executor.ForEach(blocks.count(), [&](uint64_t block, unsigned /*worker*/) {
    auto& anchors = tasks_[block].anchors;
    anchors.clear();
    std::vector<WideId> targets(m);
    std::vector<uint32_t> scratch(2 * m);
    for (WideId node = first + blocks.first(block); node < first + blocks.end(block); ++node) {
      if (!HasRun(links_, rule, node)) continue;
      const auto note = [&](WideId anchor) -> const WatchedLists::List* {
        anchors.emplace_back(anchor, node);
        return nullptr;
      };
      PickTargets(LeanView<decltype(note)>{links_, watched_, node, note}, {rule.source, node},
                  rule.triad, PicksOf<WideId>{targets.data(), scratch.data()}, &scratch[m]);
    }
  });
  for (const Task& task : std::span(tasks_).first(blocks.count())) {
    for (const auto& [anchor, node] : task.anchors) watched_.Watch(anchor, node);
  }
  state_.predicted = first + blocks.size;
}

void LookAhead::BeginPass(WideId known) {
  for (const WideId anchor : missed()) watched_.Watch(anchor, state_.horizon);
  missed_count_ = 0;
  links_.UnsettleFrom(known);
  state_.position = std::max<WideId>(links_.m(), watched_.Rewind(known));
  state_.last_miss = 0;
  ++passes_;
}

void LookAhead::Pass(WideId known, WideId end, Executor& executor, std::span<LinkFinder> finders) {
  const uint32_t m = links_.m();
  const WideId first = state_.position;
  const Blocks blocks = {end - first, LinkFinder::BatchNodes(m)};
  targets_.Reserve(blocks.size * m);
  tasks_.resize(std::max<size_t>(tasks_.size(), blocks.count()));
  shares_.Reserve(finders.size());
  shares_.ForEach(executor, blocks.count(), [&](uint64_t block, unsigned worker) {
    const WideId node = first + blocks.first(block);
    const auto count = static_cast<uint32_t>(blocks.end(block) - blocks.first(block));
    WideId* const targets = &targets_[blocks.first(block) * m];
    std::span<const bool> doubts;
    if (first < known) {
      finders[worker].FindTargets(links_, node, count, targets);
    } else {
      doubts = finders[worker].GuessTargets(links_, node, count, targets, first);
    }
    RunForThisCpu(Vectors::kWidest,
                  [&] { TakeNotes(tasks_[block], node, {targets, count * m}, doubts, known); });
  });

  for (const Task& task : std::span(tasks_).first(blocks.count())) {
    for (const auto [list, node] : task.notes) {
      if (list != nullptr) {
        watched_.Append(*list, node);
      } else {
        SettleByRule(node, &targets_[(node - first) * m]);
      }
    }
  }
  state_.position = end;
}

void LookAhead::TakeNotes(Task& task, WideId first, std::span<const WideId> targets,
                          std::span<const bool> doubts, WideId known) const {
  const uint32_t m = links_.m();
  const NodeFilter::View filter = watched_.filter();
  task.notes.clear();
  for (uint64_t index = 0; index * m < targets.size(); ++index) {
    const WideId node = first + index;
    if (!doubts.empty() && doubts[index]) [[unlikely]] {
      task.notes.push_back({nullptr, node});
      continue;
    }
    uint64_t may_be_watched = 0;
    for (const WideId target : targets.subspan(index * m, m))
      may_be_watched |= filter.MayHold(target) ? 1 : 0;
    if (may_be_watched == 0) [[likely]]
      continue;
    for (const WideId target : targets.subspan(index * m, m)) {
      if (!filter.MayHold(target)) continue;
      WatchedLists::List* const list = watched_.Find(target, std::max(node, known));
      if (list != nullptr) task.notes.push_back({list, node});
    }
  }
}

void LookAhead::SettleByRule(WideId node, WideId* targets) {
  const Links::Rule& rule = links_.rules().back();
  const auto list_of = [&](WideId anchor) {
    const WatchedLists::List* const list = watched_.Find(anchor, node);
    if (list != nullptr) return list;
    AddMissed(anchor);
    state_.last_miss = node;
    return list;
  };
  PickTargets(LeanView<decltype(list_of)>{links_, watched_, node, list_of}, {rule.source, node},
              rule.triad, PicksOf<WideId>{targets, preferential_.data()}, swaps_.data());
  const std::span<const WideId> picked(targets, links_.m());
  links_.Settle(node, picked);
  for (const WideId target : picked) {
    if (WatchedLists::List* const list = watched_.Find(target, node)) watched_.Append(*list, node);
  }
}

void LookAhead::AddMissed(WideId anchor) {
  missed_.Reserve(missed_count_ + 1);
  missed_[missed_count_++] = anchor;
}

}  // namespace triadic
