#include <random>

#include "graph/recount.h"
#include "support/growths.h"
#include "support/helpers.h"
#include "support/naive_graph.h"

namespace triadic {
namespace {

void ExpectEqual(const Network& network, const NaiveGraph<NodeId>& naive) {
  ASSERT_EQ(network.node_count(), naive.neighbors.size());
  for (const auto& [node, around] : naive.neighbors) {
    ASSERT_EQ(network.Counts(node), naive.Counts(node)) << "node " << node;
  }
  ASSERT_EQ(network.spectrum().Rows(), naive.Rows());
}

TEST(GrowthCounts, EqualANaiveRecountAfterEveryNode) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const uint32_t m = 1 + trial % 19;
    const double p =
        std::array{0.0, 0.03, 1.0, static_cast<double>(random() % 100) / 100}[trial % 4];
    SCOPED_TRACE(absl::StrCat("m ", m, " p ", p));
    AppendGrowth growth(GrowthOptions(m, p, random()));
    NaiveGraph<NodeId> naive;
    for (NodeId node = 0; node < m; ++node) naive.neighbors[node];
    for (uint64_t n = m + 1; n < 40; ++n) {
      growth.GrowTo(n);
      for (const Edge edge : AllEdges(growth.network())) naive.Add(edge.source, edge.target);
      ASSERT_NO_FATAL_FAILURE(ExpectEqual(growth.network(), naive));
    }
  }
}

