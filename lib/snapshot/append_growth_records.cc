#include "snapshot/append_growth_records.h"

#include <algorithm>

namespace triadic {
namespace {

// Makes `count` entries, to be filled in.
uint32_t* Unfilled(google::protobuf::RepeatedField<uint32_t>& field, uint64_t count) {
  field.Clear();
  field.Reserve(static_cast<int>(count));
  return field.AddNAlreadyReserved(static_cast<int>(count));
}

// Of nodes first..end-1, those that are not starters.
uint64_t NodesWithLinks(uint64_t first, uint64_t end, uint32_t m) {
  return end - std::clamp<uint64_t>(m, first, end);
}

bool AreDistinctAndBelow(std::span<const NodeId> links, NodeId bound, std::vector<NodeId>& sorted) {
  constexpr size_t kFewEnoughForPairs = 64;
  if (links.size() > kFewEnoughForPairs) {
    sorted.assign(links.begin(), links.end());
    std::ranges::sort(sorted);
    return sorted.back() < bound && std::ranges::adjacent_find(sorted) == sorted.end();
  }
  uint32_t faults = 0;
  for (size_t late = 0; late < links.size(); ++late) {
    faults += links[late] >= bound ? 1 : 0;
    for (size_t early = 0; early < late; ++early) faults += links[early] == links[late] ? 1 : 0;
  }
  return faults == 0;
}

}  // namespace

void SaveRecords(const AppendGrowth& growth, RecordSink& sink) {
  const ArenaRecord holder;
  snapshot::Record& record = *holder;
  snapshot::GrowthState& state = *record.mutable_growth();
  state.set_node_count(growth.reached());
  state.set_direct(growth.tally().triad_picks);
  state.set_pa_pa(growth.tally().pa_pa);
  state.set_secondary(growth.tally().secondary);
  Encode(growth.history(), *state.mutable_history());
  if (growth.is_lean()) Encode(growth.lean_store().look_ahead().state(), *state.mutable_lean());
  sink.Accept(record);
  if (growth.is_lean()) return SaveRecords(growth.lean_store(), growth.cancellation(), sink);

  const AppendStore& store = growth.store();
  constexpr uint32_t kLinksPerRecord = 1 << 14;  // So that each copy of them stays in cache.
  const Records<kAnyM> records = store.records();
  const uint32_t m = store.m();
  snapshot::GrownNodes& nodes = *record.mutable_grown_nodes();
  for (uint64_t node = 0; node < store.node_count();) {
    growth.cancellation().Poll();
    const uint64_t end = std::min(store.node_count(), node + kLinksPerRecord / m);
    uint32_t* degree = Unfilled(*nodes.mutable_degrees(), end - node);
    uint32_t* triangles = Unfilled(*nodes.mutable_triangles(), end - node);
    uint32_t* links = Unfilled(*nodes.mutable_links(), NodesWithLinks(node, end, m) * m);
    for (; node < end; ++node) {
      const Record saved = records[node];
      *degree++ = saved.degree();
      *triangles++ = saved.triangles();
      links = std::copy_n(saved.links(), records.OwnLinks(node), links);
    }
    sink.Accept(record);
  }
}

std::unique_ptr<AppendGrowth> AppendGrowthRestorer::Blank(const Options& options) {
  auto growth = std::make_unique<AppendGrowth>(options);
  Expect(growth->rule().IsPlain(), "its records are not those of its model");
  return growth;
}

AppendGrowthRestorer::AppendGrowthRestorer(AppendGrowth& blank, const snapshot::GrowthState& state)
    : GrowthRestorer(blank, state.history(), state.node_count()),
      growth_(blank),
      node_count_(state.node_count()) {
  if (state.has_lean()) lean_state_ = Decode(state.lean());
  Expect(node_count_ <= (lean_state_ ? LeanStore::kMaxNodes : kMaxNodes),
         "its node count is out of range");
  Expect(blank.history().front().first_node == blank.rule().m, "its history is out of order");
  blank.tally_ = {state.direct(), state.pa_pa(), state.secondary()};
}

Report AppendGrowthRestorer::WithoutRows() const {
  return {WholeTime(node_count_),
          {},
          AppendGrowth::CountersOf(growth_.rule().m, node_count_, growth_.tally_)};
}

void AppendGrowthRestorer::BeginNetwork() {
  if (std::exchange(has_begun_, true)) return;
  if (!lean_state_ && growth_.Choice().Choose(node_count_, "loading") == StoreKind::kFull) {
    growth_.full_->BeginRestoring(node_count_);
    if (growth_.has_second_thread()) faulting_ = FaultIn({growth_.full_->RecordsUpTo(node_count_)});
    return;
  }
  for (const Epoch& epoch : growth_.history()) {
    if (epoch.draws_version == kDrawsVersion) continue;
    Fail(Fault::kIncompatible, "its links rest on version ", epoch.draws_version,
         " of the random draws, and this release has version ", kDrawsVersion);
  }
  growth_.lean_ = growth_.NewLeanStore();
  growth_.full_.reset();
  const double bytes = CountCells::EstimateBytes(growth_.lean_->counts().layout(), node_count_, 0);
  growth_.budget_.Require(static_cast<uint64_t>(bytes), absl::StrCat("loading n = ", node_count_));
  growth_.lean_->Reserve(node_count_);
  if (lean_state_) lean_.emplace(*growth_.lean_, node_count_, *lean_state_);
}

void AppendGrowthRestorer::Accept(const snapshot::Record& record) {
  BeginNetwork();
  if (lean_) return lean_->Accept(record);
  const snapshot::GrownNodes& nodes = record.grown_nodes();
  const uint32_t m = growth_.rule().m;
  const uint64_t end = next_node_ + nodes.degrees_size();
  Expect(record.has_grown_nodes() && end <= node_count_ &&
             nodes.triangles_size() == nodes.degrees_size() &&
             std::cmp_equal(nodes.links_size(), NodesWithLinks(next_node_, end, m) * m),
         "a record of nodes has the wrong kind or size");

  WithFixedM(m, [&]<uint32_t kM>() {
    RunForThisCpu(Vectors::kWidest, [&] {
      CheckNodes(Records<kM>(nullptr, m), nodes);
      if (!growth_.is_lean()) RestoreNodes(growth_.full_->records<kM>(), nodes);
    });
  });
  if (growth_.is_lean()) ImportNodes(nodes);
  next_node_ = end;
}

template <uint32_t kM>
void AppendGrowthRestorer::CheckNodes(Records<kM> shape, const snapshot::GrownNodes& nodes) const {
  const uint32_t* triangles = nodes.triangles().data();
  const NodeId* links = nodes.links().data();
  std::vector<NodeId> sorted;
  for (auto node = static_cast<NodeId>(next_node_); const uint64_t degree : nodes.degrees()) {
    const uint32_t own = shape.OwnLinks(node);
    Expect(degree >= own && degree - own < node_count_ - node &&
               2 * uint64_t{*triangles++} <= degree * (degree - 1),
           "a node's counts are impossible");
    Expect(own == 0 || AreDistinctAndBelow({links, shape.m()}, node, sorted),
           "a node's links repeat, or lead to one that is not older");
    links += own;
    ++node;
  }
}

template <uint32_t kM>
void AppendGrowthRestorer::RestoreNodes(Records<kM> records, const snapshot::GrownNodes& nodes) {
  const uint32_t* triangles = nodes.triangles().data();
  const NodeId* links = nodes.links().data();
  for (auto node = static_cast<NodeId>(next_node_); const uint32_t degree : nodes.degrees()) {
    growth_.full_->RestoreCounts(records[node], degree, *triangles++);
    if (records.OwnLinks(node) > 0) {
      ForEachSlot(records, [&](uint32_t slot) { records[node].links()[slot] = *links++; });
    }
    ++node;
  }
}

void AppendGrowthRestorer::ImportNodes(const snapshot::GrownNodes& nodes) {
  const uint32_t m = growth_.rule().m;
  const WideId first_with_links = std::max<WideId>(next_node_, m);
  if (!executor_) executor_.emplace(growth_.resources().threads);
  growth_.lean_->Import(
      nodes.degrees_size(),
      [&](WideId node) {
        const auto index = static_cast<int>(node - next_node_);
        return NodeCounts{nodes.degrees(index), nodes.triangles(index)};
      },
      [&](WideId node) { return nodes.links().data() + (node - first_with_links) * m; },
      *executor_);
}

void AppendGrowthRestorer::Finish() {
  BeginNetwork();
  const HolmeKimTally& tally = growth_.tally_;
  Expect((lean_ ? growth_.reached() : next_node_) == node_count_, "some of its nodes are missing");
  Uint128 degrees = 0;
  Uint128 triangles = 0;
  for (const DegreeRow& row : growth_.network().spectrum().Rows()) {
    degrees += Uint128{row.degree} * row.nodes;
    triangles += row.triangles;
  }
  Expect(degrees == 2 * EdgesAt(node_count_, growth_.rule().m), "its degrees do not add up");
  Expect(triangles == 3 * (Uint128{tally.triad_picks} + tally.pa_pa + tally.secondary) &&
             tally.triad_picks <= degrees / 2,
         "its triangles do not add up");
  try {
    if (!growth_.is_lean())
      growth_.full_->FinishRestoring(node_count_, growth_.has_second_thread());
  } catch (const Error& error) {
    // Building the lists briefly takes more than keeping them, and the reports have come since.
    if (!growth_.IsMendedByLeanStore(error, node_count_)) throw;
    faulting_ = {};
    growth_.MakeLean();
  }
  growth_.Resume();
}

}  // namespace triadic
