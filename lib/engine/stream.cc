#include "engine/stream.h"

#include <array>
#include <limits>
#include <unordered_map>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "base/error.h"
#include "base/numbers.h"
#include "base/random.h"
#include "engine/label_type.h"
#include "input/refusal.h"

namespace triadic {
namespace {

constexpr double kNoLimit = std::numeric_limits<double>::infinity();

std::optional<SpanOption> ChosenWindow(const Options& options) {
  return options.Has("window") ? std::optional(SpanOption(options, "window")) : std::nullopt;
}

// Ages are whole multiples of the clock's last place, so rounding up decides each as exactly.
std::optional<Time> LengthOf(const std::optional<SpanOption>& window, const TimeUnit& unit) {
  return window ? std::optional(unit.Measure(*window).RoundedUp()) : std::nullopt;
}

}  // namespace

Stream::Stream(const Options& options)
    : Engine(options, TimeUnit(options)),
      window_option_(ChosenWindow(options)),
      window_(LengthOf(window_option_, unit())),
      graph_(std::make_unique<LabelledGraph>(window_.has_value(), budget_)) {
  if (options.Has("seed")) seed_ = options.Count("seed");
}

std::unique_ptr<Stream> Stream::From(const Engine& other, const Options& options) {
  if (options.Has("window")) {
    Fail(Fault::kInvalidArgument, "window must not be given, as the network's edges have no times");
  }
  auto stream = std::make_unique<Stream>(options);
  stream->InheritLabels(other, options);
  Executor executor(stream->resources().threads);
  stream->graph_->CatchUp(
      other.network(), [&](NodeId node) { return other.LabelOf(node); }, other.cancellation(),
      executor);
  return stream;
}

void Stream::FailAsLate(Time time, Time reached, Clock clock) {
  Fail(Fault::kBadData, "an event at ", FormatTime(time, clock), " is late: the stream is at ",
       FormatTime(reached, clock));
}

Time Stream::LongestDuration() const {
  const Time window = window_option_ && window_option_->is_duration ? window_option_->amount : 0;
  return std::max(window, schedule().duration());
}

bool Stream::AssumesSeconds() const {
  return !unit().is_given() &&
         (LongestDuration() > 0 || schedule().lists_dates() || state_.clock == Clock::kDate);
}

void Stream::RequireFitUnit(TimeRange times) const {
  if (is_counting()) {
    Fail(Fault::kInvalidArgument, "times must not be given, as earlier events had none");
  }
  if (times.are_dates) {
    // Such numbers would be dates before 1974.
    if (state_.timed && state_.clock != Clock::kDate && !unit().is_given() &&
        now() < WholeTime(100'000'000)) {
      Fail(Fault::kBadData, "a date cannot follow the plain time ", FormatTime(now()),
           "; give time_unit s if that counts seconds since 1970");
    }
    if (unit().is_seconds()) return;
    Fail(Fault::kBadData, "the times are dates, but time_unit ", unit().name(),
         " is for plain numbers");
  }
  if (AssumesSeconds()) RefuseSubseconds(times);
}

void Stream::Admit(TimeRange times, bool keeps_reports) const {
  RequireFitUnit(times);
  if (!times.are_dates && state_.clock != Clock::kDate && !unit().is_given()) {
    RefuseDays(
        {origin().value_or(times.first), std::max(times.last, origin() ? now() : times.last)},
        LongestDuration());
  }
  if (!keeps_reports) return;
  constexpr Int128 kBeyondAnyMemory = Int128{1} << 50;
  const Int128 reports = schedule().FewestWithin(times.last - (origin() ? now() : times.first));
  if (reports < 2) return;
  RequireScratch(
      static_cast<uint64_t>(std::min(reports, kBeyondAnyMemory)) * Timeline::kLeastReportBytes,
      "keeping the reports that fall due");
}

void Stream::RequireRoomForNodes(uint64_t nodes) const {
  const uint64_t more = nodes - std::min(nodes, network().node_count());
  budget().Require(GeneralStore::EstimateBytes(more, 0) + more * sizeof(Label),
                   absl::StrCat("a network of ", nodes, " declared nodes"));
}

void Stream::ReviewTimes() const {
  if (!state_.timed || state_.clock == Clock::kDate || unit().is_given()) return;
  RefuseDays({state_.origin, state_.now}, LongestDuration());
}

bool Stream::MoveTo(Time time, bool is_date, const StepLimit& limit) {
  if (!state_.timed) {
    state_.timed = true;
    if (is_date) state_.clock = Clock::kDate;
    state_.origin = time;
    ResetDue(FirstReportable(time));
    state_.now = std::min(time, due());
  }
  if (time < EarliestEvent()) FailAsLate(time, EarliestEvent(), state_.clock);
  const auto reach = [&](Time then) {
    state_.now = then;
    if (window_) graph_->Expire(then - *window_);
  };
  while (due() < time) {
    reach(due());
    RecordDue();
    cancellation().Poll();
    if (limit.IsReached()) return false;
  }
  if (state_.clock == Clock::kWhole && !IsWhole(time)) state_.clock = Clock::kDecimal;
  reach(time);
  return true;
}

void Stream::AdvanceTo(Time time, bool is_date) {
  Admit({time, time, is_date}, true);
  if (window_) GraphToChange(true);
  MoveTo(time, is_date, {kNoLimit, timeline()});
  state_.input.is_only = false;
}

void Stream::StartOver() {
  graph_ = std::make_unique<LabelledGraph>(window_.has_value(), budget_);
  counted_.reset();
  is_graph_behind_ = false;
  serial_ = NextSerial();
  state_ = {.draws = state_.draws, .input = {}};
  timeline().Drop();
  timeline().set_last(std::nullopt);
}

void Stream::RequireFitForCounting() const {
  if (LongestDuration() > 0) {
    Fail(Fault::kInvalidArgument,
         "window and every must be plain numbers, as the events have no times");
  }
  schedule().RequireCounts(1);
}

Time Stream::BeginEvent() {
  if (state_.timed) return state_.now;
  if (state_.events == 0) {
    RequireFitForCounting();
    ResetDue(start());
  }
  RecordIfDue();  // If memory was refused for it at its time.
  return state_.now + kTimeUnit;
}

void Stream::EndEvent() {
  ++state_.events;
  if (state_.timed) return;
  state_.now += kTimeUnit;
  if (window_) graph_->Expire(state_.now - *window_);
}

void Stream::TryToRecordDue() {
  try {
    RecordDue();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the event itself succeeded.
  }
}

void Stream::Apply(EventSpan batch, size_t& next, const StepLimit& limit) {
  constexpr size_t kEventsBetweenPolls = 256;
  const auto [events, times, are_dates] = batch;
  if (next < times.size()) RequireFitUnit({times[next], times[next], are_dates});
  const bool watches = !times.empty() && !are_dates && AssumesSeconds();
  if (events.size() > 1) cancellation().Poll();
  LabelledGraph& graph = GraphToChange(events.size() > 1);
  const LabelledGraph::HintScope hints(graph);
  while (next < events.size()) {
    if (!times.empty()) {
      if (watches && times[next] >= kTooManySeconds) RefuseSubseconds({times[next], times[next]});
      if (!MoveTo(times[next], are_dates, limit)) return;
    }
    graph.Apply(events, next, BeginEvent());
    EndEvent();
    ++next;

    const bool reports = is_counting() && due() == state_.now;
    if (reports) TryToRecordDue();
    if (!reports && next % kEventsBetweenPolls != 0) continue;
    if (next < events.size()) cancellation().Poll();
    if (limit.IsReached()) return;
  }
}

void Stream::Apply(std::span<const Event> events, std::span<const Time> times,
                   bool times_are_dates) {
  AdmitBatch(times, times_are_dates);
  size_t next = 0;
  Apply({events, times, times_are_dates}, next, {kNoLimit, timeline()});
}

void Stream::Attach(Label node, std::span<const Label> neighbors) {
  std::vector<Event> events = {{node, Label(), EventKind::kAddNode}};
  events.reserve(neighbors.size() + 1);
  for (const Label neighbor : neighbors) events.push_back({node, neighbor});
  LabelledGraph& graph = GraphToChange(false);
  graph.Attach(events, BeginEvent());
  EndEvent();
  if (is_counting() && due() == state_.now) TryToRecordDue();
}

uint64_t Stream::Draw(uint64_t bound) {
  if (!seed_) seed_ = DrawSeed();
  return Below(RandomSource(*seed_, 0).Step(state_.draws++).Word(0), bound);
}

Edge Stream::DrawEdge() {
  if (network().edge_count() == 0) Fail(Fault::kNotFound, "there is no edge to draw");
  Edge edge{};
  network().ReadEdges(Draw(network().edge_count()), {&edge, 1});
  return edge;
}

NodeId Stream::DrawNeighbor(NodeId node) {
  const uint32_t degree = network().Counts(node).degree;
  if (degree == 0)
    Fail(Fault::kNotFound, "node ", LabelOf(node).ToString(), " has no neighbour to draw");
  return network().Neighbor(node, static_cast<uint32_t>(Draw(degree)));
}

Clock Stream::clock() const {
  return state_.clock == Clock::kWhole && schedule().HasFractions() ? Clock::kDecimal
                                                                    : state_.clock;
}

std::optional<WideId> Stream::Find(Label label) const {
  if (counted_) return counted_->Find(label);
  const Slot slot = graph_->labels().Find(label);
  return slot == kNone ? std::nullopt : std::optional(graph_->store().PositionOf(slot));
}

Label Stream::LabelOf(WideId node) const {
  return counted_ ? counted_->LabelOf(node) : graph_->labels().Of(graph_->store().SlotAt(node));
}

ColumnType Stream::label_type() const { return LabelType(label_kinds()); }

std::span<const absl::string_view> Stream::counter_names() const {
  static constexpr std::array<absl::string_view, 5> kNames = {"events", "loops", "repeats",
                                                              "absent_removals", "expired"};
  return kNames;
}

std::vector<uint64_t> Stream::counters() const { return CountersOf(state_.events, dropped()); }

std::vector<uint64_t> Stream::CountersOf(uint64_t events, const Dropped& dropped) {
  return {events, dropped.loops, dropped.repeats, dropped.absent_removals, dropped.expired};
}

Parameters Stream::rule_parameters() const {
  Parameters parameters;
  if (window_) parameters.emplace_back("window", FormatTime(*window_));
  if (!unit().is_seconds()) parameters.emplace_back("time_unit", unit().name());
  if (seed_) parameters.emplace_back("seed", absl::StrCat(*seed_));
  return parameters;
}

Parameters Stream::rule_as_given() const {
  Parameters parameters;
  if (window_option_) parameters.emplace_back("window", window_option_->text);
  if (unit().is_given()) parameters.emplace_back("time_unit", unit().name());
  if (seed_) parameters.emplace_back("seed", absl::StrCat(*seed_));
  return parameters;
}

Options Stream::ForReading(Options options) const {
  if (window_option_) options.Set("window", window_option_->text);
  if (has_text_labels() || !options.Has("labels")) options.Set("labels", label_mode());
  return options;
}

std::vector<Warning> Stream::warnings() const {
  // Slips come from typing, so larger networks are spared the pass.
  constexpr uint64_t kMostTypedNodes = 20'000;
  std::vector<Warning> all = Engine::warnings();
  if (label_type() != ColumnType::kText || network().node_count() > kMostTypedNodes) return all;
  std::unordered_map<std::string, NodeId> spelled;
  for (NodeId node = 0; node < network().node_count(); ++node) {
    const std::string name = LabelOf(node).ToString();
    const auto [other, is_new] = spelled.emplace(
        absl::AsciiStrToLower(absl::StripSuffix(absl::StripAsciiWhitespace(name), ".")), node);
    if (is_new) continue;
    all.push_back(
        {"names",
         absl::StrCat(Shown(LabelOf(other->second).ToString()), " and ", Shown(name),
                      " are two nodes, as letter case, blanks and full stops count in names")});
    break;
  }
  return all;
}

void Stream::CheckSchedule(const Schedule& schedule) const {
  if (is_counting()) schedule.RequireCounts(1);
}

// The unit may be said late, since its absence is often noticed only when a batch is refused.
TimeUnit Stream::UnitAfter(const Options& options) const {
  const TimeUnit given(options);
  if (!given.is_given()) return unit();
  if (state_.timed && unit().is_given() && given != unit()) {
    options.Refuse("time_unit", absl::StrCat(unit().name(), " as before"));
  }
  if (state_.clock == Clock::kDate && !given.is_seconds()) {
    options.Refuse("time_unit", "s, as the times are dates");
  }
  return given;
}

// A window may be spelled anew, but keeps its length once it has been used.
void Stream::ChangeRule(const Options& options) {
  const TimeUnit next_unit = UnitAfter(options);
  std::optional<SpanOption> window = options.Has("window") ? ChosenWindow(options) : window_option_;
  const std::optional<Time> length = LengthOf(window, next_unit);
  if (options.Has("window") && length != LengthOf(window_option_, next_unit)) {
    options.Refuse("window", "as when the stream was made");
  }
  if (length != window_ && state_.timed) {
    options.Refuse("time_unit", "s, as the window has been counted in seconds so far");
  }
  if (options.Has("seed")) seed_ = options.Count("seed");
  window_option_ = std::move(window);
  window_ = length;
}

}  // namespace triadic
