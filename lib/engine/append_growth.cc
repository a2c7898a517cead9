#include "engine/append_growth.h"

#include <algorithm>
#include <array>

#include "models/lean/sizing.h"

namespace triadic {

AppendGrowth::AppendGrowth(const Options& options, const GrowthRule& rule, Vectors vectors)
    : Growth(options, rule),
      vectors_(vectors),
      full_(std::make_unique<AppendStore>(rule.m, HolmeKim::BestInLists(rule.m, rule.p), budget_)),
      model_(rule.m, rule.p, {rule.seed, rule.run}, vectors) {
  Begin();
}

const Network& AppendGrowth::network() const {
  if (is_lean()) return *lean_;
  return *full_;
}

StoreChoice AppendGrowth::Choice() const {
  return {.history = history(),
          .budget = budget_,
          .present = lean_ ? StoreKind::kLean : StoreKind::kFull,
          .holds_full = full_ != nullptr,
          .reached = reached(),
          .other_bytes = timeline().bytes(),
          .in_lists = full_ ? full_->in_lists() : HolmeKim::BestInLists(rule().m, rule().p),
          .layout = lean_ ? std::optional(lean_->counts().layout()) : std::nullopt,
          .threads = static_cast<unsigned>(resources().threads)};
}

uint64_t AppendGrowth::EstimateBytes(uint64_t size) const {
  RequireSize(size, LeanStore::kMaxNodes);
  return Choice().Estimate(size);
}

void AppendGrowth::RequireRoom(uint64_t size, absl::string_view purpose) const {
  RequireSize(size, LeanStore::kMaxNodes);
  Choice().Choose(size, purpose);
}

void AppendGrowth::MakeRoom(uint64_t size) {
  if (size <= (lean_ ? lean_capacity_ : full_->node_capacity())) return;
  if (Choice().Choose(size, "growing to") == StoreKind::kFull) {
    ChangeToFull();
    return full_->Reserve(size);
  }
  if (lean_ == nullptr) BeginChangeover();
  lean_capacity_ = size;
}

void AppendGrowth::Advance(uint64_t size, const StepLimit& limit) {
  RequireSize(size, LeanStore::kMaxNodes);
  if (size > reached()) {
    MakeRoom(size);
    UseCurrentDraws();
    if (lean_ != nullptr || !GrowFull(size, limit)) GrowLean(size, limit);
  }
  RecordIfDue();
}

bool AppendGrowth::GrowFull(uint64_t size, const StepLimit& limit) {
  const uint64_t first = reached();
  try {
    model_.Grow(*full_, tally_, size, has_second_thread(),
                [&] { return Pause(first, limit, full_->m()); });
    return true;
  } catch (const Error& error) {
    // The estimate was low, or the reports or other processes have taken the memory since.
    if (!IsMendedByLeanStore(error, size)) throw;
  }
  BeginChangeover();
  lean_capacity_ = size;
  return false;
}

bool AppendGrowth::IsMendedByLeanStore(const Error& error, uint64_t size) const {
  const StoreChoice choice = Choice();
  return error.fault() == Fault::kOutOfMemory && choice.Fits(StoreKind::kLean, size) &&
         choice.Bytes(StoreKind::kLean, size) < choice.Bytes(StoreKind::kFull, size);
}

// A caller who grows in small steps must not pay for a pass each time, so it looks further ahead,
// as far as that fits.
uint64_t AppendGrowth::LookAheadGoal(uint64_t size) const {
  if (lean_->look_ahead().state().horizon >= size) return size;
  uint64_t margin = std::min(reached() / 4, LeanStore::kMaxNodes - reached());
  while (reached() + margin > size && !Choice().Fits(StoreKind::kLean, reached() + margin))
    margin /= 2;
  return std::max(size, reached() + margin);
}

void AppendGrowth::GrowLean(uint64_t size, const StepLimit& limit) {
  Executor executor(resources().threads);
  while (!is_lean()) {
    cancellation().Poll();
    StepChangeover(executor);
    if (!is_lean() && limit.IsReached()) return;
  }
  lean_->Reserve(size);
  const uint64_t goal = LookAheadGoal(size);
  do {
    RecordIfDue();
    cancellation().Poll();
    const uint64_t stop = due() < WholeTime(size) ? static_cast<uint64_t>(WholePart(due())) : size;
    lean_->Step(stop, goal, tally_, executor);
  } while (reached() < size && !limit.IsReached());
}

void AppendGrowth::Adopt(History history) {
  const GrowthRule& next = history.back().rule;
  HolmeKim model(next.m, next.p, {next.seed, next.run}, vectors_);
  if (lean_ != nullptr) {
    lean_->SetHistory(history);
    lean_capacity_ = 0;
  } else {
    const InLists best = HolmeKim::BestInLists(next.m, next.p);
    // Indexed lists suit any p. So go back to chains only once the network has doubled, or a p that
    // changes often would pay for a pass each time.
    const bool is_worth_it = best == InLists::kIndexed || reached() >= 2 * reindexed_at_;
    if (best != full_->in_lists() && is_worth_it) {
      full_->Reindex(best, has_second_thread());
      reindexed_at_ = reached();
    }
  }
  model_ = std::move(model);
}

Storage AppendGrowth::storage() const {
  if (lean_ == nullptr) return {"full"};
  if (!is_lean()) return {"full", 0, Storage::Pass{0, lean_->node_count(), reached()}};
  const LookAhead& ahead = lean_->look_ahead();
  const LookAhead::State& state = ahead.state();
  Storage storage = {"lean", lean_->steps_ahead()};
  if (state.predicted < state.horizon) {
    storage.pass = {0, state.predicted, state.horizon};
  } else if (state.horizon > 0 && !ahead.IsReady(reached())) {
    storage.pass = {ahead.passes(), state.position, ahead.PassEnd(reached())};
  }
  return storage;
}

uint64_t AppendGrowth::RoughSnapshotBytes() const {
  if (!is_lean()) return Engine::RoughSnapshotBytes();
  return reached() + 8 * lean_->links().irregular().entries().size() +
         3 * lean_->look_ahead().watched().used_words() + timeline().bytes();
}

std::optional<WideId> AppendGrowth::Find(Label label) const {
  return FindNumbered(label, 0, reached());
}

std::span<const absl::string_view> AppendGrowth::CounterNames() {
  static constexpr std::array<absl::string_view, 5> kNames = {"direct", "pa_pa", "secondary",
                                                              "preferential_picks", "triad_picks"};
  return kNames;
}

std::vector<uint64_t> AppendGrowth::CountersOf(uint32_t m, uint64_t nodes,
                                               const HolmeKimTally& tally) {
  // Node m links to all the starters without picking.
  const uint64_t picks = EdgesAt(nodes, m) - std::min<uint64_t>(EdgesAt(nodes, m), m);
  return {tally.triad_picks, tally.pa_pa, tally.secondary, picks - tally.triad_picks,
          tally.triad_picks};
}

std::vector<uint64_t> AppendGrowth::counters() const {
  return CountersOf(rule().m, reached(), tally_);
}

}  // namespace triadic
