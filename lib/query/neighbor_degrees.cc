#include "query/neighbor_degrees.h"

#include "engine/edge_pass.h"

namespace triadic {

std::vector<uint64_t> NeighborDegreeSums(const Engine& engine, uint32_t max_degree) {
  const Network& network = engine.network();
  // A copy of the degrees misses the cache less than a store does, unless that is the lean one.
  const uint64_t copied = network.stores_links() ? network.node_count() : 0;
  engine.RequireScratch(copied * sizeof(uint32_t), "the table");
  MemoryBudget budget;
  const Buffer<uint32_t> by_node(budget, copied);
  for (NodeId node = 0; node < copied; ++node) by_node[node] = network.Counts(node).degree;
  const auto degree_of = [&](WideId node) {
    return copied > 0 ? by_node[node] : network.Counts(node).degree;
  };

  std::vector<std::vector<uint64_t>> by_worker(engine.resources().threads);
  PassOverEdges(engine, [&](std::span<const WideEdge> page, unsigned worker) {
    // The degrees are read before any is used as an index, so that their cache misses overlap.
    std::vector<std::pair<uint32_t, uint32_t>> degrees(page.size());
    std::ranges::transform(page, degrees.begin(), [&](WideEdge edge) {
      return std::pair(degree_of(edge.source), degree_of(edge.target));
    });
    std::vector<uint64_t>& sums = by_worker[worker];
    sums.resize(uint64_t{max_degree} + 1);
    for (const auto& [one, other] : degrees) {
      sums[one] += other;
      sums[other] += one;
    }
  });
  std::vector<uint64_t> sums(uint64_t{max_degree} + 1);
  for (const std::vector<uint64_t>& part : by_worker) {
    std::transform(part.begin(), part.end(), sums.begin(), sums.begin(), std::plus());
  }
  return sums;
}

double MeanKnn(std::span<const DegreeRow> rows, std::span<const uint64_t> sums) {
  double nodes = 0;
  double total = 0;
  for (const DegreeRow& row : rows) {
    if (row.degree == 0) continue;
    nodes += row.nodes;
    total += static_cast<double>(sums[row.degree]) / row.degree;
  }
  return total / nodes;
}

Mixing MixingOf(std::span<const DegreeRow> rows, std::span<const uint64_t> sums) {
  const auto ends_of = [](const DegreeRow& row) {
    return static_cast<long double>(row.degree) * row.nodes;
  };
  long double ends = 0;
  long double degrees = 0;
  for (const DegreeRow& row : rows) {
    ends += ends_of(row);
    degrees += sums[row.degree];
  }
  const long double mean = degrees / ends;
  long double variance = 0;
  long double covariance = 0;
  for (const DegreeRow& row : rows) {
    const long double excess = row.degree - mean;
    variance += ends_of(row) * excess * excess;
    covariance += excess * (sums[row.degree] - ends_of(row) * mean);
  }
  return {static_cast<double>(mean), static_cast<double>(covariance / variance)};
}

}  // namespace triadic
