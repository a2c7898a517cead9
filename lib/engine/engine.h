// A network, what drives it, and its timeline. Queries work on any engine.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/cancellation.h"
#include "base/label.h"
#include "engine/resources.h"
#include "engine/schedule.h"
#include "engine/timeline.h"
#include "graph/network.h"
#include "input/time_unit.h"
#include "options/options.h"
#include "platform/memory_budget.h"
#include "spectrum/report.h"
#include "table/table.h"

namespace triadic {

// Something that users should know about a result.
struct Warning {
  absl::string_view topic;
  std::string text;
};

// How an engine holds its network.
struct Storage {
  // Work that must be done before the next node can be attached.
  struct Pass {
    uint64_t number;  // 0 for one that prepares the others.
    uint64_t reached;
    uint64_t end;
  };

  absl::string_view name;
  uint64_t steps_ahead = 0;  // It rises with such work, if a snapshot would keep that.
  std::optional<Pass> pass = std::nullopt;
};

class Engine {
 public:
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  virtual const Network& network() const = 0;
  virtual Storage storage() const { return {"general"}; }
  // Whether it has been loaded without its network.
  virtual bool is_outline() const { return false; }
  virtual uint64_t RoughSnapshotBytes() const;

  virtual Time now() const = 0;
  virtual Clock clock() const { return Clock::kWhole; }

  virtual std::optional<WideId> Find(Label label) const = 0;
  virtual Label LabelOf(WideId node) const = 0;
  // Whether each node's label is its position.
  virtual bool is_numbered() const { return false; }
  // The narrowest type of column that holds every label.
  virtual ColumnType label_type() const { return ColumnType::kInt64; }
  // Whether some label is an integer that a double would round.
  virtual bool has_wide_labels() const { return false; }
  // The option labels: auto, text or numbers.
  absl::string_view label_mode() const { return label_mode_; }
  bool has_text_labels() const { return label_mode_ == "text"; }
  ColumnType label_column_type() const {
    return has_text_labels() ? ColumnType::kText : label_type();
  }

  // Whether it is fed by an input that had nothing to give when it was last asked.
  virtual bool is_waiting() const { return false; }

  // What the summary counts beyond the network itself.
  virtual std::span<const absl::string_view> counter_names() const = 0;
  virtual std::vector<uint64_t> counters() const = 0;

  // The options that make such an engine: its rule, then its tracking.
  virtual Parameters parameters() const;
  // In words that are equal just when the rules are.
  virtual Parameters rule_parameters() const = 0;
  virtual std::vector<Warning> warnings() const;
  // The reader's doubts about the latest input. Snapshots do not keep them.
  const std::vector<std::string>& input_warnings() const { return input_warnings_; }
  void set_input_warnings(std::vector<std::string> all) { input_warnings_ = std::move(all); }

  // Goes on with those of the options that are given. If this throws, nothing has changed.
  void Configure(const Options& options);
  // Takes on the options' tracking, provided that it would have given the reports held so far.
  void Retrack(const Options& options);

  bool has_schedule() const { return !schedule_.is_empty(); }
  virtual Report CurrentReport() const;
  Timeline& timeline() { return timeline_; }
  const Timeline& timeline() const { return timeline_; }
  const std::vector<std::string>& followed() const { return followed_; }

  // Throws Fault::kNotFound if there is no such node.
  WideId Locate(Label label) const;
  // Throws if the node's label is not an int64.
  int64_t NumberOf(WideId node) const;
  WideId Neighbor(WideId node, uint64_t rank) const;

  // Throws unless the counts agree with a recount by another method.
  void Verify() const;

  // Throws unless a call's working memory or result fits in the budget beside the engine. A little
  // always does, so that an engine at its limit can still be read in pages.
  void RequireScratch(uint64_t bytes, absl::string_view purpose) const;
  // Counts memory against the budget while the engine goes on changing.
  MemoryLoan Lend(uint64_t bytes) { return MemoryLoan(budget_, bytes); }

  Cancellation& cancellation() { return cancellation_; }
  const Cancellation& cancellation() const { return cancellation_; }
  const MemoryBudget& budget() const { return budget_; }
  const Resources& resources() const { return resources_; }
  bool has_second_thread() const { return resources_.threads > 1; }

 protected:
  // A subclass calls ResetDue once it knows the time.
  explicit Engine(const Options& options, const TimeUnit& unit = {});

  // For an engine that starts from the other's network, with these options.
  void InheritLabels(const Engine& other, const Options& options) {
    if (!options.Has("labels")) label_mode_ = other.label_mode_;
  }

  // The rule in words that keep all its meaning when they are read again.
  virtual Parameters rule_as_given() const { return rule_parameters(); }
  // The unit that the clock would have after Configure.
  virtual TimeUnit UnitAfter(const Options& /*options*/) const { return {}; }
  // The first time that was given, unless the clock counts.
  virtual std::optional<Time> origin() const { return std::nullopt; }
  // Whether that one of the followed nodes is known not to exist.
  virtual bool IsAbsent(size_t followed) const;
  // Where a regular schedule starts.
  virtual Time start() const = 0;
  virtual void CheckSchedule(const Schedule& schedule) const = 0;
  virtual void ChangeRule(const Options& options) = 0;

  const TimeUnit& unit() const { return unit_; }
  const Schedule& schedule() const { return schedule_; }
  // When the next report falls due.
  Time due() const { return due_; }
  // Finds the first time from `earliest` on that has not been reported.
  void ResetDue(Time earliest) { due_ = FirstDue(earliest, origin()); }
  Time FirstDue(Time earliest, std::optional<Time> origin) const;
  // Records the network as it stands as the report that is due.
  void RecordDue();
  void RecordIfDue() {
    if (due_ == now()) RecordDue();
  }

  MemoryBudget budget_;

 private:
  Cancellation cancellation_;
  Resources resources_;
  absl::string_view label_mode_;
  std::vector<std::string> input_warnings_;
  TimeUnit unit_;
  Schedule schedule_;
  std::vector<std::string> followed_;
  Timeline timeline_{budget_};
  Time due_ = kNever;
};

}  // namespace triadic
