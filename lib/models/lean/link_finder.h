// Finds many links at once, and the triangles that they close.
//
// Gives: what Links::Target gives, link by link, which lean_test.cc checks.
//
// Method: whether a search goes on is a toss of a coin, which no CPU predicts. So all searches of a
// batch take their first hop, then those that are left their second, and so on, with no branch on
// the outcome. Two targets are adjacent just when the older is among the younger's links. Each hop
// leads to an older node, so that search ends early once it has passed the oldest target.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "models/lean/links.h"

namespace triadic {

// One thread's scratch space. Only making it can fail.
class alignas(64) LinkFinder {
 public:
  LinkFinder(uint32_t m, Vectors vectors, MemoryBudget& budget);

  // The most nodes in one call.
  static uint32_t BatchNodes(uint32_t m) { return std::max(1U, kBatchLinks / m); }
  static uint64_t EstimateBytes(uint32_t m);

  // Gives the m targets of each of `count` nodes, from `first` on.
  void FindTargets(const Links& links, WideId first, uint32_t count, WideId* targets);
  // The same for nodes that are not settled, when those before `settled` are. Also says which nodes
  // are in doubt. The targets of the others are what the rule gives.
  std::span<const bool> GuessTargets(const Links& links, WideId first, uint32_t count,
                                     WideId* targets, WideId settled);

  // Calls found(index, early, late), in order of index, for each two adjacent picks of `count`
  // nodes. Well before that it calls prefetch(target) for each target that could be one of them.
  template <class Prefetcher, class Found>
  void FindTriangles(const Links& links, const WideId* targets, uint32_t count,
                     const Prefetcher& prefetch, const Found& found);

 private:
  static constexpr uint32_t kBatchLinks = 640;
  static constexpr uint32_t kLanes = 8;
  static constexpr uint32_t kBatchCells = 2048;
  using Lanes = uint32_t __attribute__((vector_size(kLanes * sizeof(uint32_t))));

  struct Search {
    Landing landing;
    uint64_t cell;  // Where its result goes.
  };
  // A target whose links are to be compared with the other targets of the same node.
  struct Row {
    WideId oldest;  // Of those targets.
    uint32_t index;
    uint32_t pick;
  };
  struct Pick {
    WideId target;
    uint32_t pick;
  };

  template <uint32_t kM, bool kHasOneRule>
  class Hops;

  template <class Run>
  void WithHops(const Links& links, const Run& run) const;
  template <bool kGuesses>
  void Find(const Links& links, WideId first, uint32_t count, WideId* targets, WideId settled);
  template <class Hopper>
  bool Repeats(const Hopper& hops, const WideId* targets);

  template <class Hopper, class Prefetcher>
  void FillRows(Hopper hops, const WideId* targets, uint32_t rows, const Prefetcher& prefetch);
  template <class Hopper, class Found>
  void ScanRows(Hopper hops, const WideId* targets, uint32_t rows, const Found& found);
  // The pick whose target is that link of the row's target, or else m.
  [[gnu::noinline]] uint32_t Confirm(const Links& links, const WideId* targets, Row row,
                                     uint32_t slot);

  static uint32_t RowShift(uint32_t m) { return std::bit_width(std::max(m, kLanes) - 1); }
  static uint32_t BatchRows(uint32_t m) { return std::max(1U, kBatchCells >> RowShift(m)); }

  Vectors vectors_;
  Buffer<Search> searches_;
  Buffer<bool> doubts_;
  Buffer<Row> rows_;
  Buffer<uint32_t>
      cells_;          // For each row, the low bits of its links, or of nodes too old to matter.
  NodeFilter filter_;  // One node's targets, where m is too large to compare them all.
  Buffer<Pick> sorted_;
  const WideId* sorted_targets_ = nullptr;
};

// The common hop, with all that it needs in registers. The others are left to Links.
template <uint32_t kFixedM, bool kHasOneRule>
class LinkFinder::Hops {
 public:
  static constexpr uint32_t kM = kFixedM;

  explicit Hops(const Links& links)
      : links_(links),
        m_(links.m()),
        rule_(links.rules().back()),
        marks_(links.irregular().marks()) {}

  const Links& links() const { return links_; }
  uint32_t m() const { return kM == kAnyM ? m_ : kM; }

  // Calls land(slot, landing, is_common) for each link of the node.
  template <class Land>
  void From(WideId node, const Land& land) const {
    if (marks_.MayHold(node)) [[unlikely]] {
      for (uint32_t slot = 0; slot < m(); ++slot) land(slot, links_.Hop(node, slot), false);
      return;
    }
    const Links::Rule& rule = RuleOf(node);
    const HolmeKimDraws draws(rule.source, node);
    ForEachSlot(Records<kM>(nullptr, m_), [&](uint32_t slot) {
      if (slot > 0 && draws.WantsTriad(rule.triad, slot)) [[unlikely]] {
        land(slot, links_.Hop(node, slot), false);
      } else {
        const auto [source, end] = draws.WideEnd(slot, 0, node, m());
        land(slot, Landing(source, end), true);
      }
    });
  }

