#include <thread>

#include "support/c_client.h"

namespace triadic {
namespace {

using testing::ElementsAre;

TEST(CGrowth, BadParametersAreNamed) {
  for (const auto& [name, value] : Settings{{"m", "0"},
                                            {"m", "2.5"},
                                            {"m", "1e5"},
                                            {"p", "1.5"},
                                            {"p", "NaN"},
                                            {"p", "-0.1"},
                                            {"seed", "-1"},
                                            {"model", "other"},
                                            {"memory_limit", "lots"},
                                            {"threads", "0"}}) {
    triadic_engine* engine = nullptr;
    EXPECT_THAT(triadic_growth_new(COptions({{name, value}}).get(), &engine),
                IsError(TRIADIC_INVALID_ARGUMENT, std::string(name) + " must be"));
    EXPECT_EQ(engine, nullptr);
  }
  EXPECT_THAT(triadic_options_set(COptions({}).get(), "mm", "1"),
              IsError(TRIADIC_INVALID_ARGUMENT, "no option 'mm'"));
}

TEST(COptionsCheck, ThoseThatACallWouldIgnoreCanBeRefused) {
  const auto check = [](Settings settings, const char* calls) {
    return triadic_options_check(COptions(settings).get(), calls);
  };
  EXPECT_THAT(check({{"alpha", "1"}, {"bins", "5"}}, "fit"), IsOk());
  EXPECT_THAT(check({{"m", "3"}}, "draw"),
              IsError(TRIADIC_INVALID_ARGUMENT, "no option 'm'; it takes count, node"));
  EXPECT_THAT(check({{"run", "1"}}, "sweep"), IsError(TRIADIC_INVALID_ARGUMENT, "'run'"));
  EXPECT_THAT(check({{"time", "3"}}, "growth"), IsError(TRIADIC_INVALID_ARGUMENT, "'time'"));
  EXPECT_THAT(check({{"time", "3"}, {"initial", "file"}}, "growth"), IsOk());
  EXPECT_THAT(check({{"time", "3"}, {"every", "1"}}, "stream read"), IsOk());
  EXPECT_THAT(check({}, "grwoth"), IsError(TRIADIC_INVALID_ARGUMENT, "'grwoth'"));
  EXPECT_THAT(triadic_options_check(nullptr, "load"), IsOk());
}

TEST(CGrowth, ABadSizeLeavesTheEngineUsable) {
  const auto engine = CGrowth({{"p", "0.5"}, {"seed", "1"}});
  for (const uint64_t n : {0ULL, 4ULL, 1ULL << 32, 1'000'000'000'000'000ULL}) {
    EXPECT_THAT(triadic_grow_to(engine.get(), n), IsError(TRIADIC_INVALID_ARGUMENT, "n must be"));
  }
  EXPECT_THAT(triadic_grow_to(engine.get(), 1000), IsOk());
  EXPECT_THAT(CColumn(CQuery(engine, "summary"), "edges"), ElementsAre(4975));
}

TEST(CGrowth, NullsAreErrorsAndFreeingThemIsNot) {
  EXPECT_THAT(triadic_grow_to(nullptr, 10), IsError(TRIADIC_INVALID_ARGUMENT, "engine"));
  EXPECT_THAT(triadic_growth_new(nullptr, nullptr), IsError(TRIADIC_INVALID_ARGUMENT, "engine"));
  triadic_cancel(nullptr);
  triadic_engine_free(nullptr);
  triadic_table_free(nullptr);
  triadic_options_free(nullptr);
  triadic_writer_free(nullptr);
}

TEST(CGrowth, WhatCannotFitIsRefusedBeforeItStarts) {
  const auto engine = CGrowth({{"p", "0.5"}, {"memory_limit", "20M"}}, 1000);
  EXPECT_THAT(triadic_grow_to(engine.get(), 1'000'000),
              IsError(TRIADIC_OUT_OF_MEMORY, "MiB of memory, but memory_limit allows 20.0 MiB"));
  EXPECT_EQ(CNodeCount(engine), 1000);
  EXPECT_THAT(triadic_grow_to(CGrowth({{"m", "1000"}, {"p", "0.5"}}).get(), 4'000'000'000),
              IsError(TRIADIC_OUT_OF_MEMORY, "TiB"));
}

TEST(CGrowth, StepsUpToAMemoryLimitLeaveTheSameNetwork) {
  for (const char* p : {"0", "1"}) {
    const auto engine = CGrowth({{"p", p}, {"seed", "1"}, {"memory_limit", "1M"}});
    uint64_t n = 5;
    while (triadic_grow_to(engine.get(), n + 7) == TRIADIC_OK) n += 7;
    EXPECT_GT(n, 12'000);
    EXPECT_THAT(triadic_configure(engine.get(), COptions({{"memory_limit", "1G"}}).get()), IsOk());
    EXPECT_THAT(triadic_verify(engine.get()), IsOk());
    EXPECT_EQ(CFingerprint(engine),
              CFingerprint(CGrowth({{"p", p}, {"seed", "1"}}, CNodeCount(engine))));
  }
}

TEST(CGrowth, TheEstimateCoversWhatIsHeld) {
  for (const char* m : {"1", "3", "5", "12"}) {
    for (const char* p : {"0.01", "1"}) {
      uint64_t estimate = 0;
      uint64_t held = 0;
      ASSERT_THAT(
          triadic_growth_estimate(COptions({{"n", "3e5"}, {"m", m}, {"p", p}}).get(), &estimate),
          IsOk());
      const auto engine = CGrowth({{"m", m}, {"p", p}, {"seed", "1"}}, 300'000);
      ASSERT_THAT(triadic_engine_size(engine.get(), nullptr, nullptr, &held), IsOk());
      EXPECT_LE(held, estimate) << m << " " << p;
      EXPECT_GT(held, 0.9 * static_cast<double>(estimate));
    }
  }
}

TEST(CGrowth, ACancelledGrowthGoesOnToTheSameNetwork) {
  constexpr uint64_t kNodes = 600'000;
  const auto engine = CGrowth({{"p", "0.5"}, {"seed", "1"}});
  triadic_cancel(engine.get());
  EXPECT_THAT(triadic_grow_to(engine.get(), kNodes), IsError(TRIADIC_CANCELLED, "cancelled"));

  int cancellations = 0;
  {
    const std::jthread canceller([&](const std::stop_token& stop) {
      for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(3))) {
        triadic_cancel(engine.get());
      }
    });
    while (triadic_grow_to(engine.get(), kNodes) == TRIADIC_CANCELLED) ++cancellations;
  }
  triadic_verify(engine.get());  // Consumes a last request, if there is one.
  EXPECT_GT(cancellations, 0);
  EXPECT_EQ(CFingerprint(engine), CFingerprint(CGrowth({{"p", "0.5"}, {"seed", "1"}}, kNodes)));
}

TEST(CGrowth, ABoundedStepAlwaysMovesOn) {
  const auto engine = CGrowth({});
  uint64_t nodes = 0;
  ASSERT_THAT(triadic_grow_for(engine.get(), 1'000'000, 0, &nodes), IsOk());
  EXPECT_GT(nodes, 5);
  EXPECT_LT(nodes, 1'000'000);
}

TEST(CGrowth, AnEngineOnTwoThreadsIsBusyOrRight) {
  const auto engine = CGrowth({});
  const std::jthread grower([&] {
    while (triadic_grow_to(engine.get(), 200'000) == TRIADIC_BUSY) {
    }
  });
  for (uint64_t nodes = 0; nodes != 200'000;) {
    const triadic_status status = triadic_engine_size(engine.get(), &nodes, nullptr, nullptr);
    ASSERT_TRUE(status == TRIADIC_BUSY || nodes == 5 || nodes == 200'000);
  }
}

TEST(CQueries, NodesAndRangesAgreeWithTheWholeTables) {
  const auto engine = CGrowth({{"m", "3"}, {"p", "0.5"}}, 100);
  const auto nodes = CQuery(engine, "nodes");
  uint64_t degree = 0;
  double clustering = 0;
  ASSERT_THAT(triadic_node(engine.get(), 7, &degree, nullptr, &clustering), IsOk());
  EXPECT_EQ(degree, CColumn(nodes, "degree")[7]);
  EXPECT_EQ(clustering, CColumn<double>(nodes, "clustering")[7]);
  EXPECT_THAT(CColumn(CQuery(engine, "nodes", {{"node", "7"}}), "degree"), ElementsAre(degree));
  EXPECT_THAT(CColumn(CQuery(engine, "nodes", {{"first", "98"}, {"count", "5"}}), "node"),
              ElementsAre(98, 99));
  EXPECT_THAT(CColumn(CQuery(engine, "edges", {{"first", "2"}, {"count", "2"}}), "source"),
              ElementsAre(3, 4));
  EXPECT_EQ(triadic_table_rows(CQuery(engine, "edges", {{"first", "1e9"}}).get()), 0);

  int64_t neighbor = 0;
  ASSERT_THAT(triadic_neighbor(engine.get(), 7, degree - 1, &neighbor), IsOk());
  EXPECT_EQ(neighbor, CColumn(CQuery(engine, "neighbors", {{"node", "7"}}), "neighbor").back());
  EXPECT_THAT(triadic_neighbor(engine.get(), 7, degree, &neighbor),
              IsError(TRIADIC_INVALID_ARGUMENT, "rank"));
  EXPECT_THAT(triadic_node(engine.get(), 100, &degree, nullptr, nullptr),
              IsError(TRIADIC_NOT_FOUND, "no node 100"));
}

TEST(CTables, OutliveTheirEngineAndCanBeBuilt) {
  const auto table = CQuery(CGrowth({{"m", "1"}}, 3), "nodes");
  const std::array<uint64_t, 4> offsets = {0, 1, 1, 3};
  const std::array<uint8_t, 3> valid = {1, 0, 1};
  ASSERT_THAT(triadic_table_add_column(table.get(), "name", TRIADIC_TEXT, 3, "abc", offsets.data(),
                                       valid.data()),
              IsOk());
  EXPECT_THAT(triadic_table_add_column(table.get(), "short", TRIADIC_UINT64, 2, offsets.data(),
                                       nullptr, nullptr),
              IsError(TRIADIC_INVALID_ARGUMENT, "has 2 rows"));
  const void* bytes = nullptr;
  const uint64_t* ends = nullptr;
  const uint8_t* present = nullptr;
  ASSERT_THAT(triadic_table_column(table.get(), 4, nullptr, nullptr, &bytes, &ends, &present),
              IsOk());
  EXPECT_EQ(std::string(static_cast<const char*>(bytes), ends[3]), "abc");
  EXPECT_EQ(present[1], 0);
}

}  // namespace
}  // namespace triadic
