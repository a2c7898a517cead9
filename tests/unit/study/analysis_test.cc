#include <cmath>
#include <map>
#include <numbers>
#include <numeric>

#include "models/holme_kim/stored_view.h"
#include "query/mechanisms.h"
#include "query/queries.h"
#include "study/study.h"
#include "study/theory.h"
#include "support/growths.h"
#include "support/helpers.h"
#include "support/naive_graph.h"

namespace triadic {
namespace {

using enum ColumnType;
using testing::AllOf;
using testing::DoubleEq;
using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::Ge;
using testing::HasSubstr;
using testing::IsNan;
using testing::Le;
using testing::Pointwise;

Table ResultOf(const char* name, const std::vector<Table>& inputs, const Options& options = {},
               std::optional<absl::string_view> table = {}) {
  const auto study = MakeStudy(name, table, options);
  for (char letter = 'a'; const Table& input : inputs) study->Add({{letter++}, input});
  study->Run(INFINITY);
  return study->Result();
}

double First(const Table& table, const std::string& column) { return Numbers(table, column).at(0); }

double Total(const Table& table, const std::string& column) {
  const std::vector<double> numbers = Numbers(table, column);
  return std::accumulate(numbers.begin(), numbers.end(), 0.0);
}

auto IsBetween(double least, double most) { return AllOf(Ge(least), Le(most)); }

// A standard normal number, by Box and Muller's method.
double Normal(StepDraws draws, uint64_t address) {
  const auto uniform = [&](uint64_t at) { return std::ldexp((draws.Word(at) >> 11) + 1, -53); };
  return std::sqrt(-2 * std::log(uniform(2 * address))) *
         std::cos(2 * std::numbers::pi * uniform(2 * address + 1));
}

// Spectra of a known curve, with a degree in each bin from 20 to 3500.
struct Synthetic {
  double amplitude = 0.03;
  double alpha = 1;
  double offset = 1e-4;
  int runs = 1;
  double bin_noise = 0;  // Of ln C at k = 20. It rises with k, as in a growth.
  double run_noise = 0;  // Shared by all of a run's bins.
  uint64_t seed = 0;
  double p = 0.01;
  double t = 1e6;

