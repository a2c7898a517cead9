// How the degrees at the two ends of an edge go together.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/engine.h"

namespace triadic {

// For each degree from 0 to `max_degree`, the sum of the degrees of its nodes' neighbours.
std::vector<uint64_t> NeighborDegreeSums(const Engine& engine, uint32_t max_degree);

// The mean over the nodes of these degrees of their neighbours' mean degree. Nodes without
// neighbours do not count, and without any others it is NaN.
double MeanKnn(std::span<const DegreeRow> rows, std::span<const uint64_t> sums);

struct Mixing {
  double neighbor_degree;  // The mean degree at the end of an edge.
  double assortativity;    // Pearson's r between the two ends; NaN if all ends are alike.
};

Mixing MixingOf(std::span<const DegreeRow> rows, std::span<const uint64_t> sums);

}  // namespace triadic