TEST(GrowthCounts, PassTheRecountAtSize) {
  for (const auto& [n, m] :
       {std::pair(60'000, 1), {40'000, 3}, {40'000, 5}, {9000, 20}, {700, 130}}) {
    for (const double p : {0.0, 0.01, 0.5, 1.0}) {
      const auto growth = Grown(n, m, p);
      EXPECT_EQ(growth->network().edge_count(), m * (n - m));
      EXPECT_NO_THROW(VerifyByRecount(growth->network(), {})) << m << " " << p;
    }
  }
}

TEST(GrowthCounts, AThousandLinksPerNodeWork) {
  for (const double p : {0.0, 0.7}) {
    EXPECT_NO_THROW(VerifyByRecount(Grown(1030, 1000, p)->network(), {}));
  }
}

TEST(GrowthCounts, NeighborsAreOwnLinksThenYoungerNodesInBothLayouts) {
  for (const double p : {0.0, 0.9}) {
    const auto growth = Grown(600, 4, p);
    std::vector<std::vector<WideId>> expected(600);
    for (const Edge edge : AllEdges(growth->network())) {
      expected[edge.source].push_back(edge.target);
      expected[edge.target].push_back(edge.source);
    }
    for (NodeId node = 0; node < 600; ++node) {
      ASSERT_EQ(growth->network().Neighbors(node), expected[node]);
      for (uint32_t rank = 0; rank < expected[node].size(); ++rank) {
        ASSERT_EQ(growth->network().Neighbor(node, rank), expected[node][rank]);
      }
    }
  }
}

TEST(GrowthCounts, TwoLinksAndCertainTriadsGiveOneTrianglePerNode) {
  const auto growth = Grown(5000, 2, 1);
  EXPECT_THAT(growth->counters(), testing::ElementsAre(4997, 0, 0, 4997, 4997));
}

// A store with m = 2, told by hand what each node closes.
struct ByHand {
  ByHand() {
    store.Reserve(10);
    Attach({0, 1}, {0, 0});
  }
  void Attach(std::array<NodeId, 2> targets, std::array<uint32_t, 2> gains) {
    store.Attach<ChainedLists>(store.records(), targets.data(), gains.data(), gains[0]);
  }
  MemoryBudget budget;
  AppendStore store{2, InLists::kChained, budget};
};

TEST(Recount, FindsWrongCountsLoopsAndRepeats) {
  const auto verify_after = [](std::array<NodeId, 2> targets, std::array<uint32_t, 2> gains) {
    return [=] {
      ByHand built;
      built.Attach(targets, gains);
      VerifyByRecount(built.store, {});
    };
  };
  EXPECT_NO_THROW(verify_after({1, 2}, {1, 1})());
  EXPECT_THAT(verify_after({1, 2}, {0, 0}), FailsWith(Fault::kBadData, "recount found 2 and 1"));
  EXPECT_THAT(verify_after({1, 1}, {0, 0}), FailsWith(Fault::kBadData, "repeated edge"));
  EXPECT_THAT(verify_after({1, 3}, {0, 0}), FailsWith(Fault::kBadData, "loop"));
}

TEST(Boundaries, ATriangleCountThatWouldWrapIsRefusedAndNothingChanges) {
  ByHand built;
  built.store.records()[2].triangles() = UINT32_MAX;
  const auto rows = built.store.spectrum().Rows();
  EXPECT_THAT([&] { built.Attach({1, 2}, {1, 1}); }, FailsWith(Fault::kOverflow, "2^32 - 1"));
  EXPECT_EQ(built.store.node_count(), 3);
  EXPECT_EQ(built.store.Counts(1), (NodeCounts{1, 0}));
  EXPECT_EQ(built.store.spectrum().Rows(), rows);
}

TEST(Boundaries, EdgeArithmeticHoldsForTheLastNode) {
  constexpr uint64_t kLastNode = 4'294'967'294;
  static_assert(kMaxNodes == kLastNode + 1);
  EXPECT_EQ(EdgesAt(kMaxNodes, 1000), 4'294'966'295'000);
  const LinkAddress last = AddressOfEdge(4'294'966'294'999, 1000);
  EXPECT_EQ(last.source, kLastNode);
  EXPECT_EQ(last.slot, 999);
  EXPECT_EQ(Records<5>(nullptr, 5).Offset(kLastNode), 34'359'738'352);
  EXPECT_DOUBLE_EQ(Clustering(kLastNode, kLastNode / 2 * (kLastNode - 1)), 1);
  EXPECT_GT(AppendStore::EstimateBytes(5, InLists::kChained, kMaxNodes), 52 * kMaxNodes);
}

TEST(Boundaries, EdgeEndsCoverTheLargestNetworkEvenly) {
  constexpr int kDraws = 160'000;
  std::array<int, 16> sources{};
  std::array<int, 10> ends{};
  const RandomSource source(1, 0);
  for (int attempt = 0; attempt < kDraws; ++attempt) {
    const EdgeEnd end = HolmeKimDraws(source, kMaxNodes - 1).End(0, attempt, kMaxNodes - 1, 5);
    ++sources.at(end.link.source >> 28);
    ++ends.at(2 * end.link.slot + (end.at_target ? 1 : 0));
  }
  for (const int count : sources) EXPECT_NEAR(count, kDraws / 16.0, 500);
  for (const int count : ends) EXPECT_NEAR(count, kDraws / 10.0, 600);
}

TEST(Boundaries, ListBlocksLastForTheLargestNetwork) {
  for (const uint32_t m : {3, 5, 7, 10, 21, 42, 85, 1000}) {
    const uint64_t pair_bytes = 2 * sizeof(NodeId) * IndexedLists::Unit(m);
    EXPECT_LT(IndexedLists::EstimateBytes(m, kMaxNodes) / pair_bytes, UINT32_MAX) << m;
  }
}

TEST(Boundaries, SquaresNeed128Bits) {
  MemoryBudget budget;
  Spectrum spectrum(budget);
  spectrum.Reserve(1'000'000);
  for (int node = 0; node < 3; ++node) spectrum.Add(1'000'000, uint64_t{1} << 38);
  spectrum.Remove(1'000'000, uint64_t{1} << 38);
  EXPECT_EQ(spectrum.Rows(),
            (std::vector<DegreeRow>{{1'000'000, 2, uint64_t{1} << 39, Uint128{1} << 77}}));
}

}  // namespace
}  // namespace triadic