  Table Make() const {
    Table table = {{"p", kFloat64}, {"seed", kInt64},  {"run", kInt64},         {"t", kInt64},
                   {"k", kInt64},   {"nodes", kInt64}, {"clustering", kFloat64}};
    for (int run = 0; run < runs; ++run) {
      const StepDraws draws = RandomSource(seed, run).Step(0);
      for (int bin = 13; bin < 36; ++bin) {
        const double k = std::round(std::pow(10, (bin + 0.5) / 10));
        const double noise =
            run_noise * Normal(draws, 0) + bin_noise * std::pow(k / 20, 0.3) * Normal(draws, bin);
        table.AddRow({p, seed, run, t, k, 100,
                      (amplitude * std::pow(k, -alpha) + offset) * std::exp(noise)});
      }
    }
    return table;
  }
};

const Options& FromDegree20() {
  static const Options options = {{"k_min", "20"}, {"resamples", "100"}};
  return options;
}

Table FitOf(const Synthetic& truth) { return ResultOf("fit", {truth.Make()}, FromDegree20()); }

TEST(Fit, RecoversAnExactCurve) {
  for (const double alpha : {0.6, 1.0, 1.7}) {
    const Table fit = FitOf({.amplitude = 1e-4 * std::pow(300, alpha), .alpha = alpha});
    EXPECT_NEAR(First(fit, "alpha"), alpha, 1e-9);
    EXPECT_NEAR(First(fit, "offset"), 1e-4, 1e-12);
    EXPECT_NEAR(First(fit, "k_star"), 300, 1e-6);
    EXPECT_NEAR(First(fit, "r_squared"), 1, 1e-12);
  }
}

TEST(Fit, GivesTheReasonForAMissingCrossover) {
  const std::vector<std::pair<Synthetic, std::string>> cases = {
      {{.offset = -1e-6}, "the best fit has no offset"},
      {{.offset = 1e-6}, "beyond the fitted degrees"},
      {{.offset = 1e-2}, "below the fitted degrees"},
      {{.amplitude = 0}, "no k*"},
      {{.offset = 1e-5, .bin_noise = 0.3, .seed = 1}, "within twice its error"}};
  for (const auto& [truth, reason] : cases) {
    const Table fit = FitOf(truth);
    EXPECT_THAT(First(fit, "k_star"), IsNan());
    EXPECT_GE(First(fit, "offset"), 0);
    EXPECT_THAT(Csv(fit), HasSubstr(reason));
  }
}

TEST(Fit, GivesNoAlphaWhereOneBinWouldDecideIt) {
  Table spectrum = {{"k", kInt64}, {"nodes", kInt64}, {"clustering", kFloat64}};
  spectrum.AddRow({20, 100, 0.3});
  for (const int k : {30, 40, 60, 80}) spectrum.AddRow({k, 100, 0.1 + k * 1e-5});
  const Table fit = ResultOf("fit", {spectrum}, FromDegree20());
  EXPECT_THAT(First(fit, "alpha"), IsNan());
  EXPECT_NEAR(First(fit, "offset"), 0.1, 0.002);
  EXPECT_THAT(Csv(fit), HasSubstr("do not bound alpha"));
}

TEST(Fit, LeavesOutSparseAndEmptyBinsAndStartsAtTwiceTheMeanDegree) {
  Table spectrum = {{"k", kInt64}, {"nodes", kInt64}, {"clustering", kFloat64}};
  spectrum.AddRow({3, 10'000, 0.9});
  for (const int k : {8, 16, 32, 64}) spectrum.AddRow({k, 20, 2.0 / k});
  spectrum.AddRow({100, 20, 0.0});
  spectrum.AddRow({200, 19, 0.5});
  const Table fit = ResultOf("fit", {spectrum});
  EXPECT_EQ(First(fit, "k_min"), 8);  // The mean degree is 3.77.
  EXPECT_EQ(First(fit, "bins"), 4);
  EXPECT_EQ(First(fit, "zero_bins"), 1);
  EXPECT_NEAR(First(fit, "amplitude"), 2, 1e-9);
  EXPECT_THAT([&] { ResultOf("fit", {spectrum}, {{"k_min", "9"}}); },
              FailsWith(Fault::kBadData, "too little data"));
}

TEST(Fit, NeverPoolsAcrossParametersTimesOrNetworks) {
  const Table fits = ResultOf("fit",
                              {Synthetic{.amplitude = 0.05, .p = 0.02}.Make(),
                               Synthetic{.amplitude = 0.04, .t = 2e6}.Make(), Synthetic{}.Make()},
                              FromDegree20());
  EXPECT_THAT(Numbers(fits, "k_star"), Pointwise(DoubleNear(1e-6), {300, 400, 500}));

  const Table one = Query(*Grown(20'000, 5, 0.2), "spectrum", {});
  const Table other = Query(*Grown(20'000, 5, 0.8), "spectrum", {});
  EXPECT_THAT(Numbers(ResultOf("fit", {one, other}), "amplitude"),
              ElementsAre(First(ResultOf("fit", {one}), "amplitude"),
                          First(ResultOf("fit", {other}), "amplitude")));
}

// How often each estimate lies within one error of the truth, and within two.
struct Coverage {
  void Count(const Table& result, const std::map<std::string, double>& truths) {
    for (const auto& [name, truth] : truths) {
      misses[name].push_back(std::abs(First(result, name) - truth) / First(result, name + "_se"));
    }
  }

  std::vector<double> Within(double errors) const {
    std::vector<double> shares;
    for (const auto& [name, all] : misses) {
      const double hits = std::ranges::count_if(all, [&](double miss) { return miss <= errors; });
      shares.push_back(hits / static_cast<double>(all.size()));
    }
    return shares;
  }

  std::map<std::string, std::vector<double>> misses;
};

Coverage CoverageOfFits(Synthetic truth, uint64_t trials) {
  Coverage coverage;
  for (truth.seed = 0; truth.seed < trials; ++truth.seed) {
    coverage.Count(FitOf(truth),
                   {{"amplitude", 0.03}, {"alpha", 1}, {"offset", 1e-4}, {"k_star", 300}});
  }
  return coverage;
}

// The bounds are three binomial deviations about Student's 67% and 94% for some 20 samples.
TEST(FitStatistics, BootstrapErrorsCoverTheTruthThoughBinsAreCorrelated) {
  const Coverage coverage = CoverageOfFits({.runs = 20, .bin_noise = 0.01, .run_noise = 0.03}, 400);
  EXPECT_THAT(coverage.Within(1), Each(IsBetween(0.60, 0.74)));
  EXPECT_THAT(coverage.Within(2), Each(IsBetween(0.905, 0.975)));
}

TEST(FitStatistics, JackknifeErrorsCoverTheTruthThoughBinsDifferInNoise) {
  const Coverage coverage = CoverageOfFits({.bin_noise = 0.01}, 400);
  EXPECT_THAT(coverage.Within(1), Each(IsBetween(0.60, 0.74)));
  EXPECT_THAT(coverage.Within(2), Each(IsBetween(0.905, 0.975)));
}

// Spectra whose k* is Eq. 9's at m = 5. They share their noise, as the sizes of a sweep do.
std::vector<Table> SpectraOfEq9(Synthetic common) {
  std::vector<Table> spectra;
  for (const double t : {1e6, 3e6}) {
    for (const double p : {0.004, 0.01}) {
      common.t = t;
      common.p = p;
      common.amplitude = 3.2 * p;
      common.offset = 0.5 * std::log(t) * std::log(t) / t;
      spectra.push_back(common.Make());
    }
  }
  return spectra;
}

TEST(Scaling, FindsTheExponentsAndCollapsesTheCurves) {
  const Table exponents = ResultOf("scaling", SpectraOfEq9({}), FromDegree20());
  const double bare = 1 - 2 * std::log(std::log(3e6) / std::log(1e6)) / std::log(3);
  EXPECT_THAT(Numbers(exponents, "gamma"), Pointwise(DoubleNear(1e-7), {bare, 1.0}));
  EXPECT_THAT(Numbers(exponents, "delta"), Each(DoubleNear(1, 1e-7)));
  EXPECT_NEAR(Numbers(exponents, "prefactor")[1], 6.4, 1e-5);

  const Table collapse = ResultOf("scaling", SpectraOfEq9({}), FromDegree20(), "collapse");
  std::vector<double> expected = Numbers(collapse, "k_over_k_star");
  for (double& x : expected) x = 1 / x + 1;
  EXPECT_EQ(expected.size(), 4 * 23);
  EXPECT_THAT(Numbers(collapse, "clustering_over_offset"), Pointwise(DoubleNear(1e-6), expected));
}

TEST(Scaling, GivesOnlyWhatTheSweepDetermines) {
  const std::vector<Table> all = SpectraOfEq9({});
  const auto scaling = [](const std::vector<Table>& some) {
    return ResultOf("scaling", some, FromDegree20());
  };
  EXPECT_THAT(Numbers(scaling({all[0], all[1]}), "gamma"), Each(IsNan()));
  EXPECT_THAT(Numbers(scaling({all[0], all[2]}), "delta"), Each(IsNan()));
  EXPECT_THAT([&] { scaling({all[0], all[3]}); }, FailsWith(Fault::kBadData, "vary together"));
  EXPECT_THAT([&] { scaling({all[0]}); }, FailsWith(Fault::kBadData, "too little data"));
}

TEST(ScalingStatistics, ErrorsCoverTheTruthThoughSizesShareTheirRuns) {
  Coverage coverage;
  const double bare = 1 - 2 * std::log(std::log(3e6) / std::log(1e6)) / std::log(3);
  for (uint64_t seed = 0; seed < 150; ++seed) {
    const std::vector<Table> spectra = SpectraOfEq9({.runs = 20, .bin_noise = 0.01, .seed = seed});
    coverage.Count(ResultOf("scaling", spectra, FromDegree20()), {{"gamma", bare}, {"delta", 1}});
  }
  EXPECT_THAT(coverage.Within(1), Each(IsBetween(0.555, 0.785)));
}

TEST(Average, WeighsNodesEquallyAndTakesErrorsAcrossRuns) {
  Table runs = {{"run", kInt64}, {"k", kInt64}, {"nodes", kInt64}, {"clustering", kFloat64}};
  runs.AddRow({0, 2, 1, 0.1});
  runs.AddRow({0, 6, 3, 0.5});
  runs.AddRow({1, 4, 4, 0.2});
  runs.AddRow({1, 10, 4, 0.7});
  const Table means = ResultOf("average", {runs}, {{"bins", "1"}});
  EXPECT_THAT(Numbers(means, "k"), ElementsAre(4.5, 10));
  EXPECT_THAT(Numbers(means, "clustering"), ElementsAre(DoubleEq(0.3), DoubleEq(0.7)));
  // The runs' means are 0.4 and 0.2, and one run alone says nothing about scatter.
  EXPECT_THAT(Numbers(means, "clustering_se"), ElementsAre(DoubleEq(0.1), IsNan()));
  EXPECT_THAT(Numbers(means, "probability"),
              ElementsAre(DoubleEq(8.0 / 12 / 8), DoubleEq(4.0 / 12 / 90)));
}

TEST(Average, NoticesARunGivenTwiceOrCutShort) {
  const Table runs = ResultOf("sweep", {}, {{"n", "300"}, {"runs", "2"}, {"seed", "7"}});
  EXPECT_THAT([&] { ResultOf("average", {runs, runs}); },
              FailsWith(Fault::kBadData,
                        "run 0 of seed 7 (model holme-kim, m 5, p 0, t 300) is "
                        "given twice, in a and in b"));
  std::vector<size_t> rows(runs.row_count() - 1);
  std::iota(rows.begin(), rows.end(), 0);
  RowCopier cut(runs);
  cut.Add(runs, rows);
  RowCopier doubled = cut;
  doubled.Add(runs);
  const Table twice = std::move(doubled).Finish();
  const Table short_of_a_row = std::move(cut).Finish();
  EXPECT_THAT([&] { ResultOf("fit", {twice}); }, FailsWith(Fault::kBadData, "given twice"));
  EXPECT_THAT([&] { ResultOf("fit", {short_of_a_row}); }, FailsWith(Fault::kBadData, "cut short"));
}

TEST(Theory, GivesThePapersNumbers) {
  const Table table = TheoryTable({{"n", "1e6"}, {"m", "5"}, {"p", "0.01,1"}, {"k", "100"}});
  EXPECT_THAT(Numbers(table, "eq1_clustering"), Each(DoubleNear(9.5e-5, 5e-7)));
  EXPECT_THAT(Numbers(table, "m_pa"), ElementsAre(DoubleNear(4.95, 1e-6), 1));
  EXPECT_THAT(Numbers(table, "eq7_amplitude"), ElementsAre(DoubleNear(0.04, 1e-6), 3.2));
  EXPECT_THAT(Numbers(table, "eq8_amplitude"), ElementsAre(DoubleNear(0.0404, 1e-5), 16));
  EXPECT_THAT(Numbers(table, "corrected_amplitude"), ElementsAre(DoubleEq(0.032), 3.2));
  EXPECT_NEAR(First(table, "eq9_k_star"), 335, 0.5);
  EXPECT_NEAR(First(table, "eq8_clustering"), 4.04e-4 + 9.54e-5, 1e-7);
  EXPECT_NEAR(First(table, "eq7_triangles"), 2 + 4.95 * 3.95 / 80 * 1.9087, 1e-4);
}

TEST(Theory, MTfIsThePapersSum) {
  for (const double m : {1, 2, 5, 30}) {
    for (const double p : {0.0, 0.3, 0.99, 1.0}) {
      double sum = m == 1 ? 0 : (m - 1) * std::pow(p, m - 1);
      for (int z = 1; z <= m - 2; ++z) sum += z * std::pow(p, z) * (1 - p);
      EXPECT_NEAR((Theory{m, p, 100}.MTf()), sum, 1e-12);
    }
  }
}

TEST(PaperStatistics, FitsAndTheFiniteKFormAgreeWithSimulation) {
  const Table runs = ResultOf(
      "sweep", {}, {{"n", "1e6"}, {"m", "5"}, {"p", "0.01,1"}, {"runs", "20"}, {"seed", "1"}});
  const Table fits = ResultOf("fit", {runs});
  EXPECT_THAT(First(fits, "amplitude"), IsBetween(0.025, 0.036));
  EXPECT_THAT(First(fits, "alpha"), IsBetween(0.94, 1.05));
  EXPECT_THAT(First(fits, "offset"), IsBetween(9e-5, 1.1e-4));
  EXPECT_THAT(Numbers(fits, "k_star"), ElementsAre(IsBetween(250, 400), IsNan()));
  EXPECT_THAT(Numbers(ResultOf("fit", {runs}, {{"alpha", "1"}}), "amplitude")[1],
              IsBetween(5, 5.5));

  const Table means = ResultOf("average", {runs}, {{"bins", "1000"}});
  const std::vector<double> triangles = Numbers(means, "triangles_per_node");
  const std::vector<double> errors = Numbers(means, "triangles_per_node_se");
  const std::vector<double> degrees = Numbers(means, "k");
  for (int k = 5; k <= 20; ++k) {
    const size_t row = std::ranges::find(degrees, k) - degrees.begin();
    EXPECT_NEAR((Theory{5, 0.01, 1e6}.FiniteKTriangles(k)), triangles.at(row),
                0.03 * triangles[row] + 2 * errors[row]);
  }
}

// Each node's counts, from the marks that the rule itself puts on its picks.
std::vector<MechanismCounts> MechanismsWhileGrowing(AppendGrowth& growth, uint32_t m, double p,
                                                    NodeId nodes) {
  std::vector<MechanismCounts> counts(nodes);
  NaiveGraph<NodeId> graph;
  for (NodeId starter = 0; starter < m; ++starter) graph.Add(m, starter);
  for (NodeId node = m + 1; node < nodes; ++node) {
    growth.GrowTo(node);
    const AppendStore& store = growth.store();
    std::vector<NodeId> targets(m);
    std::vector<uint32_t> marks(m);
    std::vector<uint32_t> swaps(m);
    const auto pick = store.in_lists() == InLists::kChained ? PickInStore<ChainedLists, kAnyM>
                                                            : PickInStore<IndexedLists, kAnyM>;
    pick(store, store.records(), {RandomSource(1, 0), node}, Coin(p),
         {targets.data(), marks.data()}, swaps.data());
    for (uint32_t late = 0, anchor = 0; late < m; ++late) {
      if (marks[late] == 1) anchor = late;
      for (uint32_t early = 0; early < late; ++early) {
        if (!graph.Has(targets[early], targets[late])) continue;
        const Mechanism other = marks[early] + marks[late] == 2 ? kPreferential : kSecondary;
        ++counts[node][kBirth];
        ++counts[targets[early]][early == anchor ? kAnchor : other];
        ++counts[targets[late]][early == anchor ? kTriadPick : other];
      }
    }
    for (const NodeId target : targets) graph.Add(node, target);
  }
  growth.GrowTo(nodes);
  return counts;
}

void ExpectTotalsOfTheSummary(const AppendGrowth& growth) {
  const Table binned = Query(growth, "mechanisms", {{"bins", "3"}});
  const Table summary = Query(growth, "summary", {});
  EXPECT_EQ(Total(binned, "birth"), First(summary, "triangles"));
  EXPECT_EQ(Total(binned, "mechanism_i"), First(summary, "direct"));
  EXPECT_EQ(Total(binned, "mechanism_ii"), First(summary, "direct"));
  EXPECT_EQ(Total(binned, "mechanism_iii"), 2 * First(summary, "pa_pa"));
  EXPECT_EQ(Total(binned, "secondary"), 2 * First(summary, "secondary"));
}

TEST(Mechanisms, AgreeWithTheRuleTheSummaryAndEachNode) {
  for (const auto& [m, p] :
       {std::pair(1, 1.0), {2, 0.5}, {5, 0.0}, {5, 0.7}, {5, 1.0}, {12, 0.9}}) {
    AppendGrowth growth(GrowthOptions(m, p, 1));
    std::map<uint32_t, MechanismCounts> by_degree;
    for (NodeId node = 0; const auto& counts : MechanismsWhileGrowing(growth, m, p, 600)) {
      const auto [degree, triangles] = growth.network().Counts(node++);
      ASSERT_EQ(std::accumulate(counts.begin(), counts.end(), uint64_t{0}), triangles);
      std::ranges::transform(by_degree[degree], counts, by_degree[degree].begin(), std::plus());
    }
    const Table table = Query(growth, "mechanisms", {});
    for (size_t index = 0; const absl::string_view name : kMechanismNames) {
      std::vector<double> expected;
      expected.reserve(by_degree.size());
      for (const auto& [degree, counts] : by_degree) expected.push_back(counts[index]);
      EXPECT_EQ(Numbers(table, std::string(name)), expected) << name << " at m = " << m;
      ++index;
    }
    ExpectTotalsOfTheSummary(growth);
  }
}

TEST(Mechanisms, FollowChangesOfTheRuleButNotOtherDraws) {
  const auto growth = Grown(300, 5, 0.1);
  growth->Configure({{"p", "0.8"}, {"seed", "5"}});
  growth->GrowTo(900);
  ExpectTotalsOfTheSummary(*growth);
  const_cast<Epoch&>(growth->history().front()).draws_version = kDrawsVersion + 1;
  EXPECT_THAT([&] { Query(*growth, "mechanisms", {}); },
              FailsWith(Fault::kIncompatible, "of the random draws"));
}

TEST(NeighborDegrees, OfAStarAndOfNoEdges) {
  EXPECT_THAT(Numbers(Query(*Grown(5, 4, 0), "knn", {}), "knn"), ElementsAre(4, 1));
  const Table star = Query(*Grown(5, 4, 0), "assortativity", {});
  EXPECT_EQ(First(star, "assortativity"), -1);
  EXPECT_EQ(First(star, "neighbor_degree"), 2.5);
  EXPECT_EQ(First(star, "mean_knn"), 17.0 / 5);
  EXPECT_THAT(Csv(Query(*Grown(4, 4, 0), "knn", {})), testing::EndsWith("\n4,0,4,\n"));
  EXPECT_THAT(Csv(Query(*Grown(2, 1, 0), "assortativity", {})), testing::EndsWith("\n2,,1,1\n"));
}

TEST(StudyQueries, CanBeCancelledAndMakeNoPassForColumnsAlone) {
  const auto growth = Grown(1000, 3, 0.5);
  for (const char* name : {"mechanisms", "knn", "assortativity"}) {
    growth->cancellation().Request();
    EXPECT_EQ(Query(*growth, name, {{"count", "0"}}).row_count(), 0);
    EXPECT_THAT([&] { Query(*growth, name, {}); }, FailsWith(Fault::kCancelled, "cancelled"));
    EXPECT_THAT([&] { Query(*growth, name, {{"count", "0"}, {"bins", "0"}}); },
                FailsWith(Fault::kInvalidArgument, "bins"));
  }
}

}  // namespace
}  // namespace triadic
