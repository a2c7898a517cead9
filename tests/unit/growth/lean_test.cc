#include <map>
#include <random>

#include "models/lean/sizing.h"
#include "snapshot/opening.h"
#include "support/forgery.h"
#include "support/growths.h"
#include "support/helpers.h"

namespace triadic {
namespace {

using testing::HasSubstr;

std::unique_ptr<AppendGrowth> AsGrowth(std::unique_ptr<Engine> engine) {
  return std::unique_ptr<AppendGrowth>(&dynamic_cast<AppendGrowth&>(*engine.release()));
}

std::unique_ptr<AppendGrowth> Limited(uint32_t m, double p, const char* limit) {
  Options options = GrowthOptions(m, p, 1);
  options.Set("memory_limit", limit);
  return std::make_unique<AppendGrowth>(options);
}

void ExpectSameTables(const Engine& lean, const Engine& full) {
  for (const char* table : {"fingerprint", "mechanisms", "knn", "assortativity", "spectrum"}) {
    EXPECT_EQ(Csv(Query(lean, table, {})), Csv(Query(full, table, {}))) << table;
  }
  EXPECT_TRUE(std::ranges::equal(lean.timeline().reports(), full.timeline().reports()));
  EXPECT_EQ(lean.CurrentReport(), full.CurrentReport());
  EXPECT_TRUE(AllEdges(lean.network()) == AllEdges(full.network()));
  const uint64_t nodes = full.network().node_count();
  for (WideId node = 0; node < nodes; ++node) {
    ASSERT_EQ(lean.network().Counts(node), full.network().Counts(node)) << node;
  }
  for (const WideId node : {WideId{0}, nodes / 50, nodes / 2, nodes - 1}) {
    EXPECT_EQ(lean.network().Neighbors(node), full.network().Neighbors(node));
  }
}

// Grows one network twice, once calmly in the full store and once with every disturbance.
class Twins {
 public:
  Twins(std::mt19937_64& random, std::map<std::string, int>& seen) : random_(random), seen_(seen) {
    Options options = GrowthOptions(m_, RandomP(), random_());
    options.Set("per_decade", "7");
    options.Set("follow", "0,40,900");
    full_ = std::make_unique<AppendGrowth>(options);
    lean_ =
        std::make_unique<AppendGrowth>(options, OneIn(4) ? Vectors::kPortable : Vectors::kWidest);
  }

