#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "base/events.h"
#include "engine/engine.h"
#include "engine/step_limit.h"
#include "graph/counted_graph.h"
#include "graph/labelled_graph.h"

namespace triadic {

// How far into its input files a stream has come, so that reading can resume there.
struct InputMark {
  uint64_t events = 0;
  uint64_t digest = 0;
  uint64_t bytes = 0;       // The length that the input had, if it was a regular file.
  bool is_only = false;     // Whether the stream was blank before it, and was not advanced since.
  bool is_chained = false;  // Which of the two kinds of digest it is.
};

// An engine that its user drives. Its first event decides whether time is the count of events, or
// what the events say; in the second case an event without a time happens at the present.
class Stream final : public Engine {
 public:
  explicit Stream(const Options& options);

  // A stream that starts, at t = 0, with the network of another engine.
  static std::unique_ptr<Stream> From(const Engine& other, const Options& options);

  // Refuses, before any of them is applied, all the times of a call or a file: if they cannot be
  // what the clock counts, or if `keeps_reports` and the reports that they bring cannot fit.
  void Admit(TimeRange times, bool keeps_reports) const;
  // Refuses at once a network of so many nodes, if they could not fit even without edges.
  void RequireRoomForNodes(uint64_t nodes) const;
  // At the end of an input whose times could not be known before: refuses them as Admit would have.
  void ReviewTimes() const;

  // Applies the events of a batch from `next` on, counting it up, until all are done or the limit
  // is reached. If this throws, `next` is the event that failed, and that has changed no edge.
  void Apply(EventSpan batch, size_t& next, const StepLimit& limit);
  // The same for a whole batch, whose times are first checked for order and admitted.
  void Apply(std::span<const Event> events, std::span<const Time> times = {},
             bool times_are_dates = false);

  // Insertions that are counted elsewhere, and then taken all at once.
  struct Bulk {
    uint64_t events = 0;
    std::optional<TimeRange> times;
    bool has_fractions = false;
  };
  // When reports would fall due during them. Nothing if more than `most` would, or if the stream
  // might refuse one of them.
  std::optional<std::vector<Time>> ReportsDuring(const Bulk& bulk, size_t most) const;
  // Moves on as if they had been applied, to the network that has these counts. If this throws,
  // nothing has changed and `take_arrays` has not been called.
  void TakeCounted(const Bulk& bulk, const Dropped& dropped, std::vector<Report> reports,
                   std::span<const uint64_t> counts,
                   absl::FunctionRef<CountedGraph::Arrays()> take_arrays);
  // Equal only for one stream with one network.
  using Version = std::pair<uint64_t, uint64_t>;
  Version version() const { return {serial_, state_.events}; }

  // Admits the times of a call, and refuses them if they fall. They are Times, or whole numbers.
  template <class T>
  void AdmitBatch(std::span<const T> times, bool are_dates = false) const {
    if (times.empty()) return;
    const Time unit = std::is_same_v<T, Time> ? 1 : kTimeUnit;
    if (const auto late = std::ranges::is_sorted_until(times); late != times.end()) {
      FailAsLate(late[0] * unit, late[-1] * unit, are_dates ? Clock::kDate : state_.clock);
    }
    Admit({times.front() * unit, times.back() * unit, are_dates}, true);
  }
  [[noreturn]] static void FailAsLate(Time time, Time reached, Clock clock);

  // Adds the node and its edges to `neighbors`, as one event. If this throws, nothing has changed.
  void Attach(Label node, std::span<const Label> neighbors);

  // Promises that no event will come before `time`.
  void AdvanceTo(Time time, bool is_date = false);

  // Forgets every event and report.
  void StartOver();

  // Uniform draws, which depend on the seed, the history and the number of draws so far.
  Edge DrawEdge();
  NodeId DrawNeighbor(NodeId node);
  // Returns what `draw` does. If that throws, its draws do not count.
  template <class Draws>
  auto Drawing(const Draws& draw) {
    const uint64_t draws = state_.draws;
    try {
      return draw();
    } catch (...) {
      state_.draws = draws;
      throw;
    }
  }

