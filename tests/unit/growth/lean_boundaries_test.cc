#include "query/queries.h"
#include "snapshot/report_records.h"
#include "support/growths.h"
#include "support/helpers.h"

namespace triadic {
namespace {

using testing::HasSubstr;

// The rule for a link that is not irregular, in the plainest arithmetic.
WideId PlainTarget(const GrowthRule& rule, WideId node, uint32_t slot) {
  const uint64_t m = rule.m;
  if (node == m) return slot;
  const StepDraws draws = RandomSource(rule.seed, rule.run).Step(node);
  const bool is_triad = slot > 0 && Coin(rule.p).Toss(draws.Word(3 * slot));
  const uint64_t end = Below(draws.Word(3 * (slot - (is_triad ? 1 : 0)) + 1), 2 * m * (node - m));
  const WideId source = m + end / (2 * m);
  return (end % 2 == 1) == is_triad ? source : PlainTarget(rule, source, end / 2 % m);
}

TEST(LeanBoundaries, LinksAreFoundAtAnySize) {
  for (const uint32_t m : {1, 5, 37, 10'000}) {
    const std::array history = {Epoch{m, GrowthRule(GrowthOptions(m, 0.2, 9)), kDrawsVersion}};
    MemoryBudget budget;
    const Links links(history, budget);
    const uint32_t count = std::min(LinkFinder::BatchNodes(m), 101U);
    std::vector<WideId> targets(count * m);
    for (const Vectors vectors : {Vectors::kPortable, Vectors::kWidest}) {
      for (const WideId first : {WideId{m}, kMaxNodes - count / 2, LeanStore::kMaxNodes - count}) {
        LinkFinder(m, vectors, budget).FindTargets(links, first, count, targets.data());
        for (uint32_t link = 0; link < targets.size(); ++link) {
          ASSERT_EQ(targets[link], PlainTarget(history[0].rule, first + link / m, link % m));
        }
      }
    }
  }
}

// It leaps over the nodes in between, whose cells stay untouched and so take no memory.
TEST(LeanBoundaries, IdsAndCountsPass32BitsInEveryTable) {
  constexpr uint64_t kFirst = (uint64_t{1} << 33) - 500;
  constexpr uint64_t kEnd = kFirst + 1000;
  constexpr uint64_t kLinks = 2;
  if (MeasureMemoryAtHand().bytes < uint64_t{3} << 30) GTEST_SKIP() << "needs 3 GiB";
  Options options = GrowthOptions(kLinks, 1, 1);
  options.Set("follow", absl::StrCat(kEnd - 1));
  AppendGrowth growth(options);
  growth.MakeLean(CellLayout{32, 1});
  auto& store = const_cast<LeanStore&>(growth.lean_store());
  auto& counts = const_cast<CountCells&>(store.counts());
  counts.Prepare(1, 1);
  counts.Reserve(kEnd);
  counts.Attach(kEnd - 10 - kLinks);
  Executor executor(1);
  HolmeKimTally tally;
  while (store.node_count() < kEnd) store.Step(kEnd, kEnd, tally, executor);
  EXPECT_EQ(tally.triad_picks, 10);

  const std::string last = absl::StrCat(kEnd - 1);
  const std::string row = absl::StrCat("\n", last, ",2,1,1\n");
  EXPECT_THAT(Csv(Query(growth, "nodes", {{"node", last}})), HasSubstr(row));
  EXPECT_THAT(Csv(Query(growth, "nodes", {{"first", last}})), HasSubstr(row));
  EXPECT_THAT(Csv(Query(growth, "followed", {})), HasSubstr(absl::StrCat(kEnd, ",", last, ",2,1")));
  EXPECT_EQ(Numbers(Query(growth, "summary", {}), "nodes")[0], kEnd);
  EXPECT_GT(Numbers(Query(growth, "spectrum", {}), "nodes")[1], kFirst);

  const auto target = [&](uint32_t slot) { return PlainTarget(growth.rule(), kEnd - 1, slot); };
  const uint64_t edge = store.edge_count() - kLinks;
  EXPECT_EQ(
      Csv(Query(growth, "edges", {{"first", absl::StrCat(edge)}})),
      absl::StrCat("source,target\n", last, ",", target(0), "\n", last, ",", target(1), "\n"));
  EXPECT_EQ(Csv(Query(growth, "neighbors", {{"node", last}})),
            absl::StrCat("neighbor\n", target(0), "\n", target(1), "\n"));
  std::array<int64_t, 2> pair{};
  ReadEdgePairs(growth, edge, pair);
  EXPECT_THAT(pair, testing::ElementsAre(kEnd - 1, target(0)));
  EXPECT_EQ(store.Counts(target(0)), (NodeCounts{3, 1}));
  EXPECT_THAT([&] { growth.Verify(); }, FailsWith(Fault::kOverflow, "2^32 - 1 nodes"));

  snapshot::Report message;
  Encode(growth.CurrentReport(), message);
  EXPECT_EQ(Decode(message), growth.CurrentReport());
}

TEST(LeanBoundaries, CountsOutgrowTheirCellsAndTheSharedRows) {
  MemoryBudget budget;
  CountCells counts(1, {5, 8}, budget);
  const std::array<NodeCounts, 4> start = {
      {{4094, uint64_t{1} << 22}, {255, 0}, {3, 15}, {255, 15}}};
  counts.Reserve(start.size());
  for (const NodeCounts node : start) counts.Append(node);
  counts.Prepare(10, 2);
  for (uint32_t gain = 0; gain < 4; ++gain) {
    const std::array<WideId, 4> nodes = {0, 1, 2, 3};
    const std::array<uint32_t, 4> triangles = {UINT32_MAX, 0, 1, 0};
    counts.GainNeighbors(nodes, triangles.data(), gain % 2);
  }
  counts.Gather();
  const uint64_t most = (uint64_t{1} << 22) + 4 * uint64_t{UINT32_MAX};
  EXPECT_EQ(counts.Of(0), (NodeCounts{4098, most}));
  EXPECT_THAT(counts.spectrum().Rows(),
              testing::ElementsAre(DegreeRow{7, 1, 19, 361}, DegreeRow{259, 2, 15, 225},
                                   DegreeRow{4098, 1, most, Uint128{most} * most}));
  EXPECT_THAT([&] { counts.Prepare(UINT32_MAX - 4097, 1); }, FailsWith(Fault::kOverflow, "degree"));
}

}  // namespace
}  // namespace triadic
