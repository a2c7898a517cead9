// Where Holme-Kim growth finds its random numbers: by (seed, run, node, pick, attempt).
#pragma once

#include <cstdint>

#include "base/random.h"
#include "graph/append_store.h"
#include "platform/cpu.h"

namespace triadic {

struct DrawnEnd {
  WideId source;
  uint32_t end;  // Twice the link's slot, plus 1 for the end at its target.
};

// The same in the append-only store.
struct EdgeEnd {
  LinkAddress link;
  bool at_target;  // Otherwise the end is the link's source.

  // The node at this end, and the one at the other.
  template <uint32_t kM>
  std::pair<NodeId, NodeId> AnchorAndPartner(Records<kM> records) const {
    const NodeId target = records[link.source].links()[link.slot];
    return {Select(at_target, target, link.source), Select(at_target, link.source, target)};
  }
};

class HolmeKimDraws {
 public:
  HolmeKimDraws() = default;
  HolmeKimDraws(const RandomSource& source, uint64_t node) : step_(source.Step(node)) {}

  static constexpr uint64_t CoinAddress(uint32_t pick) { return Address(kCoin, pick, 0); }
  static constexpr uint64_t EndAddress(uint32_t pick, uint64_t attempt = 0) {
    return Address(kEdgeEnd, pick, attempt);
  }

  bool WantsTriad(Coin coin, uint32_t pick) const {
    return coin.Toss(step_.Word(CoinAddress(pick)));
  }

  // A uniform end of the edges among the first `nodes` nodes. This is Below(word, 2 * edges), taken
  // a digit at a time to spare the division by m.
  DrawnEnd WideEnd(uint32_t pick, uint64_t attempt, uint64_t nodes, uint32_t m) const {
    const uint64_t sources = nodes - m;
    const Uint128 product = Uint128{step_.Word(EndAddress(pick, attempt))} * sources;
    return {m + static_cast<uint64_t>(product >> 64),
            static_cast<uint32_t>(Below(static_cast<uint64_t>(product), 2 * uint64_t{m}))};
  }
  EdgeEnd End(uint32_t pick, uint64_t attempt, uint64_t nodes, uint32_t m) const {
    const auto [source, end] = WideEnd(pick, attempt, nodes, m);
    return {{static_cast<NodeId>(source), end / 2}, end % 2 == 1};
  }

  // Entry `step` of a uniform shuffle of 0..degree-1, for the anchor chosen at `anchor_pick`. It is
  // Fisher-Yates without the array: swaps[0..step) holds the earlier steps, which are undone.
  uint32_t ShuffledRank(uint32_t anchor_pick, uint32_t step, uint32_t degree,
                        uint32_t* swaps) const {
    auto rank = static_cast<uint32_t>(
        step + Below(step_.Word(Address(kRank, anchor_pick, step)), degree - step));
    swaps[step] = rank;
    for (uint32_t earlier = step; earlier-- > 0;)
      rank = Select(rank == swaps[earlier], earlier, rank);
    return rank;
  }

 private:
  enum Purpose : uint8_t { kCoin, kEdgeEnd, kRank };

  static constexpr uint64_t Address(Purpose purpose, uint32_t pick, uint64_t attempt) {
    constexpr uint64_t kPicks = 10'007;  // Odd, so that each attempt changes the low bits too.
    static_assert(kPicks > AppendStore::kMaxM);
    return (attempt * kPicks + pick) * 3 + purpose;
  }

  StepDraws step_;
};

}  // namespace triadic
