// The models on the general store, against closed forms and a recount.
#include <map>
#include <random>
#include <set>

#include "engine/fingerprint.h"
#include "engine/stream.h"
#include "graph/recount.h"
#include "snapshot/opening.h"
#include "support/forgery.h"
#include "support/growths.h"
#include "support/helpers.h"
#include "support/naive_graph.h"

namespace triadic {
namespace {

using testing::ElementsAre;
using Pairs = std::vector<std::pair<int64_t, int64_t>>;

std::unique_ptr<Growth> GrownBy(const Options& options, uint64_t size,
                                const Engine* initial = nullptr) {
  auto growth = MakeGrowth(options.Over({{"seed", "1"}}), initial);
  growth->GrowTo(size);
  return growth;
}

std::unique_ptr<Stream> StreamOf(const Pairs& edges) {
  auto stream = std::make_unique<Stream>(Options());
  for (const auto& [a, b] : edges) stream->Apply(std::array{Event{Label(a), Label(b)}});
  return stream;
}

double Summary(const Engine& engine, const char* column) {
  return Numbers(Query(engine, "summary", {}), column).front();
}

NaiveGraph<NodeId> NaiveCopy(const Network& network) {
  NaiveGraph<NodeId> graph;
  for (NodeId node = 0; node < network.node_count(); ++node) graph.neighbors[node];
  for (const auto [source, target] : AllEdges(network)) graph.Add(source, target);
  return graph;
}

void ExpectExact(const Network& network) {
  const NaiveGraph<NodeId> graph = NaiveCopy(network);
  ASSERT_EQ(network.spectrum().Rows(), graph.Rows());
  for (const auto& [node, around] : graph.neighbors) {
    const std::vector<WideId> listed = network.Neighbors(node);
    ASSERT_EQ(std::set<NodeId>(listed.begin(), listed.end()), around);
    ASSERT_EQ(network.Counts(node), graph.Counts(node));
  }
}

struct Case {
  Options options;
  bool is_given = false;
};

std::vector<Case> EveryModel() {
  return {
      {{{"model", "dgm"}}},
      {{{"model", "dgm"}}, true},
      {{{"model", "ravasz-barabasi"}}},
      {{{"model", "klemm-eguiluz"}, {"m", "4"}, {"mu", "0.3"}}},
      {{{"model", "klemm-eguiluz"}, {"m", "1"}, {"mu", "1"}}},
      {{{"model", "klemm-eguiluz"}, {"m", "3"}, {"mu", "0.5"}}, true},
      {{{"model", "watts-strogatz"}, {"n", "400"}, {"m", "3"}, {"p", "0.4"}}},
      {{{"model", "watts-strogatz"}, {"n", "400"}, {"m", "20"}, {"p", "1"}}},
      {{{"model", "rewire"}}, true},
      {{{"p", "0.7"}}, true},
      {{{"p", "0.5"}, {"quenched", "uniform"}}},
      {{{"p", "0.2"}, {"beta", "0.7"}, {"start", "clique"}, {"m0", "40"}}},
      {{{"p", "0.6"}, {"a", "-4.5"}}},
      {{{"p", "1"}, {"a", "3"}, {"start", "isolated"}, {"m0", "9"}}},
      {{{"p", "0.9"}, {"deletion", "5"}}},
      {{{"p", "0.9"}, {"deletion", "2.3"}, {"a", "-2"}, {"beta", "-1"}, {"quenched", "binary"}}}};
}

// Hubs long enough to be hashed, under labels that are not positions.
std::unique_ptr<Stream> Given() {
  Pairs edges;
  for (const auto [source, target] : AllEdges(Grown(90, 12, 0.8)->network())) {
    edges.emplace_back(7 * source, 7 * target);
  }
  return StreamOf(edges);
}

TEST(Models, StayExactAndIgnoreStepsAndSnapshots) {
  std::mt19937_64 random(1);
  const auto given = Given();
  for (const auto& [model, is_given] : EveryModel()) {
    const Options options = model.Over({{"seed", "3"}, {"every", "37"}, {"follow", "14"}});
    const Engine* initial = is_given ? given.get() : nullptr;
    std::unique_ptr<Engine> engine = MakeGrowth(options, initial);
    SCOPED_TRACE(Csv(Query(*engine, "parameters", {})));
    for (uint64_t size = 0; size < 400;) {
      auto& growth = dynamic_cast<Growth&>(*engine);
      growth.GrowTo(size = std::min<uint64_t>(400, growth.reached() + random() % 120));
      ExpectExact(growth.network());
      engine = random() % 2 == 0 ? Loaded(Saved(growth)) : Clone(growth);
    }
    EXPECT_EQ(Saved(*engine), Saved(*GrownBy(options, 400, initial)));
  }
}

TEST(Models, LargeOnesMatchTheRecountAndOnlyRandomOnesFollowTheSeed) {
  const auto given = Grown(3000, 5, 0.5);
  for (auto [options, is_given] : EveryModel()) {
    if (options.Has("n")) options.Set("n", "8000");
    const auto growth = GrownBy(options, 8000, is_given ? given.get() : nullptr);
    VerifyByRecount(growth->network(), {});
    options.Set("run", "1");
    const auto other = GrownBy(options, 8000, is_given ? given.get() : nullptr);
    const bool is_empty = growth->network().edge_count() < 10;
    EXPECT_EQ(Fingerprint(*growth) != Fingerprint(*other) || is_empty,
              growth->rule().model().Takes("seed"));
  }
}

// A second thread faults in the pages of arrays from 8 MB up, so a growth first aims that high, and
// is given time for only one batch of steps.
TEST(Models, IgnoreTheNumberOfThreads) {
  const auto given = Grown(3000, 5, 0.5);
  for (const auto& [model, is_given] : EveryModel()) {
    Options options = model.Over({{"seed", "1"}, {"every", "1000"}});
    SCOPED_TRACE(options.Text("model"));
    const bool is_sized = options.Has("n");
    const Engine* initial = is_given ? given.get() : nullptr;
    const auto grown = [&](int threads) {
      options.Set("threads", absl::StrCat(threads));
      const auto growth = MakeGrowth(options, initial);
      if (!is_sized) growth->GrowTo(1'000'000, 0);
      growth->GrowTo(is_sized ? growth->end() : growth->reached() + 2000);
      return Saved(*growth);
    };
    const std::string expected = grown(1);
    for (const int threads : {2, 3, 8, 64}) EXPECT_TRUE(grown(threads) == expected) << threads;
  }
}

TEST(Models, RefusedMemoryLeavesAWholeStep) {
  const auto given = Given();
  for (const auto& [options, is_given] : EveryModel()) {
    const Engine* initial = is_given ? given.get() : nullptr;
    const auto growth = MakeGrowth(options.Over({{"seed", "1"}}), initial);
    for (uint64_t spare = 0; growth->reached() < 400;) {
      growth->Configure({{"memory_limit", absl::StrCat(growth->budget().used() + spare)}});
      try {
        growth->GrowTo(growth->reached() + 1);
        spare = 0;
      } catch (const Error& error) {
        ASSERT_EQ(error.fault(), Fault::kOutOfMemory);
        VerifyByRecount(growth->network(), {});
        spare = 2 * spare + 64;
      }
    }
    EXPECT_EQ(Saved(*growth), Saved(*GrownBy(options, 400, initial)));
  }
}

TEST(Dgm, HasClusteringTwoOverKAtEverySize) {
  const auto growth = GrownBy({{"model", "dgm"}}, 2);
  for (uint64_t nodes = 3; nodes <= 1095; ++nodes) {
    growth->GrowTo(nodes);
    for (const DegreeRow& row : growth->network().spectrum().Rows()) {
      ASSERT_EQ(row.triangles, uint64_t{row.nodes} * (row.degree - 1));
    }
  }
  EXPECT_EQ(growth->network().edge_count(), 2187);
  EXPECT_THAT(Numbers(Query(*growth, "spectrum", {}), "k"), ElementsAre(2, 4, 8, 16, 32, 64, 128));

  const Table binned = Query(*GrownBy({{"model", "dgm"}}, 15), "spectrum", {{"bins", "2"}});
  EXPECT_THAT(Numbers(binned, "nodes"), ElementsAre(9, 6));
  EXPECT_THAT(Numbers(binned, "k"), ElementsAre(2, 6));
  EXPECT_THAT(Numbers(binned, "clustering"), ElementsAre(1, 0.375));
}

TEST(RavaszBarabasi, EqualsTheConstructionByCopies) {
  std::vector<Edge> edges;
  for (NodeId late = 1; late < 5; ++late) {
    for (NodeId early = 0; early < late; ++early) edges.push_back({late, early});
  }
  std::vector<NodeId> outer = {1, 2, 3, 4};
  for (NodeId size = 5; size < 3125; size *= 5) {
    const std::vector<Edge> whole = edges;
    const std::vector<NodeId> outer_before = std::exchange(outer, {});
    for (NodeId shift = size; shift < 5 * size; shift += size) {
      for (const auto [source, target] : whole) edges.push_back({source + shift, target + shift});
      for (const NodeId node : outer_before) edges.push_back({outer.emplace_back(node + shift), 0});
    }
  }
  const auto growth = GrownBy({{"model", "ravasz-barabasi"}}, 125);
  EXPECT_EQ(std::pair(Summary(*growth, "edges"), Summary(*growth, "triangles")),
            std::pair(394., 466.));
  growth->GrowTo(3125);
  EXPECT_EQ(Summary(*growth, "triangles"), 15106);
  const std::vector<Edge> grown = AllEdges(growth->network());
  EXPECT_EQ(grown.size(), 12154);
  EXPECT_EQ(std::set(grown.begin(), grown.end()), std::set(edges.begin(), edges.end()));
}

TEST(KlemmEguiluz, HasTheExactTrianglesAtMuZero) {
  for (const uint64_t m : {1, 2, 5, 40}) {
    const auto growth = GrownBy({{"model", "klemm-eguiluz"}, {"m", absl::StrCat(m)}}, 2000);
    for (NodeId node = 0; node < 2000; ++node) {
      const auto [degree, triangles] = growth->network().Counts(node);
      ASSERT_EQ(2 * triangles, (m - 1) * (2 * degree - m));
    }
  }
}

TEST(WattsStrogatz, ShortRingsAreExactAndFullOnesStay) {
  for (uint64_t n = 9; n <= 15; ++n) {
    const auto ring = MakeGrowth({{"model", "watts-strogatz"},
                                  {"m", "4"},
                                  {"p", "1"},
                                  {"n", absl::StrCat(n)},
                                  {"seed", "1"}});
    ExpectExact(ring->network());
    ring->GrowTo(n);
    ExpectExact(ring->network());
    EXPECT_EQ(Summary(*ring, "t"), 4 * n);
    EXPECT_EQ(Summary(*ring, "rewired") == 0, n == 9);
  }
}

TEST(WattsStrogatz, TakesItsSizeOnceAndFollowsTheClosedForm) {
  for (const double p : {0.0, 0.1, 0.5}) {
    const auto ring = GrownBy({{"model", "watts-strogatz"}, {"p", FormatReal(p)}}, 20'000);
    EXPECT_NEAR(Summary(*ring, "mean_clustering"), 12 * std::pow(1 - p, 3) / 18, 0.01);
    EXPECT_NEAR(Summary(*ring, "rewired"), p * 100'000, 4 * std::sqrt(1e5 * p * (1 - p)));
    EXPECT_THAT([&] { ring->GrowTo(20'001); }, FailsWith(Fault::kInvalidArgument, "was set"));
  }
  const auto unsized = MakeGrowth({{"model", "watts-strogatz"}});
  EXPECT_THAT([&] { unsized->GrowTo(10); }, FailsWith(Fault::kInvalidArgument, "from 11"));
  dynamic_cast<Growth&>(*Clone(*unsized)).GrowTo(11);
}

TEST(Rewiring, KeepsEachNodesDegreeAndLabel) {
  const auto given = Given();
  const auto rewired = GrownBy({{"model", "rewire"}}, 5000, given.get());
  EXPECT_EQ(rewired->end(), 10 * given->network().edge_count());
  EXPECT_LT(Summary(*rewired, "triangles"), Summary(*given, "triangles"));
  for (const char* column : {"node", "degree"}) {
    EXPECT_EQ(Numbers(Query(*rewired, "nodes", {}), column),
              Numbers(Query(*given, "nodes", {}), column));
  }
}

// Six nodes of degree 2 make 60 hexagons and 10 pairs of triangles.
TEST(Rewiring, VisitsAllGraphsEqually) {
  const auto hexagon = StreamOf({{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {5, 0}});
  const auto chain = GrownBy({{"model", "rewire"}}, 0, hexagon.get());
  std::map<uint64_t, double> visits;
  for (int sample = 0; sample < 7000; ++sample) {
    chain->GrowTo(chain->reached() + 60);
    ++visits[Fingerprint(*chain)];
  }
  double chi_square = 0;
  for (const auto& [graph, count] : visits) chi_square += (count - 100) * (count - 100) / 100;
  EXPECT_EQ(visits.size(), 70);
  EXPECT_LT(chi_square, 69 + 4 * std::sqrt(2 * 69));
}

TEST(Starts, NewLabelsAvoidTheGivenOnes) {
  const auto first_new = [](const Pairs& edges) {
    const auto given = StreamOf(edges);
    const NodeId next = given->network().node_count();
    const auto growth = GrownBy({{"m", "2"}}, next + 50, given.get());
    for (NodeId node = 0; node < next + 50; ++node) {
      EXPECT_EQ(growth->Find(growth->LabelOf(node)), node);
    }
    return Loaded(Saved(*growth))->NumberOf(next);
  };
  EXPECT_EQ(first_new({{1, 0}, {1, 2}}), 3);
  EXPECT_EQ(first_new({{1, 2}, {2, 900}}), 901);
  EXPECT_EQ(first_new({{-1, -2}}), 2);
  EXPECT_EQ(first_new({{0, 20}, {20, INT64_MAX}}), 21);
}

TEST(Starts, NodesWithoutWeightAreTakenOnlyWhenNoOthersAreLeft) {
  const auto given = StreamOf({{0, 1}, {2, 2}, {3, 3}, {4, 4}, {5, 5}});
  const auto growth = GrownBy({{"m", "3"}}, 300, given.get());
  EXPECT_EQ(growth->network().edge_count(), 1 + 3 * 294);
  EXPECT_EQ(growth->network().spectrum().Rows().front(), (DegreeRow{0, 3}));
  EXPECT_GT(GrownBy({{"m", "3"}, {"a", "2"}}, 3000, given.get())->network().Counts(5).degree, 0);
  EXPECT_EQ(GrownBy({{"m", "3"}, {"a", "-2.999999999"}}, 50, given.get())->network().edge_count(),
            1 + 3 * 44);
  EXPECT_THAT([&] { GrownBy({{"m", "7"}}, 10, given.get()); },
              FailsWith(Fault::kInvalidArgument, "at least m = 7"));
}

TEST(Variations, DeleteAtTheSetRateAndKeepEachNodesOwnP) {
  const auto thinned = GrownBy({{"deletion", "1.5"}}, 1006);
  EXPECT_EQ(Summary(*thinned, "deleted"), 1500);
  EXPECT_EQ(Summary(*thinned, "edges"), 5 + 3500);

  // Nodes born with p = 1 go on closing triangles under a rule of p = 0, and later ones never do.
  const auto growth = GrownBy({{"m", "2"}, {"p", "1"}, {"quenched", "binary"}}, 100);
  growth->Configure({{"p", "0"}, {"seed", "2"}});
  const auto resumed = Loaded(Saved(*growth));
  dynamic_cast<Growth&>(*resumed).GrowTo(400);
  const std::vector<Edge> edges = AllEdges(resumed->network());
  double old_anchors = 0;
  for (size_t first = 2; first < edges.size(); first += 2) {
    old_anchors += edges[first].target < 100 ? 1 : 0;
  }
  EXPECT_EQ(Summary(*resumed, "triad_picks"), old_anchors);
  EXPECT_THAT([&] { growth->Configure({{"quenched", "no"}}); },
              FailsWith(Fault::kInvalidArgument, "quenched must be binary as before"));
}

}  // namespace
}  // namespace triadic
