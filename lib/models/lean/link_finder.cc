#include "models/lean/link_finder.h"

#include <array>
#include <bit>
#include <cstring>
#include <numeric>

#include "models/holme_kim/anchors.h"

namespace triadic {
namespace {

constexpr uint64_t kFilterBitsPerPick = 128;
// As in a landing, so that the two compare as they are.
constexpr uint64_t kCellMask = (1U << Landing::kEndBits) - 1;
static_assert(kHopLanes * AppendStore::kMaxM <= kCellMask);

}  // namespace

LinkFinder::LinkFinder(uint32_t m, Vectors vectors, MemoryBudget& budget)
    : vectors_(vectors),
      nodes_(budget, MostNodes(m) + m),
      floors_(budget, MostNodes(m) + m),
      landings_(budget, MostNodes(m) * m),
      aims_(budget, MostNodes(m) * m),
      doubts_(budget, BatchNodes(m)),
      rows_(budget, BatchRows(m) + m),
      cells_(budget, BatchRows(m) * RowCells(m)),
      filter_(budget, kFilterBitsPerPick * m),
      sorted_(budget, m),
      anchors_(budget, m) {}

uint64_t LinkFinder::EstimateBytes(uint32_t m) {
  return uint64_t{MostNodes(m)} * (20 * m + 56) + (kFilterBitsPerPick / 4 + 44) * m;
}

template <class Cell>
void LinkFinder::Finish(const Links& links, uint32_t count, Cell* cells, uint32_t stride) {
  Landing* const landings = landings_.data();
  uint64_t* const aims = aims_.data();
  const WideId* const floors = floors_.data();
  uint32_t left = 0;
  for (uint64_t slot = 0, m = links.m(); slot < m; ++slot) {
    const Landing* const firsts = landings + slot * PaddedHops(count);
    for (uint64_t index = 0; index < count; ++index) {
      aims[left + index] = floors[index] << Landing::kEndBits | (index * stride + slot);
    }
#pragma GCC unroll 4
    for (uint64_t index = 0; index < count; ++index) {
      cells[index * stride + slot] = static_cast<Cell>(firsts[index].node());
    }
    left += KeepGoing(vectors_, firsts, aims + left, count, landings + left, aims + left);
  }
  while (left > 0) {
    TakeNextHops(links, vectors_, {landings, left});
#pragma GCC unroll 4
    for (uint64_t search = 0; search < left; ++search) {
      cells[aims[search] & kCellMask] = static_cast<Cell>(landings[search].node());
    }
    left = KeepGoing(vectors_, landings, aims, left, landings, aims);
  }
}

void LinkFinder::TakeOwnFirstHops(const Links& links, WideId first, uint32_t count, bool* has_run) {
  std::iota(nodes_.data(), nodes_.data() + count, first);
  std::fill_n(floors_.data(), count, 0);
  TakeFirstHops(links, vectors_, {nodes_.data(), count}, landings_.data(), has_run);
}

void LinkFinder::FindTargets(const Links& links, WideId first, uint32_t count, WideId* targets) {
  TakeOwnFirstHops(links, first, count, nullptr);
  Finish(links, count, targets, links.m());
}

template <uint32_t kM>
bool LinkFinder::Repeats(const WideId* targets, uint32_t m) {
  bool repeats = false;
  if constexpr (kM == kAnyM) {
    for (const WideId* late = targets; late != targets + m && !repeats; ++late) {
      repeats = filter_.MayHold(*late) && std::find(targets, late, *late) != late;
      filter_.Add(*late);
    }
    for (uint32_t pick = 0; pick < m; ++pick) filter_.RemoveAround(targets[pick]);
  } else {
    for (uint32_t late = 1; late < kM; ++late) {
      for (uint32_t early = 0; early < late; ++early) repeats |= targets[early] == targets[late];
    }
  }
  return repeats;
}

std::span<const bool> LinkFinder::GuessTargets(const Links& links, WideId first, uint32_t count,
                                               WideId* targets, WideId settled) {
  const uint32_t m = links.m();
  bool* const doubts = doubts_.data();
  std::fill_n(doubts, count, false);
  TakeOwnFirstHops(links, first, count, doubts);
  RunForThisCpu(vectors_, [=, landings = landings_.data()] {
    for (uint32_t slot = 0; slot < m; ++slot) {
      const Landing* const firsts = landings + slot * PaddedHops(count);
      for (uint32_t index = 0; index < count; ++index) {
        if (firsts[index].node() >= settled) [[unlikely]]
          doubts[index] = true;
      }
    }
  });
  Finish(links, count, targets, m);
  WithFixedM(m, [&]<uint32_t kM>() {
    for (uint32_t index = 0; index < count; ++index) {
      if (Repeats<kM>(targets + index * m, m)) doubts[index] = true;
    }
  });
  if (first == m) doubts[0] = false;  // It makes no picks.
  return {doubts, count};
}

template <uint32_t kM>
class LinkFinder::Search {
 public:
  Search(LinkFinder& finder, const Links& links, WideId first, const WideId* targets, Found found)
      : finder_(finder), links_(links), first_(first), targets_(targets), found_(found) {}

