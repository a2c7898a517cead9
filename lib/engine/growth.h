#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "engine/engine.h"
#include "engine/step_limit.h"
#include "models/growth_rule.h"

namespace triadic {

// An engine that a model drives towards a size, which for most models is the number of nodes.
class Growth : public Engine {
 public:
  // With finite `seconds` it returns after about that long, or once it has recorded many reports.
  // Refuses at once a size that will not fit. Whatever happens, it stands after a whole step.
  void GrowTo(uint64_t size, double seconds = std::numeric_limits<double>::infinity()) {
    Advance(size, {seconds, timeline()});
  }

  virtual uint64_t reached() const = 0;
  // The size at which the model is complete, or 0 if users must say.
  virtual uint64_t end() const { return 0; }
  // Whether each size is a network of its own, rather than a stage on the way to a larger one.
  bool is_sized() const { return rule().model().Takes("n"); }
  virtual uint64_t TimeAt(uint64_t size) const { return size; }
  // The bytes that it will hold at a size. Throws if it cannot get there.
  virtual uint64_t EstimateBytes(uint64_t size) const = 0;

  // Throws if it knows that such a size will not fit, and says which would.
  virtual void RequireRoom(uint64_t /*size*/, absl::string_view /*purpose*/) const {}

  History history() const { return history_; }
  const GrowthRule& rule() const { return history_.back().rule; }

  Parameters rule_parameters() const final { return rule().parameters(); }
  std::vector<Warning> warnings() const final;

 protected:
  Growth(const Options& options, const GrowthRule& rule)
      : Engine(options), history_{{0, rule, kDrawsVersion}} {}

  virtual void Advance(uint64_t size, const StepLimit& limit) = 0;
  // Prepares to go on under the last of these rules. If this throws, nothing has changed.
  virtual void Adopt(History history) = 0;

  // A subclass calls Begin once it has made its first network, or Resume once it has restored one.
  void Begin();
  void Resume();
  void RequireSize(uint64_t size, uint64_t largest) const;
  // To be called before any step is taken.
  void UseCurrentDraws();
  void BeginEpoch(const GrowthRule& rule);
  // Attends to reports, cancellation and the limit, in a call that began at time `first` and whose
  // steps handle about `links` edges. Returns when to pause again, or the present time to stop.
  uint64_t Pause(uint64_t first, const StepLimit& limit, uint64_t links);

  // Finds a label among `count` nodes whose labels are the numbers from `first` up.
  static std::optional<WideId> FindNumbered(Label label, uint64_t first, uint64_t count);

 private:
  friend class GrowthRestorer;

  uint64_t t() const { return static_cast<uint64_t>(WholePart(now())); }
  Time start() const final { return WholeTime(history_.front().first_node); }
  void CheckSchedule(const Schedule& schedule) const final;
  void ChangeRule(const Options& options) final;

  std::vector<Epoch> history_;
};

}  // namespace triadic
