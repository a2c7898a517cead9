#include <functional>
#include <numeric>
#include <random>

#include "engine/fingerprint.h"
#include "models/holme_kim/stored_view.h"
#include "query/queries.h"
#include "snapshot/snapshot.h"
#include "support/forgery.h"
#include "support/growths.h"
#include "support/helpers.h"

namespace triadic {
namespace {

struct Case {
  uint64_t n;
  uint32_t m;
  double p;
  uint64_t fingerprint;  // With seed 1.
};

// A change to any of these is a change to kDrawsVersion.
constexpr auto kCases = std::to_array<Case>({
    {200'000, 1, 1, 0x11f355d260adf645},
    {100'000, 2, 0.5, 0x0b9734622ac2e10d},
    {70'000, 3, 0.3, 0x1e6655e06f18ffaf},
    {60'000, 4, 0.05, 0x8260f06491917019},
    {50'000, 5, 0, 0x9bde927ba76dc427},
    {50'000, 5, 0.01, 0x093fddc3358085e6},
    {50'000, 5, 1, 0xfd299da2f96b5b88},
    {25'000, 10, 0.02, 0x2f591c2bbb81fab3},
    {20'000, 10, 0.7, 0xc8e7150ec09fa63f},
    {4000, 70, 0.01, 0x02190d4ccf1e8c56},
});

// Repeats a check until the second thread of its growth has done some of the work, which a busy
// machine may keep it from doing. `check` returns the blocks that it did.
void CheckWithTwoThreads(const std::function<uint64_t()>& check) {
  for (int attempt = 0; attempt < 200; ++attempt) {
    if (check() > 0 || testing::Test::HasFailure()) return;
    if (Resources(Options()).threads < 2) GTEST_SKIP() << "there is no second core";
  }
  FAIL() << "the second thread never took part";
}

class Determinism : public testing::TestWithParam<Case> {
 protected:
  static Options options() { return GrowthOptions(GetParam().m, GetParam().p, 1); }
};
INSTANTIATE_TEST_SUITE_P(Golden, Determinism, testing::ValuesIn(kCases), [](const auto& info) {
  return absl::StrCat("m", info.param.m, "_percent", std::lround(100 * info.param.p));
});

TEST_P(Determinism, OnEveryVectorLevelAndThreadCount) {
  const auto [n, m, p, fingerprint] = GetParam();
  for (const Vectors vectors : {Vectors::kPortable, Vectors::kWidest}) {
    AppendGrowth alone(options().Over({{"threads", "1"}}), vectors);
    alone.GrowTo(n);
    EXPECT_EQ(Fingerprint(alone), fingerprint);
    // The smaller cases are not worth a thread until they grow on.
    alone.GrowTo(2 * n);
    EXPECT_EQ(alone.model().helped_blocks(), 0);
    CheckWithTwoThreads([&] {
      AppendGrowth growth(options(), vectors);
      growth.GrowTo(GetParam().n);
      EXPECT_EQ(Fingerprint(growth), GetParam().fingerprint);
      growth.GrowTo(alone.reached());
      EXPECT_EQ(Fingerprint(growth), Fingerprint(alone));
      return growth.model().helped_blocks();
    });
  }
}

// A copy and a change of p each build the in-lists anew, which is also done on threads.
TEST_P(Determinism, OnAnyNumberOfThreads) {
  const auto grown = [](int threads) {
    AppendGrowth growth(options().Over({{"threads", absl::StrCat(threads)}, {"every", "7777"}}));
    growth.GrowTo(GetParam().n);
    EXPECT_EQ(Fingerprint(growth), GetParam().fingerprint) << threads;
    growth.GrowTo(2 * GetParam().n);
    const std::unique_ptr<Engine> copy = Clone(growth);
    copy->Configure({{"p", "0.9"}});
    dynamic_cast<Growth&>(*copy).GrowTo(growth.reached() + 1000);
    return Saved(*copy);
  };
  const std::string expected = grown(1);
  for (const int threads : {2, 3, 8, 64}) EXPECT_TRUE(grown(threads) == expected) << threads;
}

TEST_P(Determinism, WhateverTheBatchesAndQueries) {
  std::mt19937_64 random(2);
  AppendGrowth growth(options());
  for (uint64_t n = GetParam().m; n < GetParam().n;) {
    n = std::min(GetParam().n, n + random() % (uint64_t{2} << random() % 15));
    growth.GrowTo(n);
    Query(growth, "spectrum", {});
  }
  EXPECT_EQ(Fingerprint(growth), GetParam().fingerprint);
  EXPECT_EQ(growth.CurrentReport(),
            Grown(GetParam().n, GetParam().m, GetParam().p)->CurrentReport());
}

TEST_P(Determinism, WhenEitherThreadReportsOrRunsOutOfTime) {
  const Options tracked = options().Over({{"every", "777"}});
  AppendGrowth alone(tracked.Over({{"threads", "1"}}));
  alone.GrowTo(2 * GetParam().n);
  double seconds = 0.003;
  CheckWithTwoThreads([&] {
    AppendGrowth in_turns(tracked);
    while (in_turns.reached() < alone.reached()) in_turns.GrowTo(alone.reached(), seconds);
    seconds *= 2;  // On a slow machine the thread may need longer to start.
    EXPECT_EQ(Fingerprint(in_turns), Fingerprint(alone));
    EXPECT_TRUE(std::ranges::equal(in_turns.timeline().reports(), alone.timeline().reports()));
    return in_turns.model().helped_blocks();
  });
}

// Only a growth that aims this high has its threads take turns at small m and p.
TEST_P(Determinism, OnTheWayToALargeSize) {
  CheckWithTwoThreads([] {
    AppendGrowth growth(options());
    while (growth.reached() < GetParam().n) growth.GrowTo(15'000'000 / GetParam().m + 1, 0.02);
    AppendGrowth alone(options().Over({{"threads", "1"}}));
    alone.GrowTo(growth.reached());
    EXPECT_EQ(Fingerprint(growth), Fingerprint(alone));
    EXPECT_EQ(growth.CurrentReport(), alone.CurrentReport());
    return growth.model().helped_blocks();
  });
}

// The bare rule, without guesses or threads, and with each triangle classed by its definition.
TEST_P(Determinism, LookAheadChangesNothing) {
  const auto [n, m, p, fingerprint] = GetParam();
  MemoryBudget budget;
  AppendStore store(m, InLists::kIndexed, budget);
  store.Reserve(n);
  std::vector<NodeId> targets(m);
  std::vector<uint32_t> preferential(m);
  std::vector<uint32_t> swaps(m);
  const std::vector<uint32_t> no_gains(m);
  std::iota(targets.begin(), targets.end(), 0);
  store.Attach<IndexedLists>(store.records(), targets.data(), no_gains.data(), 0);

  std::vector<uint64_t> counters(5);
  for (uint64_t node = m + 1; node < n; ++node) {
    PickInStore<IndexedLists>(store, store.records(), {RandomSource(1, 0), node}, Coin(p),
                              {targets.data(), preferential.data()}, swaps.data());
    for (uint32_t late = 0, anchor = 0; late < m; ++late) {
      const bool is_anchor = preferential[late] == 1;
      if (is_anchor) anchor = late;
      ++counters[is_anchor ? 3 : 4];
      for (uint32_t early = 0; early < late; ++early) {
        const auto [older, younger] = std::minmax(targets[early], targets[late]);
        const NodeId* links = store.records()[younger].links();
        if (std::find(links, links + m, older) == links + m) continue;
        ++counters[early == anchor ? 0 : (is_anchor && preferential[early] == 1 ? 1 : 2)];
      }
    }
    store.Attach<IndexedLists>(store.records(), targets.data(), no_gains.data(), 0);
  }
  const auto growth = Grown(n, m, p);
  EXPECT_TRUE(AllEdges(growth->network()) == AllEdges(store));
  EXPECT_EQ(growth->counters(), counters);
}

// Unrelated growths agree in a link about as often as two draws by degree do.
TEST(Seeds, NeighboursGiveUnrelatedNetworks) {
  const auto shared_links = [](const Options& one, const Options& other) {
    AppendGrowth a(one);
    AppendGrowth b(other);
    a.GrowTo(20'000);
    b.GrowTo(20'000);
    const std::vector<Edge> left = AllEdges(a.network());
    const std::vector<Edge> right = AllEdges(b.network());
    return std::inner_product(left.begin() + 5000, left.end(), right.begin() + 5000, 0,
                              std::plus<>(), std::equal_to<>());
  };
  for (uint64_t seed = 0; seed < 8; ++seed) {
    Options next_run = GrowthOptions(5, 0.5, seed);
    next_run.Set("run", "1");
    EXPECT_LT(shared_links(GrowthOptions(5, 0.5, seed), GrowthOptions(5, 0.5, seed + 1)), 100);
    EXPECT_LT(shared_links(GrowthOptions(5, 0.5, seed), next_run), 100);
    EXPECT_LT(shared_links(GrowthOptions(5, 0.5, seed + 1), next_run), 100);
  }
}

}  // namespace
}  // namespace triadic