  // All but the network and the timeline.
  struct State {
    uint64_t events = 0;
    bool timed = false;
    Clock clock = Clock::kWhole;
    Time origin = 0;
    Time now = 0;
    uint64_t draws = 0;
    InputMark input;
  };
  const State& state() const { return state_; }
  InputMark& input() { return state_.input; }
  bool is_waiting() const override { return is_waiting_; }
  void set_waiting(bool waiting) { is_waiting_ = waiting; }
  const Dropped& dropped() const { return graph_->dropped(); }
  static std::vector<uint64_t> CountersOf(uint64_t events, const Dropped& dropped);
  LabelKinds label_kinds() const;
  // Whether the network was counted in bulk from its first edge on, so that each node's neighbours
  // are in the order of the edges.
  bool is_only_counted() const {
    return counted_ != nullptr && !window_ && graph_->store().edge_count() == 0;
  }
  // In a window: its edges from the oldest to the newest.
  void ReadAges(std::span<AgedEdge> ages) const;
  // After a count in bulk, this first builds the lists of neighbours.
  const LabelledGraph& graph() const { return CaughtUp(cancellation()); }
  bool is_blank() const {
    return !state_.timed && state_.events == 0 && network().node_count() == 0;
  }
  // In the clock's unit.
  std::optional<Time> window() const { return window_; }
  // The options of reading, with those of the stream's own that decide how a file is read.
  Options ForReading(Options options) const;

  const Network& network() const override {
    return counted_ ? static_cast<const Network&>(*counted_) : graph_->store();
  }
  Time now() const override { return state_.now; }
  Clock clock() const override;
  std::optional<WideId> Find(Label label) const override;
  Label LabelOf(WideId node) const override;
  ColumnType label_type() const override;
  bool has_wide_labels() const override { return label_kinds().wide; }
  std::span<const absl::string_view> counter_names() const override;
  std::vector<uint64_t> counters() const override;
  Parameters rule_parameters() const override;
  std::vector<Warning> warnings() const override;

 private:
  friend class StreamRestorer;

  Parameters rule_as_given() const override;
  TimeUnit UnitAfter(const Options& options) const override;
  std::optional<Time> origin() const override {
    return state_.timed ? std::optional(state_.origin) : std::nullopt;
  }
  Time start() const override { return state_.timed ? state_.origin : kTimeUnit; }
  void CheckSchedule(const Schedule& schedule) const override;
  void ChangeRule(const Options& options) override;

  bool is_counting() const { return !state_.timed && state_.events > 0; }
  // In seconds, the longer of the window and the step, of those that are durations; or else 0.
  Time LongestDuration() const;
  // Whether plain numbers are taken for seconds although nobody has said that they are.
  bool AssumesSeconds() const;
  // The part of Admit that holds for any stretch of an input.
  void RequireFitUnit(TimeRange times) const;
  void RequireFitForCounting() const;
  // A report is final, so nothing may happen at its time any more.
  Time EarliestEvent() const { return state_.now + (timeline().last() == state_.now ? 1 : 0); }
  // Given the first time: listed times may come before it.
  Time FirstReportable(Time time) const {
    return schedule().listed().empty() ? time : -kLatestTime;
  }
  // Records the reports due before `time` and moves there; false if the limit came first.
  bool MoveTo(Time time, bool is_date, const StepLimit& limit);
  // Returns the event's time.
  Time BeginEvent();
  void EndEvent();
  // If memory is refused, the report stays due, and the next event fails for it instead.
  void TryToRecordDue();
  uint64_t Draw(uint64_t bound);
  LabelledGraph& CaughtUp(const Cancellation& cancellation) const;
  // Only a long call may be cancelled while the graph catches up.
  LabelledGraph& GraphToChange(bool is_long_call);
  // Keeps the counters and the kinds of label.
  std::unique_ptr<LabelledGraph> EmptyGraph() const;
  static uint64_t NextSerial();

  std::optional<SpanOption> window_option_;
  std::optional<Time> window_;
  std::optional<uint64_t> seed_;
  bool is_waiting_ = false;
  State state_;
  uint64_t serial_ = NextSerial();
  mutable std::unique_ptr<LabelledGraph> graph_;
  // While there is one, it is the network, and the graph may hold just its beginning, or nothing.
  std::unique_ptr<CountedGraph> counted_;
  mutable bool is_graph_behind_ = false;
};

}  // namespace triadic
