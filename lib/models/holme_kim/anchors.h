// Reads off which of a node's picks were triad picks, after the event. The rule cannot be run
// again, because its shuffles depend on degrees that have since grown. But a pick was a triad pick
// just when its coin asked for one and it is a neighbour of the anchor: the rule overrides a coin
// only once every neighbour has been picked, and then the pick cannot be one.
#pragma once

#include <cstdint>
#include <span>

#include "models/holme_kim/draws.h"
#include "models/holme_kim/tally.h"

namespace triadic {

// Gives each pick the pick of its anchor, or itself if it is preferential. are_adjacent takes two
// picks.
template <class AreAdjacent>
void FindAnchors(HolmeKimDraws draws, Coin triad, std::span<uint32_t> anchors,
                 const AreAdjacent& are_adjacent) {
  anchors[0] = 0;
  for (uint32_t pick = 1; pick < anchors.size(); ++pick) {
    const uint32_t anchor = anchors[pick - 1];
    anchors[pick] = draws.WantsTriad(triad, pick) && are_adjacent(anchor, pick) ? anchor : pick;
  }
}

inline TriangleKind KindOf(std::span<const uint32_t> anchors, uint32_t early, uint32_t late) {
  if (anchors[late] == early) return TriangleKind::kDirect;
  const bool is_pa_pa = anchors[early] == early && anchors[late] == late;
  return is_pa_pa ? TriangleKind::kPaPa : TriangleKind::kSecondary;
}

}  // namespace triadic
