#include "engine/engine.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_join.h"
#include "base/error.h"
#include "graph/recount.h"

namespace triadic {
namespace {

constexpr size_t kMostFollowed = 100'000;

std::vector<std::string> ChosenFollowed(const Options& options) {
  std::vector<std::string> nodes = options.List("follow");
  if (nodes.size() > kMostFollowed) {
    Fail(Fault::kInvalidArgument, "follow must list at most ", kMostFollowed, " nodes");
  }
  return nodes;
}

absl::string_view ChosenLabelMode(const Options& options) {
  constexpr std::array<absl::string_view, 3> kModes = {"auto", "text", "numbers"};
  return kModes[options.Choice("labels", {"auto", "text", "numbers"})];
}

}  // namespace

Engine::Engine(const Options& options, const TimeUnit& unit)
    : resources_(options),
      label_mode_(ChosenLabelMode(options)),
      unit_(unit),
      schedule_(options, unit) {
  budget_.set_limit(resources_.memory_limit);
  if (options.Has("follow")) followed_ = ChosenFollowed(options);
}

Parameters Engine::parameters() const {
  Parameters all = rule_as_given();
  if (label_mode_ != "auto") all.emplace_back("labels", label_mode_);
  std::ranges::move(schedule_.parameters(), std::back_inserter(all));
  if (!followed_.empty()) all.emplace_back("follow", absl::StrJoin(followed_, ","));
  return all;
}

std::vector<Warning> Engine::warnings() const {
  std::vector<Warning> all;
  all.reserve(input_warnings_.size());
  for (const std::string& text : input_warnings_) all.push_back({"input", text});
  const std::vector<Time>& listed = schedule_.listed();
  if (const auto unreached = std::ranges::upper_bound(listed, now()); unreached != listed.end()) {
    all.push_back({"at", absl::StrCat("no report from t = ", FormatTime(*unreached, clock()),
                                      " on, since the end is at ", FormatTime(now(), clock()))});
  }
  for (size_t index = 0; index < followed_.size(); ++index) {
    if (!IsAbsent(index)) continue;
    all.push_back({"follow", absl::StrCat("the followed node ", followed_[index],
                                          " does not exist at the end")});
    break;
  }
  return all;
}

bool Engine::IsAbsent(size_t followed) const { return !Find(Label::FromText(followed_[followed])); }

uint64_t Engine::RoughSnapshotBytes() const {
  return 8 * (network().edge_count() + network().node_count()) + timeline_.bytes();
}

void Engine::Configure(const Options& options) {
  const TimeUnit unit = UnitAfter(options);
  Schedule schedule = Schedule::IsGiven(options) ? Schedule(options, unit)
                      : unit == unit_            ? schedule_
                                      : Schedule(Options().Over(schedule_.parameters()), unit);
  CheckSchedule(schedule);
  std::vector<std::string> followed = options.Has("follow") ? ChosenFollowed(options) : followed_;
  if (followed != followed_ && !timeline_.reports().empty()) {
    Fail(Fault::kIncompatible, "follow cannot change, as the reports so far follow ",
         followed_.empty() ? "no nodes" : absl::StrJoin(followed_, ","));
  }
  const Resources resources(options, &resources_);
  const absl::string_view label_mode =
      options.Has("labels") ? ChosenLabelMode(options) : label_mode_;
  ChangeRule(options);

  resources_ = resources;
  budget_.set_limit(resources.memory_limit);
  followed_ = std::move(followed);
  label_mode_ = label_mode;
  unit_ = unit;
  const bool has_other_times = !schedule.HasTimesOf(schedule_);
  schedule_ = std::move(schedule);
  if (has_other_times) ResetDue(now());
}

void Engine::Retrack(const Options& options) {
  if (const Schedule wanted(options, UnitAfter(options));
      Schedule::IsGiven(options) && !wanted.HasTimesOf(schedule_)) {
    CheckSchedule(wanted);
    Time next =
        wanted.listed().empty() ? wanted.NextAfter(start() - 1, origin()) : wanted.listed().front();
    bool agrees = true;
    for (const Report& report : timeline_.reports()) {
      agrees = agrees && report.t == next;
      if (agrees) next = wanted.NextAfter(next, origin());
    }
    if (!agrees || next < now()) {
      const Parameters kept = schedule_.parameters();
      Fail(Fault::kIncompatible, "the checkpoint has reached t = ", FormatTime(now(), clock()),
           " with ",
           kept.empty() ? "no reports" : absl::StrJoin(kept, "", absl::PairFormatter(" = ")),
           ", and this schedule differs before then");
    }
  }
  Configure(options);
}

Report Engine::CurrentReport() const {
  Report report = {now(), network().spectrum().Rows(), counters(), {}};
  report.followed.reserve(followed_.size());
  for (const std::string& name : followed_) {
    const std::optional<WideId> node = Find(Label::FromText(name));
    report.followed.push_back(node ? std::optional(network().Counts(*node)) : std::nullopt);
  }
  return report;
}

Time Engine::FirstDue(Time earliest, std::optional<Time> origin) const {
  return schedule_.NextAfter(std::max(earliest - 1, timeline_.last().value_or(-kNever)), origin);
}

void Engine::RecordDue() {
  Report report = CurrentReport();
  report.t = due_;
  timeline_.Add(std::move(report));
  due_ = schedule_.NextAfter(due_, origin());
}

void Engine::Verify() const {
  network().RequireNarrowIds();
  RequireScratch(RecountBytes(network()), "the recount");
  VerifyByRecount(network(), cancellation_);
}

void Engine::RequireScratch(uint64_t bytes, absl::string_view purpose) const {
  constexpr uint64_t kAlwaysGranted = 1 << 20;
  if (bytes > kAlwaysGranted) budget_.Require(bytes, purpose);
}

WideId Engine::Locate(Label label) const {
  const std::optional<WideId> node = Find(label);
  if (!node) Fail(Fault::kNotFound, "there is no node ", label.ToString());
  return *node;
}

int64_t Engine::NumberOf(WideId node) const {
  const Label label = LabelOf(node);
  if (label.is_name()) {
    Fail(Fault::kInvalidArgument, "node ", label.name(), " is not an int64; ask for a table");
  }
  return label.number();
}

WideId Engine::Neighbor(WideId node, uint64_t rank) const {
  const uint32_t degree = network().Counts(node).degree;
  if (rank >= degree) {
    Fail(Fault::kInvalidArgument, "rank must be below the node's degree, ", degree, ", not ", rank);
  }
  return network().Neighbor(node, static_cast<uint32_t>(rank));
}

}  // namespace triadic
