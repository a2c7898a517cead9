#include "query/replay.h"

#include <algorithm>
#include <bitset>

#include "engine/edge_pass.h"
#include "models/holme_kim/anchors.h"

namespace triadic {
namespace {

using ByDegree = std::vector<MechanismCounts>;

// Takes the degrees of the newcomer, and of its earlier and later pick.
void Credit(ByDegree& by_degree, TriangleKind kind, uint32_t newcomer, uint32_t early,
            uint32_t late) {
  const bool is_direct = kind == TriangleKind::kDirect;
  const Mechanism indirect = kind == TriangleKind::kPaPa ? kPreferential : kSecondary;
  ++by_degree[newcomer][kBirth];
  ++by_degree[early][is_direct ? kAnchor : indirect];
  ++by_degree[late][is_direct ? kTriadPick : indirect];
}

// Goes over the birth of one node of a full store after another.
class Replay {
 public:
  Replay(Records<kAnyM> records, ByDegree& by_degree)
      : records_(records), by_degree_(by_degree), anchors_(records.m()) {}

  void Count(NodeId node, HolmeKimDraws draws, Coin triad) {
    const std::span<const NodeId> targets(records_[node].links(), records_.m());
    FindLinkedPicks(targets);
    if (linked_.empty()) return;
    FindAnchors(draws, triad, anchors_, [&](uint32_t one, uint32_t other) {
      const auto [older, younger] = std::minmax(targets[one], targets[other]);
      return std::ranges::count(LinksOf(younger), older) > 0;
    });
    for (const auto& [early, late] : linked_) {
      Credit(by_degree_, KindOf(anchors_, early, late), records_[node].degree(),
             records_[targets[early]].degree(), records_[targets[late]].degree());
    }
  }

 private:
  static constexpr size_t kFilterBits = 1 << 16;

  std::span<const NodeId> LinksOf(NodeId node) const {
    return {records_[node].links(), records_.OwnLinks(node)};
  }

  void FindLinkedPicks(std::span<const NodeId> targets) {
    linked_.clear();
    for (const NodeId target : targets) may_be_target_[target % kFilterBits] = true;
    for (uint32_t pick = 0; pick < targets.size(); ++pick) {
      for (const NodeId older : LinksOf(targets[pick])) {
        if (!may_be_target_[older % kFilterBits]) continue;
        const uint32_t other = std::ranges::find(targets, older) - targets.begin();
        if (other < targets.size()) linked_.emplace_back(std::minmax(pick, other));
      }
    }
    for (const NodeId target : targets) may_be_target_[target % kFilterBits] = false;
  }

  Records<kAnyM> records_;
  ByDegree& by_degree_;
  std::vector<uint32_t> anchors_;
  std::vector<std::pair<uint32_t, uint32_t>> linked_;  // Pairs of picks, the earlier first.
  std::bitset<kFilterBits> may_be_target_;
};

void ReplayFull(const AppendGrowth& growth, ByDegree& by_degree) {
  constexpr uint64_t kNodesAhead = 8;
  const Records<kAnyM> records = growth.store().records();
  const uint64_t nodes = growth.store().node_count();
  const std::span<const Epoch> history = growth.history();
  Replay replay(records, by_degree);
  for (size_t epoch = 0; epoch < history.size(); ++epoch) {
    const GrowthRule& rule = history[epoch].rule;
    const RandomSource source(rule.seed, rule.run);
    const Coin triad(rule.p);
    const uint64_t end = epoch + 1 < history.size() ? history[epoch + 1].first_node : nodes;
    for (uint64_t node = history[epoch].first_node; node < end; ++node) {
      growth.cancellation().Poll();
      const NodeId* coming = records[std::min(node + kNodesAhead, nodes - 1)].links();
      ForEachSlot(records, [&](uint32_t slot) { records.Prefetch(coming[slot]); });
      replay.Count(static_cast<NodeId>(node), {source, node}, triad);
    }
  }
}

void ReplayLean(const AppendGrowth& growth, ByDegree& by_degree) {
  const LeanStore& store = growth.lean_store();
  const uint32_t m = store.m();
  const uint64_t batch = LookAhead::TaskNodes(m);
  struct Triangle {
    TriangleKind kind;
    std::array<uint32_t, 3> degrees;
  };
  std::mutex crediting;
  const auto replay = [&](uint64_t offset, uint64_t count, unsigned /*worker*/) {
    MemoryBudget scratch;
    LinkFinder finder(m, Vectors::kWidest, scratch);
    std::vector<WideId> targets;
    std::vector<Triangle> triangles;
    for (WideId first = m + offset, end = first + count; first < end; first += batch) {
      targets.resize(std::min(batch, end - first) * m);
      finder.FindTargets(store.links(), first, targets.size() / m, targets.data());
      const auto found = [&](uint32_t index, uint32_t early, uint32_t late, TriangleKind kind) {
        triangles.push_back(
            {kind,
             {store.Counts(first + index).degree, store.Counts(targets[index * m + early]).degree,
              store.Counts(targets[index * m + late]).degree}});
      };
      finder.FindTriangles(store.links(), first, targets, found);
    }
    const std::scoped_lock lock(crediting);
    for (const auto& [kind, degrees] : triangles) {
      Credit(by_degree, kind, degrees[0], degrees[1], degrees[2]);
    }
  };
  PassOver(growth, store.node_count() - m, m > 400 ? 1 : 64 * batch, replay);
}

}  // namespace

void RequireRepeatableDraws(const AppendGrowth& growth) {
  for (const Epoch& epoch : growth.history()) {
    if (epoch.draws_version == kDrawsVersion) continue;
    Fail(Fault::kIncompatible, "mechanisms cannot be told for this growth: from node ",
         epoch.first_node, " it used version ", epoch.draws_version,
         " of the random draws, and this library has version ", kDrawsVersion);
  }
}

std::vector<MechanismCounts> MechanismsByDegree(const AppendGrowth& growth, uint32_t max_degree) {
  RequireRepeatableDraws(growth);
  ByDegree by_degree(uint64_t{max_degree} + 1);
  (growth.is_lean() ? ReplayLean : ReplayFull)(growth, by_degree);
  return by_degree;
}

}  // namespace triadic