  // Takes the searches to their ends, or to nodes no younger than floor(cell).
  template <class Cell, class Floor>
  void Finish(Search* first, const Search* end, Cell* cells, const Floor& floor) const {
    while (end != first) {
      Search* left = first;
      for (const Search* search = first; search != end; ++search) {
        const uint64_t cell = search->cell;
        const Landing landing = Hop(search->landing.node(), search->landing.slot());
        cells[cell] = static_cast<Cell>(landing.node());
        *left = {landing, cell};
        left += landing.goes_on() & (landing.node() > floor(cell));
      }
      end = left;
    }
  }

 private:
  const Links::Rule& RuleOf(WideId node) const { return kHasOneRule ? rule_ : links_.RuleOf(node); }

  Landing Hop(WideId node, uint32_t slot) const {
    const Links::Rule& rule = RuleOf(node);
    const HolmeKimDraws draws(rule.source, node);
    if (draws.WantsTriad(rule.triad, slot) || marks_.MayHold(node)) [[unlikely]] {
      return links_.Hop(node, slot);
    }
    const auto [source, end] = draws.WideEnd(slot, 0, node, m());
    return {source, end};
  }

  const Links& links_;
  uint32_t m_;
  Links::Rule rule_;
  NodeFilter::View marks_;
};

template <class Run>
void LinkFinder::WithHops(const Links& links, const Run& run) const {
  if (links.rules().size() > 1) return RunPortably([&] { run(Hops<kAnyM, false>(links)); });
  WithFixedM(links.m(),
             [&]<uint32_t kM>() { RunForThisCpu(vectors_, [&] { run(Hops<kM, true>(links)); }); });
}

template <class Prefetcher, class Found>
void LinkFinder::FindTriangles(const Links& links, const WideId* targets, uint32_t count,
                               const Prefetcher& prefetch, const Found& found) {
  sorted_targets_ = nullptr;
  WithHops(links, [&](auto hops) {
    const uint32_t m = hops.m();
    Row* const rows = rows_.data();
    uint32_t size = 0;
    const auto flush = [&] {
      FillRows(hops, targets, size, prefetch);
      ScanRows(hops, targets, size, found);
      size = 0;
    };
    for (uint32_t index = 0; index < count; ++index) {
      const WideId* const own = targets + index * m;
      WideId oldest = own[0];
      for (uint32_t pick = 1; pick < m; ++pick) oldest = std::min(oldest, own[pick]);
      const WideId without_links = std::max<WideId>(oldest, m - 1);
      for (uint32_t pick = 0; pick < m; ++pick) {
        rows[size] = {oldest, index, pick};
        size += own[pick] > without_links ? 1 : 0;
        if (size == BatchRows(m) || (index + 1 == count && pick + 1 == m)) flush();
      }
    }
  });
}

template <class Hopper, class Prefetcher>
void LinkFinder::FillRows(Hopper hops, const WideId* targets, uint32_t count,
                          const Prefetcher& prefetch) {
  const uint32_t shift = RowShift(hops.m());
  const Row* const rows = rows_.data();
  uint32_t* const cells = cells_.data();
  Search* left = searches_.data();
  for (uint64_t at = 0; at < count; ++at) {
    const Row row = rows[at];
    const WideId target = targets[row.index * hops.m() + row.pick];
    prefetch(target);
    prefetch(row.oldest);
    hops.From(target, [&](uint32_t slot, Landing landing, bool /*is_common*/) {
      const uint64_t cell = (at << shift) + slot;
      cells[cell] = static_cast<uint32_t>(landing.node());
      *left = {landing, cell};
      left += landing.goes_on() & (landing.node() > row.oldest);
    });
  }
  hops.Finish(searches_.data(), left, cells,
              [&](uint64_t cell) { return rows[cell >> shift].oldest; });
}

template <class Hopper, class Found>
void LinkFinder::ScanRows(Hopper hops, const WideId* targets, uint32_t count, const Found& found) {
  const uint32_t m = hops.m();
  for (uint32_t at = 0; at < count; ++at) {
    const Row row = rows_[at];
    const std::span<const WideId> own(targets + row.index * m, m);
    const uint32_t* const cells = &cells_[at << RowShift(m)];
    const auto confirm = [&](uint32_t slot) {
      const uint32_t other = Confirm(hops.links(), own.data(), row, slot);
      if (other < m) found(row.index, std::min(row.pick, other), std::max(row.pick, other));
    };
    if constexpr (Hopper::kM == kAnyM) {
      if (at == 0 || rows_[at - 1].index != row.index) {
        for (const WideId target : own) filter_.Add(target);
      }
      for (uint32_t slot = 0; slot < m; ++slot) {
        if (filter_.MayHold(cells[slot])) confirm(slot);
      }
      if (at + 1 == count || rows_[at + 1].index != row.index) {
        for (const WideId target : own) filter_.RemoveAround(target);
      }
    } else {
      const Lanes links = *reinterpret_cast<const Lanes*>(cells);
      Lanes hits = {};
      for (const WideId target : own) hits |= Lanes(links == static_cast<uint32_t>(target));
      const auto halves = std::bit_cast<std::array<ByteVector, 2>>(hits);
      if (MaskOf(halves[0] | halves[1]) == 0) [[likely]] {
        continue;
      }
      for (uint32_t slot = 0; slot < m; ++slot) {
        if (hits[slot] != 0) confirm(slot);
      }
    }
  }
}

}  // namespace triadic
