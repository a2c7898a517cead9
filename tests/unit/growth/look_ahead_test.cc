// Each stage of the Holme-Kim look-ahead, against the rule, in a network that the rule alone grows.
#include <numeric>
#include <set>

#include "models/holme_kim/guesses.h"
#include "models/holme_kim/sketch.h"
#include "models/holme_kim/stored_view.h"
#include "support/helpers.h"

namespace triadic {
namespace {

using testing::ElementsAreArray;

constexpr uint64_t kNodes = 6000;
constexpr uint32_t kBlock = 16;

class LookAhead : public testing::TestWithParam<std::tuple<uint32_t, double>> {
 protected:
  LookAhead() {
    store_.Reserve(kNodes + 3 * kBlock);
    std::iota(targets_.begin(), targets_.end(), 0);
    Attach();
  }

  void PickByRule() {
    PickInStore<IndexedLists>(store_, store_.records(), {source_, store_.node_count()}, triad_,
                              {targets_.data(), preferential_.data()}, swaps_.data());
  }

  // The picks do not depend on triangles, so none are counted.
  void Attach() {
    const std::vector<uint32_t> no_gains(m_);
    store_.Attach<IndexedLists>(store_.records(), targets_.data(), no_gains.data(), 0);
  }

  // Sketches the next block as a second thread would, which has not yet seen the latest nodes.
  uint64_t Draw(Sketch& sketch) const {
    const uint64_t first = store_.node_count();
    const uint64_t known = std::max<uint64_t>(m_ + 1, first - std::min<uint64_t>(first, kBlock));
    sketch.Draw(store_.records(), source_, triad_, first, kBlock, known);
    return known;
  }

  bool AreDistinct(const NodeId* targets) const {
    return std::set(targets, targets + m_).size() == m_;
  }

  void ExpectAsByRule(Picks picks) const {
    EXPECT_THAT(targets_, ElementsAreArray(picks.targets, m_)) << store_.node_count();
    EXPECT_THAT(preferential_, ElementsAreArray(picks.preferential, m_)) << store_.node_count();
  }

  // By asking each pair of the rule's targets whether they are linked.
  uint32_t TrianglesClosed() const {
    uint32_t triangles = 0;
    for (const NodeId target : targets_) {
      const NodeId* links = store_.records()[target].links();
      for (const NodeId other : targets_) triangles += std::count(links, links + m_, other);
    }
    return triangles;
  }

  const uint32_t m_ = std::get<0>(GetParam());
  const Coin triad_{std::get<1>(GetParam())};
  const RandomSource source_{1, 0};
  MemoryBudget budget_;
  AppendStore store_{m_, InLists::kIndexed, budget_};
  std::vector<NodeId> targets_ = std::vector<NodeId>(m_);
  std::vector<uint32_t> preferential_ = std::vector<uint32_t>(m_);
  std::vector<uint32_t> swaps_ = std::vector<uint32_t>(m_);
};
INSTANTIATE_TEST_SUITE_P(Rule, LookAhead,
                         testing::Combine(testing::Values(2, 5, 9),
                                          testing::Values(0, 0.01, 0.3, 1)));

TEST_P(LookAhead, ASketchIsRightWhereItLeavesNothingOpen) {
  Sketch sketch;
  sketch.Reserve(kBlock, m_);
  uint64_t compared = 0;
  while (store_.node_count() < kNodes && !HasFailure()) {
    Draw(sketch);
    std::set<uint32_t> open;
    for (const Sketch::Anchor anchor : sketch.runs()) open.insert(anchor.index);
    for (const Sketch::Anchor anchor : sketch.late()) open.insert(anchor.index);
    for (uint32_t index = 0; index < kBlock; ++index, Attach()) {
      PickByRule();
      const size_t at = size_t{index} * m_;
      if (open.contains(index) || !AreDistinct(&sketch.targets[at])) continue;
      ExpectAsByRule({&sketch.targets[at], &sketch.preferential[at]});
      ++compared;
    }
  }
  // At p = 1 the triad picks of a node are one run, which a sketch leaves open.
  if (m_ > 2 && std::get<1>(GetParam()) == 1) {
    EXPECT_EQ(compared, 0);
  } else {
    EXPECT_GT(compared, kNodes / 3);
  }
}

TEST_P(LookAhead, AGuessThatHoldsIsRightAndSoAreItsTriangles) {
  Guesses guesses(m_);
  guesses.Reserve(kBlock, m_);
  TriangleFinder finder(m_, Vectors::kWidest);
  uint64_t compared = 0;
  while (store_.node_count() < kNodes && !HasFailure()) {
    const uint64_t known = Draw(guesses.sketch());
    WithFixedM(m_, [&]<uint32_t kM>() {
      guesses.Complete<IndexedLists, kM>(store_, source_, known, swaps_.data());
      guesses.FindTriangles<IndexedLists, kM>(store_, finder);
    });
    for (uint64_t node = store_.node_count(); node < guesses.end(); ++node, Attach()) {
      PickByRule();
      if (!guesses.Holds<IndexedLists>(store_.records(), node)) continue;
      const Picks picks = guesses.picks(node, m_);
      ASSERT_EQ(guesses.closed(node).distinct, AreDistinct(picks.targets));
      if (!AreDistinct(picks.targets)) continue;
      ExpectAsByRule(picks);
      EXPECT_EQ(guesses.closed(node).triangles, TrianglesClosed());
      ++compared;
    }
  }
  EXPECT_GT(compared, kNodes / 3);
}

}  // namespace
}  // namespace triadic
