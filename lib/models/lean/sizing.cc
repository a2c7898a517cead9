#include "models/lean/sizing.h"

#include <algorithm>
#include <cmath>

#include "models/lean/look_ahead.h"

namespace triadic {
namespace {

constexpr double kMostRunsPerNode = 0.02;

double RunsPerNode(uint32_t m, double p) { return std::max(0.0, m - 2.0) * p * p; }

// The mean of of(p) over the nodes up to that size.
template <class Of>
double MeanOver(History history, uint64_t nodes, const Of& of) {
  double sum = 0;
  for (size_t epoch = 0; epoch < history.size(); ++epoch) {
    const uint64_t end =
        std::min(nodes, epoch + 1 < history.size() ? history[epoch + 1].first_node : nodes);
    sum += of(history[epoch].rule.p) *
           static_cast<double>(end - std::min(end, history[epoch].first_node));
  }
  return sum / static_cast<double>(nodes);
}

// The nodes that outgrow their cells go about as p^2.
double RootMeanSquareP(History history, uint64_t nodes) {
  return std::sqrt(MeanOver(history, nodes, [](double p) { return p * p; }));
}

double MeanRuns(History history, uint64_t nodes) {
  return MeanOver(history, nodes, [&](double p) { return RunsPerNode(history.front().rule.m, p); });
}

// The share of nodes that outgrow their cells.
double LargeShare(double m, double p, double nodes, CellLayout layout) {
  // A node of degree k has about linear * k + square * k^2 triangles, with Poisson's spread.
  const double linear = 2 * p * (m - 1) / m;
  const double square = (m - 1) * std::pow(std::log(nodes), 2) / (16 * nodes);
  const double room = std::ldexp(1, static_cast<int>(layout.cell_bits() - layout.degree_bits));
  const double mean = std::max(0.5, room - 1.5 * std::sqrt(room));
  const double by_triangles = 2 * mean / (linear + std::sqrt(linear * linear + 4 * square * mean));
  const double k = std::min(by_triangles, m + std::ldexp(1, static_cast<int>(layout.degree_bits)));
  return std::min(1.0, m * (m + 1) / (k * (k + 1)));
}

}  // namespace

bool LeanStoreServes(History history, uint64_t nodes) {
  const auto has_these_draws = [](const Epoch& epoch) {
    return epoch.draws_version == kDrawsVersion;
  };
  return std::ranges::all_of(history, has_these_draws) &&
         MeanRuns(history, nodes) <= kMostRunsPerNode;
}

double LargestLeanP(uint32_t m) {
  return m <= 2 ? 1 : std::sqrt(kMostRunsPerNode / RunsPerNode(m, 1));
}

// Each look-ahead costs a pass over all nodes so far, but a far horizon puts off the first report,
// and its lists would outweigh the counts in a checkpoint. So the horizons rise by a fixed factor.
uint64_t NextHorizon(uint32_t m, double p, uint64_t known, uint64_t goal) {
  const uint64_t factor = RunsPerNode(m, p) < kMostRunsPerNode / 10 ? 8 : 2;
  while (goal / factor > known + known / 4) goal /= factor;
  return goal;
}

CellLayout BestCellLayout(History history) {
  constexpr uint64_t kNodes = 1 << 30;
  const uint64_t nodes = std::max(kNodes, history.back().first_node);
  const auto bytes = [&, p = RootMeanSquareP(history, nodes)](CellLayout layout) {
    const auto all = static_cast<double>(nodes);
    return CountCells::EstimateBytes(layout, nodes,
                                     all * LargeShare(history.front().rule.m, p, all, layout));
  };
  // Smaller cells would send so many gains to the table that it would cost time.
  CellLayout best = {5, 8};
  for (uint32_t cells = 5; cells >= 2; --cells) {
    for (CellLayout layout = {cells, 4}; layout.degree_bits + 2 <= layout.cell_bits();
         ++layout.degree_bits) {
      if (bytes(layout) < bytes(best)) best = layout;
    }
  }
  return best;
}

uint64_t EstimateLeanBytes(History history, CellLayout layout, uint64_t nodes, unsigned threads) {
  const uint32_t links = history.front().rule.m;
  const double m = links;
  const auto n = static_cast<double>(nodes);
  const double p = RootMeanSquareP(history, nodes);
  const double top_degree = std::min(n, 8 * std::sqrt(n * m));
  const uint64_t round = LookAhead::RoundNodes(links, nodes, threads);
  const double round_links = static_cast<double>(round) * (m + 1);

  const double large = std::min(n, n * LargeShare(m, p, n, layout) + round_links);
  const double counts = CountCells::EstimateBytes(layout, nodes, large);
  const double spectrum = 36 * (top_degree + static_cast<double>(round));

  const double repeats = m + std::min(n * m, std::pow(m * std::log(n) / 4, 2));
  const double runs = n * MeanRuns(history, nodes);
  const double irregular = IrregularLinks::EstimateBytes(2.2 * runs + repeats, repeats);

  // An anchor is drawn by degree, and those above some degree are drawn more than once.
  const double anchors = std::min(n, runs + p * repeats + 1);
  const double watched_degree = std::min(top_degree, 2 * m * n / anchors);
  const double neighbors = std::min(n * m, anchors * (m + 1) * std::log(1 + watched_degree / m));
  const double lists = WatchedLists::EstimateBytes(anchors, neighbors);

  const uint64_t workers = std::min<uint64_t>(
      threads,
      std::max(round / LookAhead::TaskNodes(links), nodes / LookAhead::PredictedPerTask(links)) +
          1);
  const double side = std::min<double>(CountCells::kSideBytes, spectrum);
  const double scratch = static_cast<double>(workers) *
                             (side + static_cast<double>(LinkFinder::EstimateBytes(links))) +
                         2 * round_links * sizeof(WideId);
  const auto whole_pages = [](double bytes) {
    return RawBuffer::Footprint(static_cast<uint64_t>(bytes));
  };
  return static_cast<uint64_t>(counts + scratch) + whole_pages(spectrum) + whole_pages(irregular) +
         whole_pages(lists);
}

}  // namespace triadic