  void Run(uint32_t count) {
    const uint32_t m = this->m();
    Row* const rows = finder_.rows_.data();
    WideId* const nodes = finder_.nodes_.data();
    WideId* const floors = finder_.floors_.data();
    uint32_t size = 0;
    for (uint32_t index = 0; index < count; ++index) {
      const WideId* const own = targets_ + index * m;
      WideId oldest = own[0];
      for (uint32_t pick = 1; pick < m; ++pick) oldest = std::min(oldest, own[pick]);
      const WideId without_links = std::max<WideId>(oldest, m - 1);
      for (uint32_t pick = 0; pick < m; ++pick) {
        const WideId target = own[pick];
        rows[size] = {index, pick};
        nodes[size] = target;
        floors[size] = oldest;
        size += target > without_links ? 1 : 0;
        if (kM == kAnyM && size == BatchRows(m)) Compare(std::exchange(size, 0));
      }
      if (kM != kAnyM && size + m - 1 > BatchRows(m)) Compare(std::exchange(size, 0));
    }
    Compare(size);
  }

 private:
  using Lanes = uint32_t __attribute__((vector_size(32)));

  uint32_t m() const { return kM == kAnyM ? links_.m() : kM; }

  void Compare(uint32_t count) {
    const uint32_t m = this->m();
    const Row* const rows = finder_.rows_.data();
    uint32_t* cells = finder_.cells_.data();
    TakeFirstHops(links_, finder_.vectors_, {finder_.nodes_.data(), count},
                  finder_.landings_.data(), nullptr);
    finder_.Finish(links_, count, cells, RowCells(m));
    for (uint32_t at = 0; at < count; ++at, cells += RowCells(m)) {
      const std::span<const WideId> own(targets_ + rows[at].index * m, m);
      if constexpr (kM == kAnyM) {
        Sift(rows[at], own, cells, at + 1 == count || rows[at + 1].index != rows[at].index);
      } else {
        Lanes links;
        std::memcpy(&links, cells, sizeof links);
        Lanes hits = {};
        for (const WideId target : own) hits |= Lanes(links == static_cast<uint32_t>(target));
        const auto halves = std::bit_cast<std::array<ByteVector, 2>>(hits);
        if (MaskOf(halves[0] | halves[1]) == 0) [[likely]]
          continue;
        for (uint32_t slot = 0; slot < m; ++slot) {
          if (hits[slot] != 0) Confirm(rows[at], slot);
        }
      }
    }
  }

  void Sift(Row row, std::span<const WideId> own, const uint32_t* cells, bool is_last_of_node) {
    NodeFilter& filter = finder_.filter_;
    if (!std::exchange(is_filled_, !is_last_of_node)) {
      for (const WideId target : own) filter.Add(target);
    }
    const NodeFilter::View view = filter.view();
    for (uint32_t slot = 0; slot < own.size(); ++slot) {
      if (view.MayHold(cells[slot])) [[unlikely]]
        Confirm(row, slot);
    }
    if (!is_last_of_node) return;
    for (const WideId target : own) filter.RemoveAround(target);
  }

  // Sees whether that link of the row's target is another target.
  [[gnu::noinline]] void Confirm(Row row, uint32_t slot) {
    const WideId* const own = targets_ + row.index * m();
    const std::span<Pick> sorted(finder_.sorted_.data(), m());
    if (std::exchange(sorted_index_, row.index) != row.index) {
      for (uint32_t pick = 0; pick < m(); ++pick) sorted[pick] = {own[pick], pick};
      std::ranges::sort(sorted, {}, &Pick::target);
    }
    const WideId link = links_.Target(own[row.pick], slot);
    const auto other = std::ranges::lower_bound(sorted, link, {}, &Pick::target);
    if (other == sorted.end() || other->target != link) return;

    const auto [early, late] = std::minmax(row.pick, other->pick);
    const std::span<uint32_t> anchors(finder_.anchors_.data(), m());
    if (std::exchange(anchored_index_, row.index) != row.index) {
      const Links::Rule& rule = links_.RuleOf(first_ + row.index);
      FindAnchors({rule.source, first_ + row.index}, rule.triad, anchors,
                  [&, pair = std::pair(early, late)](uint32_t one, uint32_t another) {
                    return std::pair(one, another) == pair ||
                           links_.AreAdjacent(own[one], own[another]);
                  });
    }
    found_(row.index, early, late, KindOf(anchors, early, late));
  }

  LinkFinder& finder_;
  const Links& links_;
  WideId first_;
  const WideId* targets_;
  Found found_;
  bool is_filled_ = false;
  uint32_t sorted_index_ = UINT32_MAX;
  uint32_t anchored_index_ = UINT32_MAX;
};

void LinkFinder::FindTriangles(const Links& links, WideId first, std::span<const WideId> targets,
                               Found found) {
  WithFixedM(links.m(), [&]<uint32_t kM>() {
    RunForThisCpu(vectors_, [&] {
      Search<kM>(*this, links, first, targets.data(), found).Run(targets.size() / links.m());
    });
  });
}

}  // namespace triadic
