#include "engine/growth.h"

#include <algorithm>

#include "base/error.h"
#include "base/numbers.h"
#include "options/catalog.h"

namespace triadic {

void Growth::Begin() {
  history_.front().first_node = t();
  Resume();
}

void Growth::Resume() {
  CheckSchedule(schedule());
  ResetDue(now());
}

void Growth::RequireSize(uint64_t size, uint64_t largest) const {
  if (size >= reached() && size <= largest) return;
  Fail(Fault::kInvalidArgument, "n must be from ", reached(),
       now() == start() ? " (the size at the start)" : " (the size already reached)", " to ",
       largest, largest == end() ? " (the size that was set)" : "", ", not ", size);
}

uint64_t Growth::Pause(uint64_t first, const StepLimit& limit, uint64_t links) {
  RecordIfDue();
  cancellation().Poll();
  const uint64_t present = t();
  if (present > first && limit.IsReached()) return present;
  // A step costs about links * (links + 16), so this many steps take a few milliseconds.
  const uint64_t next = present + std::max<uint64_t>(1, (1U << 22) / (links * (links + 16)));
  return due() < WholeTime(next) ? static_cast<uint64_t>(WholePart(due())) : next;
}

void Growth::CheckSchedule(const Schedule& schedule) const {
  schedule.RequireCounts(history_.front().first_node);
}

// The seed, the run and the real parameters may change. The rest decided how it began.
void Growth::ChangeRule(const Options& options) {
  const Options before = rule().options();
  Options wanted = options.Over(rule().parameters());
  if (!before.Has("n")) wanted.Unset("n");
  const GrowthRule next(wanted);
  for (const auto& [name, value] : next.parameters()) {
    if (name == "seed" || name == "run") continue;
    if (!before.Has(name)) {
      Fail(Fault::kInvalidArgument, name, " must be given at the start of a growth");
    }
    if (FindOption(name).type != "real" && before.Text(name) != value) {
      wanted.Refuse(name, absl::StrCat(before.Text(name), " as before"));
    }
  }
  if (next != rule()) BeginEpoch(next);
}

void Growth::UseCurrentDraws() {
  if (history_.back().draws_version != kDrawsVersion) BeginEpoch(rule());
}

// The model keeps a view of the history. So if the history needs more room, its old array is freed
// only after a new model has adopted the larger one.
void Growth::BeginEpoch(const GrowthRule& rule) {
  Epoch epoch = {t(), rule, kDrawsVersion};
  const bool replaces = history_.back().first_node == epoch.first_node;
  std::vector<Epoch> larger;
  if (!replaces && history_.size() == history_.capacity()) {
    larger.reserve(2 * history_.size());
    larger.assign(history_.begin(), history_.end());
  }
  std::vector<Epoch>& history = larger.empty() ? history_ : larger;
  if (!replaces) history.push_back(history.back());
  std::swap(history.back(), epoch);
  try {
    Adopt(history);
  } catch (...) {
    std::swap(history.back(), epoch);
    if (!replaces) history.pop_back();
    throw;
  }
  if (!larger.empty()) history_.swap(larger);
}

std::optional<WideId> Growth::FindNumbered(Label label, uint64_t first, uint64_t count) {
  // These labels are counts, so a name such as 1e3 may be one.
  const std::optional<uint64_t> number =
      label.is_name() ? ParseCount(label.name()) : static_cast<uint64_t>(label.number());
  if (!number || *number - first >= count) return std::nullopt;
  return *number - first;
}

std::vector<Warning> Growth::warnings() const {
  std::vector<Warning> all = Engine::warnings();
  const auto other = std::ranges::find_if(
      history_, [](const Epoch& epoch) { return epoch.draws_version != kDrawsVersion; });
  if (other != history_.end()) {
    all.push_back(
        {"draws", absl::StrCat("this network was begun with version ", other->draws_version,
                               " of the random draws and this release has version ", kDrawsVersion,
                               "; growing on is sound, but its seed will not repeat it")});
  }
  return all;
}

}  // namespace triadic