  void Run() {
    const uint64_t end = m_ + 1 + random_() % (600'000 / (m_ * (m_ + 4)));
    const bool disturbs = !OneIn(4);
    for (uint64_t n = m_; n < end;) {
      if (!lean_->is_lean() && !OneIn(3)) lean_->MakeLean(RandomLayout());
      n = std::min(end, n + 1 + random_() % (OneIn(3) ? 3 : 20 * n));
      full_->GrowTo(n);
      while (lean_->reached() < n) {
        lean_->Configure({{"threads", absl::StrCat(1 + random_() % 4)}});
        lean_->GrowTo(n, disturbs ? 0 : 10);
        if (lean_->is_lean()) Watch(disturbs);
      }
      if (disturbs && OneIn(6)) ChangeRule();
    }
    ++seen_[lean_->is_lean() ? "lean at the end" : "full at the end"];
    ExpectSameTables(*lean_, *full_);
    lean_->Verify();
  }

 private:
  bool OneIn(uint64_t times) { return random_() % times == 0; }
  double RandomP() {
    return LargestLeanP(m_) * std::array{0.0, 0.1, 0.6, 0.99, 0.99}[random_() % 5];
  }
  std::optional<CellLayout> RandomLayout() {
    if (OneIn(2)) return std::nullopt;
    return std::array<CellLayout, 4>{{{16, 2}, {10, 5}, {8, 2}, {2, 16}}}[random_() % 4];
  }

  void Watch(bool disturbs) {
    const LookAhead::State& state = lean_->lean_store().look_ahead().state();
    const char* const stage = state.predicted < state.horizon     ? "predicting"
                              : state.last_miss != 0              ? "after a miss"
                              : state.horizon == 0                ? "idle"
                              : state.position < lean_->reached() ? "catching up"
                                                                  : "settling";
    ++seen_[stage];
    if (lean_->lean_store().counts().large_count() > 100) ++seen_["outgrown cells"];
    if (!disturbs || !OneIn(state.last_miss == 0 ? 300 : 40)) return;
    ++seen_[absl::StrCat("saved ", stage)];
    lean_ = AsGrowth(OneIn(2) ? Loaded(Saved(*lean_)) : Clone(*lean_));
  }

  void ChangeRule() {
    const Options change = OneIn(3)   ? Options{{"seed", absl::StrCat(random_())}}
                           : OneIn(4) ? Options{{"p", "0.7"}}
                                      : Options{{"p", FormatReal(RandomP())}};
    full_->Configure(change);
    lean_->Configure(change);
    ++seen_["changed rule"];
  }

  std::mt19937_64& random_;
  std::map<std::string, int>& seen_;
  uint32_t m_ = std::array{1, 2, 3, 4, 5, 5, 5, 6, 9, 24}[random_() % 10];
  std::unique_ptr<AppendGrowth> full_;
  std::unique_ptr<AppendGrowth> lean_;
};

TEST(Lean, GrowsTheNetworkOfTheFullStore) {
  std::mt19937_64 random(1);
  std::map<std::string, int> seen;
  for (int trial = 0; trial < 60 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    Twins(random, seen).Run();
  }
  for (const char* what :
       {"lean at the end", "full at the end", "saved after a miss", "saved settling",
        "saved catching up", "outgrown cells", "changed rule"}) {
    EXPECT_GT(seen[what], 0) << what;
  }
}

TEST(Lean, AgreesWhereThreadsShareRoundsAndHubs) {
  for (const auto& [m, p, n] : {std::tuple(5, 0.05, 400'000), {2, 1.0, 400'000}}) {
    const auto lean = Limited(m, p, "1G");
    lean->Configure({{"threads", "3"}});
    lean->MakeLean();
    lean->GrowTo(n);
    ASSERT_TRUE(lean->is_lean());
    ExpectSameTables(*lean, *Grown(n, m, p));
  }
}

TEST(Lean, ServesALargeM) {
  const auto lean = Limited(700, 0.005, "1G");
  lean->MakeLean();
  lean->GrowTo(712);
  ASSERT_TRUE(lean->is_lean());
  ExpectSameTables(*lean, *Grown(712, 700, 0.005));
}

TEST(Lean, CanBeSavedAfterEveryStepOfItsLookAhead) {
  constexpr uint64_t kNodes = 12'000'000;
  auto lean = Limited(5, 0.05, "1G");
  lean->MakeLean();
  lean->GrowTo(30'000);
  // It aims far, so that predicting takes several steps.
  auto& store = const_cast<LeanStore&>(lean->lean_store());
  const_cast<LookAhead&>(store.look_ahead()).Begin(30'000, kNodes);
  lean->Configure({{"threads", "1"}});
  for (int step = 0; step < 2; ++step) {
    lean->GrowTo(kNodes, 0);
    const LookAhead::State state = lean->lean_store().look_ahead().state();
    ASSERT_LT(state.predicted, state.horizon);
    lean = AsGrowth(Loaded(Saved(*lean), {{"threads", "1"}}));
    ASSERT_EQ(lean->lean_store().look_ahead().state(), state);
  }
  lean->GrowTo(40'000);
  ExpectSameTables(*lean, *Grown(40'000, 5, 0.05));
}

TEST(Lean, IsTakenJustWhenTheFullStoreWouldNotFit) {
  const auto growth = Limited(5, 0.01, "8M");
  growth->GrowTo(60'000);
  EXPECT_FALSE(growth->is_lean());
  growth->GrowTo(300'000);
  EXPECT_TRUE(growth->is_lean());
  EXPECT_THAT(Csv(Query(*growth, "storage", {})), HasSubstr("lean"));
  growth->Configure({{"memory_limit", "1G"}});
  ExpectSameTables(*growth, *Grown(300'000, 5, 0.01));
}

TEST(Lean, TakesOverUnderALoweredLimitAndStaysWholeMeanwhile) {
  const auto growth = Grown(500'000, 5, 0.01);
  const auto full = Grown(500'000, 5, 0.01);
  const uint64_t before = growth->budget().used();
  growth->Configure({{"memory_limit", "12M"}});
  growth->GrowTo(600'000, 0);
  ASSERT_FALSE(growth->is_lean());
  ASSERT_TRUE(growth->storage().pass.has_value());
  EXPECT_LE(growth->budget().used(), before);
  EXPECT_EQ(growth->network().Neighbors(77), full->network().Neighbors(77));
  EXPECT_TRUE(Saved(*growth) == Saved(*full));
  growth->GrowTo(600'000);
  full->GrowTo(600'000);
  EXPECT_LE(growth->budget().used(), 12 << 20);
  EXPECT_EQ(growth->CurrentReport(), full->CurrentReport());
}

TEST(Lean, TakesOverWhenReportsCrowdOutTheFullStore) {
  const auto grown = [](const char* limit) {
    auto growth = Limited(5, 0.01, limit);
    growth->Configure({{"every", "100"}});
    growth->GrowTo(100'000);
    return growth;
  };
  const auto tight = grown("14M");
  EXPECT_TRUE(tight->is_lean());
  EXPECT_TRUE(std::ranges::equal(tight->timeline().reports(), grown("1G")->timeline().reports()));
}

TEST(Lean, TakesInAFullSnapshotThatWouldNotFit) {
  const auto full = Grown(1000, 5, 0.9);
  full->Configure({{"p", "0.02"}});
  full->GrowTo(200'000);
  const auto lean = AsGrowth(Loaded(Saved(*full), {{"memory_limit", "6M"}}));
  ASSERT_TRUE(lean->is_lean());
  full->GrowTo(210'000);
  lean->GrowTo(210'000);
  lean->Configure({{"memory_limit", "1G"}});
  ExpectSameTables(*lean, *full);
}

TEST(Lean, TakesInAFullSnapshotWhoseListsCouldNotBeBuilt) {
  const auto full = Grown(200'000, 5, 0.001);
  const std::string limit = absl::StrCat(full->EstimateBytes(200'000));
  const auto lean = AsGrowth(Loaded(Saved(*full), {{"memory_limit", limit}}));
  EXPECT_TRUE(lean->is_lean());
  EXPECT_EQ(lean->CurrentReport(), full->CurrentReport());
}

TEST(Lean, SmallStepsShareTheirPassesAndLookNoFurtherThanFits) {
  const auto growth = Limited(5, 0, "8M");
  growth->GrowTo(1'000'000);
  growth->Configure({{"p", "0.5"}});
  const uint64_t before = growth->lean_store().look_ahead().passes();
  for (int step = 0; step < 100; ++step) growth->GrowTo(growth->reached() + 5);
  ASSERT_TRUE(growth->is_lean());
  EXPECT_LT(growth->lean_store().look_ahead().passes(), before + 10);
}

TEST(Lean, FalseDegreesAreFoundBeforeTheySizeAnyList) {
  std::vector<snapshot::Record> records =
      Unframed(ReadFile(TRIADIC_SOURCE_DIR "/tests/golden/v2-lean.snap"));
  std::string& codes = *records[3].mutable_lean_nodes()->mutable_codes();
  codes[1] -= 8;
  codes[50] += 8;
  const auto forged = Loaded(Framed(records));
  EXPECT_THAT([&] { MakeStream({}, forged.get()); }, FailsWith(Fault::kBadData, "recount"));
}

TEST(Lean, ARefusalGivesTheLargestSizeThatFits) {
  for (const double p : {0.001, 0.05, 0.5}) {
    const auto growth = Limited(5, p, "5M");
    std::string refusal;
    try {
      growth->GrowTo(1'000'000'000);
    } catch (const Error& error) {
      refusal = error.what();
    }
    ASSERT_THAT(refusal, HasSubstr("the largest n that fits is "));
    const uint64_t largest = std::stoull(refusal.substr(refusal.rfind(' ')));
    EXPECT_THAT([&] { growth->GrowTo(largest + largest / 50); },
                FailsWith(Fault::kOutOfMemory, "needs about"));
    growth->GrowTo(largest);
    EXPECT_EQ(growth->is_lean(), p < 0.5);
  }
  EXPECT_THAT([] { Grown(5'000'000'000, 5, 0.5); },
              FailsWith(Fault::kInvalidArgument, "unless p is at most 0.081"));
}

TEST(Lean, TenBillionNodesAreEstimatedAtUnderTwoBytesEach) {
  EXPECT_THAT(Limited(5, 1e-4, "1M")->EstimateBytes(10'000'000'000),
              testing::AllOf(testing::Gt(16'000'000'000), testing::Lt(17'000'000'000)));
}

TEST(Lean, ASnapshotTakesLittleMoreThanAByteForEachNode) {
  for (const auto& [m, p, most] : {std::tuple(5, 0.001, 1.2), {5, 0.05, 1.8}, {2, 1.0, 2.1}}) {
    const auto growth = Limited(m, p, "5M");
    growth->GrowTo(300'000);
    EXPECT_LT(Saved(*growth).size(), most * 300'000) << m << " " << p;
  }
}

TEST(Lean, ASnapshotStaysSmallWhileItLooksAhead) {
  const auto growth = Limited(5, 0.05, "20M");
  for (uint64_t step = 0; growth->reached() < 600'000; ++step) {
    growth->GrowTo(600'000, 0);
    if (growth->reached() < 50'000 || step % 40 != 0) continue;
    ASSERT_LT(Saved(*growth).size(), 2.5 * static_cast<double>(growth->reached()));
  }
}

TEST(Lean, SenselessRecordsAreNamed) {
  using Records = std::vector<snapshot::Record>;
  const std::string bytes = ReadFile(TRIADIC_SOURCE_DIR "/tests/golden/v2-lean-looking-ahead.snap");
  const auto expect = [&](Fault fault, const char* cause,
                          const std::function<void(Records&)>& forge) {
    Records records = Unframed(bytes);
    forge(records);
    EXPECT_THAT([&] { Loaded(Framed(records)); }, FailsWith(fault, cause));
  };
  constexpr Fault kBad = Fault::kBadData;
  expect(kBad, "version is too low",
         [](Records& all) { all[0].mutable_header()->set_format_version(1); });
  expect(Fault::kIncompatible, "version 7 of the random draws",
         [](Records& all) { all[1].mutable_growth()->mutable_history(0)->set_draws_version(7); });
  expect(kBad, "look-ahead is out of order",
         [](Records& all) { all[1].mutable_growth()->mutable_lean()->set_last_miss(0); });
  expect(kBad, "degrees do not add up",
         [](Records& all) { all[2].mutable_lean_nodes()->mutable_codes()->front() += 2; });
  expect(kBad, "wrong size", [](Records& all) { all[3].mutable_lean_nodes()->add_numbers(1); });
  expect(kBad, "not older",
         [](Records& all) { all[4].mutable_irregular_links()->set_targets(0, 999); });
  expect(kBad, "links are out of order",
         [](Records& all) { all[4].mutable_irregular_links()->set_edge_gaps(1, 0); });
  expect(kBad, "watched nodes",
         [](Records& all) { all[5].mutable_watched_nodes()->set_neighbor_gaps(0, 1 << 20); });
}

}  // namespace
}  // namespace triadic
