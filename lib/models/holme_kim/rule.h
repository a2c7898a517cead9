// The Holme-Kim rule. This file is its definition: sketch.h, guesses.h and the lean store only
// work out the same picks sooner, and are tested against it.
//
// Gives: the m distinct nodes that a new node links to, in the order in which they are picked, and
// which of those picks were preferential. They depend only on the draws and on the network as it
// stood before the new node.
//
// Rule: the first pick is preferential, which means an unpicked node with probability proportional
// to its degree. The latest preferential pick is the anchor. With probability p, each further pick
// is a triad pick, which means a uniform unpicked neighbour of the anchor. Otherwise, or if the
// anchor has no such neighbour, it is preferential. With p = 0 this is the Barabasi-Albert model.
//
// Method: a uniform end of a uniform edge is a node drawn by degree, and the edge's other end, the
// partner, is a uniform neighbour of that node. So a lone triad pick takes the partner, and reads
// no list of neighbours. A run of two or more goes through a shuffle of the anchor's neighbours.
//
// Paper: P. Holme and B. J. Kim, "Growing scale-free networks with tunable clustering",
// Phys. Rev. E 65, 026107 (2002).
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "models/holme_kim/draws.h"

namespace triadic {

// Arrays of m entries.
template <class Id>
struct PicksOf {
  Id* targets;
  uint32_t* preferential;  // 1 or 0.
};
using Picks = PicksOf<NodeId>;

// Picks for the network's next node. The network has m(), node_count(), Target(source, slot),
// Degree(node) and Neighbor(node, rank). `triad` comes up with probability p, and `swaps` is
// scratch space for m entries.
template <class View, class Id>
void PickTargets(const View& network, HolmeKimDraws draws, Coin triad, PicksOf<Id> picks,
                 uint32_t* swaps) {
  const uint32_t m = network.m();
  uint32_t pick = 0;
  const auto is_picked = [&](Id node) {
    return std::count(picks.targets, picks.targets + pick, node) != 0;
  };
  const auto take = [&](Id node, bool preferential) {
    picks.targets[pick] = node;
    picks.preferential[pick++] = preferential ? 1 : 0;
  };

  while (pick < m) {  // NOLINT(bugprone-infinite-loop): take counts up.
    // A preferential pick: draw edge ends until one is at an unpicked node.
    const uint32_t anchor_pick = pick;
    Id anchor = 0;
    Id partner = 0;
    for (uint64_t attempt = 0; attempt == 0 || is_picked(anchor); ++attempt) {
      const auto [source, end] = draws.WideEnd(pick, attempt, network.node_count(), m);
      anchor = static_cast<Id>(source);
      partner = network.Target(source, end / 2);
      if (end % 2 == 1) std::swap(anchor, partner);
    }
    take(anchor, true);

    // The coins say how many triad picks follow it.
    uint32_t run_end = pick;
    while (run_end < m && draws.WantsTriad(triad, run_end)) ++run_end;

    // A lone triad pick is the partner, unless that has been picked.
    if (run_end == pick + 1 && !is_picked(partner)) take(partner, false);

    // Any others are the first unpicked neighbours in a shuffle. If the neighbours run out, the
    // next pick is preferential whatever its coin says.
    const uint32_t degree = pick < run_end ? network.Degree(anchor) : 0;
    for (uint32_t step = 0; pick < run_end && step < degree; ++step) {
      const uint32_t rank = draws.ShuffledRank(anchor_pick, step, degree, swaps);
      const Id neighbor = network.Neighbor(anchor, rank);
      if (!is_picked(neighbor)) take(neighbor, false);
    }
  }
}

}  // namespace triadic
