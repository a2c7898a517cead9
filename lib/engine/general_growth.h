#pragma once

#include <cstdint>
#include <memory>

#include "engine/growth.h"
#include "engine/initial_mark.h"
#include "engine/label_type.h"
#include "graph/labels.h"
#include "models/model.h"

namespace triadic {

// A growth on the general store, which serves every model and every start.
class GeneralGrowth final : public Growth {
 public:
  // Starts from a copy of `initial`, unless that is null. Cancelling `initial` stops the copy, and
  // `bytes_held` count against the memory limit while it is made.
  GeneralGrowth(const Options& options, const GrowthRule& rule, const Engine* initial,
                uint64_t bytes_held = 0);

  const ModelState& state() const { return state_; }
  // How many nodes, from the first, have labels of their own.
  uint64_t labelled() const { return labelled_; }
  const InitialMark& initial_mark() const { return initial_mark_; }

  uint64_t reached() const override { return state_.t / model_->steps_per_size(); }
  uint64_t end() const override { return model_->EndOf(state_); }
  uint64_t TimeAt(uint64_t size) const override { return size * model_->steps_per_size(); }
  uint64_t EstimateBytes(uint64_t size) const override;

  const Network& network() const override { return state_.store; }
  Time now() const override { return WholeTime(state_.t); }
  std::optional<WideId> Find(Label label) const override;
  Label LabelOf(WideId node) const override;
  bool is_numbered() const override { return labelled_ == 0; }
  ColumnType label_type() const override { return LabelType(labels_.kinds()); }
  bool has_wide_labels() const override { return labels_.kinds().wide; }
  std::span<const absl::string_view> counter_names() const override;
  std::vector<uint64_t> counters() const override;

 private:
  friend class GeneralGrowthRestorer;

  // Without a network, for a restorer to fill.
  explicit GeneralGrowth(const Options& options, const GrowthRule& rule);

  void Advance(uint64_t size, const StepLimit& limit) override;
  void Adopt(History history) override;

  // Reserves memory for the gain, or refuses it. The result may be a thread, which faults in that
  // memory until it is destroyed.
  std::jthread MakeRoom(GeneralStore& store, Model::Extent gain, absl::string_view purpose) const;
  void BeginModel(const Model& model, ModelState& state) const;
  void AddLabel(Label label);
  // Chooses the labels of new nodes, once the given ones are known.
  void NumberTheRest();
  bool awaits_size() const { return is_sized() && end() == 0; }
  GrowthRule SizedRule(uint64_t size) const;

  ModelState state_{GeneralStore(budget_)};
  std::unique_ptr<Model> model_;
  Labels labels_{budget_};
  InitialMark initial_mark_;
  uint64_t labelled_ = 0;
  uint64_t first_number_ = 0;  // The label of the first node after those.
};

}  // namespace triadic
