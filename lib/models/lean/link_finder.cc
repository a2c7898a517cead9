#include "models/lean/link_finder.h"

namespace triadic {
namespace {

constexpr uint64_t kFilterBitsPerPick = 256;

}  // namespace

LinkFinder::LinkFinder(uint32_t m, Vectors vectors, MemoryBudget& budget)
    : vectors_(vectors),
      searches_(budget, std::max(BatchNodes(m), BatchRows(m)) * m + 1),
      doubts_(budget, BatchNodes(m)),
      rows_(budget, BatchRows(m)),
      cells_(budget, BatchRows(m) << RowShift(m)),
      filter_(budget, kFilterBitsPerPick * m),
      sorted_(budget, m) {}

uint64_t LinkFinder::EstimateBytes(uint32_t m) {
  return (kBatchCells + 2 * m) * (sizeof(Search) + sizeof(Row)) + kFilterBitsPerPick * m / 4;
}

template <class Hopper>
bool LinkFinder::Repeats(const Hopper& hops, const WideId* targets) {
  const uint32_t m = hops.m();
  bool repeats = false;
  for (uint32_t late = 0; late < m; ++late) {
    if constexpr (Hopper::kM == kAnyM) {
      const bool may_repeat = filter_.MayHold(targets[late]);
      filter_.Add(targets[late]);
      if (repeats || !may_repeat) continue;
    }
    for (uint32_t early = 0; early < late; ++early) repeats |= targets[early] == targets[late];
  }
  if constexpr (Hopper::kM == kAnyM) {
    for (uint32_t pick = 0; pick < m; ++pick) filter_.RemoveAround(targets[pick]);
  }
  return repeats;
}

template <bool kGuesses>
void LinkFinder::Find(const Links& links, WideId first, uint32_t count, WideId* targets,
                      WideId settled) {
  WithHops(links, [this, first, count, targets, settled](auto hops) {
    const uint32_t m = hops.m();
    bool* const doubts = doubts_.data();
    Search* left = searches_.data();
    for (uint64_t index = 0; index < count; ++index) {
      WideId youngest = 0;
      hops.From(first + index, [&](uint32_t slot, Landing landing, bool is_common) {
        const uint64_t cell = index * m + slot;
        targets[cell] = landing.node();
        *left = {landing, cell};
        left += landing.goes_on() ? 1 : 0;
        if (!kGuesses) return;
        youngest = std::max(youngest, landing.node());
        if (!is_common && hops.links().IsInRun(first + index, slot)) youngest = settled;
      });
      if (kGuesses) doubts[index] = youngest >= settled;
    }
    hops.Finish(searches_.data(), left, targets, [](uint64_t /*cell*/) { return WideId{0}; });
    for (uint32_t index = 0; kGuesses && index < count; ++index) {
      doubts[index] |= Repeats(hops, targets + index * m);
    }
  });
}

void LinkFinder::FindTargets(const Links& links, WideId first, uint32_t count, WideId* targets) {
  Find<false>(links, first, count, targets, 0);
}

std::span<const bool> LinkFinder::GuessTargets(const Links& links, WideId first, uint32_t count,
                                               WideId* targets, WideId settled) {
  Find<true>(links, first, count, targets, settled);
  if (first == links.m()) doubts_[0] = false;  // It makes no picks.
  return {doubts_.data(), count};
}

uint32_t LinkFinder::Confirm(const Links& links, const WideId* targets, Row row, uint32_t slot) {
  const uint32_t m = links.m();
  const std::span<Pick> sorted(sorted_.data(), m);
  if (std::exchange(sorted_targets_, targets) != targets) {
    for (uint32_t pick = 0; pick < m; ++pick) sorted[pick] = {targets[pick], pick};
    std::ranges::sort(sorted, {}, &Pick::target);
  }
  const WideId link = links.Target(targets[row.pick], slot);
  const auto found = std::ranges::lower_bound(sorted, link, {}, &Pick::target);
  return found != sorted.end() && found->target == link ? found->pick : m;
}

}  // namespace triadic
