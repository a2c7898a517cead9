// How a plain Holme-Kim growth changes from one store to the other.
#include "absl/cleanup/cleanup.h"
#include "engine/append_growth.h"
#include "models/lean/sizing.h"

namespace triadic {

std::unique_ptr<LeanStore> AppendGrowth::NewLeanStore(std::optional<CellLayout> layout) {
  return std::make_unique<LeanStore>(
      history(), layout ? *layout : BestCellLayout(history()),
      LeanStore::Context{budget_, cancellation(), resources().threads, vectors_});
}

void AppendGrowth::BeginChangeover(std::optional<CellLayout> layout) {
  bytes_before_changeover_ = std::max(bytes_before_changeover_, budget_.used());
  full_->DropLists();
  const absl::Cleanup restore = [&] { budget_.set_limit(resources().memory_limit); };
  budget_.set_limit(std::max(resources().memory_limit, bytes_before_changeover_));
  lean_ = NewLeanStore(layout);
}

void AppendGrowth::StepChangeover(Executor& executor) {
  // Under a limit that has been lowered, it may still use what it held before.
  const absl::Cleanup restore = [&] { budget_.set_limit(resources().memory_limit); };
  budget_.set_limit(std::max(resources().memory_limit, bytes_before_changeover_));
  absl::Cleanup give_up = [&] { lean_.reset(); };
  const Records<kAnyM> records = full_->records();
  lean_->Reserve(reached());
  lean_->Import(
      std::min<uint64_t>(reached() - lean_->node_count(), (1U << 20) / records.m()),
      [&](WideId node) { return full_->Counts(node); },
      [&](WideId node) { return records[node].links(); }, executor);
  std::move(give_up).Cancel();
  if (lean_->node_count() < reached()) return;
  full_.reset();
  bytes_before_changeover_ = 0;
}

void AppendGrowth::MakeLean(std::optional<CellLayout> layout) {
  if (lean_ == nullptr) BeginChangeover(layout);
  Executor executor(resources().threads);
  while (!is_lean()) StepChangeover(executor);
}

void AppendGrowth::ChangeToFull() {
  const InLists in_lists = HolmeKim::BestInLists(rule().m, rule().p);
  if (is_lean()) {
    auto full = std::make_unique<AppendStore>(rule().m, in_lists, budget_);
    full->CopyFrom(*lean_, cancellation(), has_second_thread());
    full_ = std::move(full);
    // Its guesses rest on the store that it had.
    model_ = HolmeKim(rule().m, rule().p, {rule().seed, rule().run}, vectors_);
  }
  lean_.reset();
  lean_capacity_ = 0;
  if (!full_->has_lists()) full_->Reindex(in_lists, has_second_thread());
}

}  // namespace triadic
