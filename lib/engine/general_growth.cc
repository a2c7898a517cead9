#include "engine/general_growth.h"

#include <algorithm>
#include <array>

#include "parallel/executor.h"

namespace triadic {

GeneralGrowth::GeneralGrowth(const Options& options, const GrowthRule& rule)
    : Growth(options, rule), model_(rule.model().make(history())) {}

GeneralGrowth::GeneralGrowth(const Options& options, const GrowthRule& rule, const Engine* initial,
                             uint64_t bytes_held)
    : GeneralGrowth(options, rule) {
  const MemoryLoan loan = Lend(bytes_held);
  if (initial != nullptr) {
    const Network& given = initial->network();
    const std::jthread help =
        MakeRoom(state_.store, {given.node_count(), given.edge_count()}, "the initial network");
    Executor executor(resources().threads);
    state_.store.CatchUp(given, initial->cancellation(), executor);
    for (NodeId node = 0; !initial->is_numbered() && node < state_.store.node_count(); ++node) {
      initial->cancellation().Poll();
      AddLabel(initial->LabelOf(node));
    }
    NumberTheRest();
    InheritLabels(*initial, options);
    initial_mark_ = {NetworkDigest(*initial), ReadingDigest(options)};
    set_input_warnings(initial->input_warnings());
  }
  BeginModel(*model_, state_);
  Begin();
}

std::jthread GeneralGrowth::MakeRoom(GeneralStore& store, Model::Extent gain,
                                     absl::string_view purpose) const {
  constexpr uint64_t kEdgesWorthAThread = 200'000;
  const uint64_t nodes = store.node_count() + gain.nodes;
  const uint64_t edges = store.edge_count() + gain.edges;
  store.Prepare(nodes, edges, purpose);
  if (!has_second_thread() || gain.edges < kEdgesWorthAThread) return {};
  return store.FaultInFor(nodes, edges);
}

void GeneralGrowth::BeginModel(const Model& model, ModelState& state) const {
  const uint64_t end = model.EndOf(state);
  const std::jthread help =
      MakeRoom(state.store, model.GainUpTo(state, end), absl::StrCat("a start of n = ", end));
  model.Begin(state, cancellation());
}

void GeneralGrowth::AddLabel(Label label) {
  labels_.Add(label, static_cast<Slot>(labelled_));
  ++labelled_;
}

// New nodes are numbered from just after the largest given number. If that is too near the end of
// int64, they take the first gap between given numbers that is wide enough.
void GeneralGrowth::NumberTheRest() {
  std::vector<uint64_t> taken;
  for (Slot slot = 0; slot < labelled_; ++slot) {
    const Label label = labels_.Of(slot);
    if (!label.is_name() && label.number() >= 0) taken.push_back(label.number());
  }
  first_number_ = std::max(labelled_, taken.empty() ? 0 : std::ranges::max(taken) + 1);
  if (first_number_ <= INT64_MAX - kMaxNodes) return;
  std::ranges::sort(taken);
  first_number_ = 0;
  for (const uint64_t number : taken) {
    if (number - first_number_ >= kMaxNodes) return;
    first_number_ = number + 1;
  }
  Fail(Fault::kOverflow, "the given labels leave no room to number new nodes");
}

GrowthRule GeneralGrowth::SizedRule(uint64_t size) const {
  return GrowthRule(Options{{"n", absl::StrCat(size)}}.Over(rule().parameters()));
}

uint64_t GeneralGrowth::EstimateBytes(uint64_t size) const {
  if (awaits_size()) {
    rule().model().make(std::array{Epoch{0, SizedRule(size), kDrawsVersion}});
  } else {
    RequireSize(size, model_->largest_size());
  }
  const auto [nodes, edges] = model_->GainUpTo(state_, size);
  return budget_.used() + GeneralStore::EstimateBytes(nodes, edges);
}

void GeneralGrowth::Advance(uint64_t size, const StepLimit& limit) {
  if (awaits_size()) BeginEpoch(SizedRule(size));
  RequireSize(size, model_->largest_size());
  const uint64_t first = state_.t;
  const uint64_t last = TimeAt(size);
  if (last > first) UseCurrentDraws();
  GeneralStore& store = state_.store;
  const std::jthread help =
      MakeRoom(store, model_->GainUpTo(state_, size), absl::StrCat("growing to n = ", size));

  while (state_.t < last) {
    const uint64_t links = std::max<uint64_t>(rule().m, store.edge_count() / store.node_count());
    const uint64_t stop = std::min(last, Pause(first, limit, 4 * links));
    if (stop == state_.t) return;
    for (; state_.t < stop; ++state_.t) model_->Step(state_);
  }
  RecordIfDue();
}

void GeneralGrowth::Adopt(History history) {
  std::unique_ptr<Model> model = rule().model().make(history);
  if (awaits_size()) {
    ModelState state = {GeneralStore(budget_)};
    BeginModel(*model, state);
    state_ = std::move(state);
  }
  model_ = std::move(model);
}

std::optional<WideId> GeneralGrowth::Find(Label label) const {
  if (labelled_ > 0) {
    if (const Slot slot = labels_.Find(label); slot != kNone) return slot;
    if (label.is_name()) return std::nullopt;
  }
  const auto later = FindNumbered(label, first_number_, state_.store.node_count() - labelled_);
  return later ? std::optional(labelled_ + *later) : std::nullopt;
}

Label GeneralGrowth::LabelOf(WideId node) const {
  if (node < labelled_) return labels_.Of(node);
  return Label(static_cast<int64_t>(first_number_ + node - labelled_));
}

std::span<const absl::string_view> GeneralGrowth::counter_names() const {
  return model_->counter_names();
}

std::vector<uint64_t> GeneralGrowth::counters() const {
  return {state_.variables.begin(), state_.variables.begin() + std::ssize(counter_names())};
}

}  // namespace triadic
