// What a lean store will need, from the laws of the model: P(k) = 2m(m + 1) / k(k + 1)(k + 2), and
// about (m - 2) p^2 runs of triad picks for each node.
#pragma once

#include <cstdint>

#include "graph/count_cells.h"
#include "models/growth_rule.h"

namespace triadic {

// Whether a lean store can take this history to that size. With too many runs, each miss of the
// look-ahead causes more than one other, and the passes would hardly get on.
bool LeanStoreServes(History history, uint64_t nodes);
// The largest p that it serves, if p never changes.
double LargestLeanP(uint32_t m);

// How far to look ahead from `known` nodes, on the way to `goal`.
uint64_t NextHorizon(uint32_t m, double p, uint64_t known, uint64_t goal);

// The cells that take the least memory in a large network.
CellLayout BestCellLayout(History history);

// The most that it holds on the way to that size, with the last rule applying to all new nodes.
uint64_t EstimateLeanBytes(History history, CellLayout layout, uint64_t nodes, unsigned threads);

}  // namespace triadic
