#pragma once

#include "engine/append_growth.h"
#include "snapshot/growth_records.h"
#include "snapshot/lean_records.h"

namespace triadic {

void SaveRecords(const AppendGrowth& growth, RecordSink& sink);

class AppendGrowthRestorer final : public GrowthRestorer {
 public:
  static std::unique_ptr<AppendGrowth> Blank(const Options& options);

  AppendGrowthRestorer(AppendGrowth& blank, const snapshot::GrowthState& state);

  void Accept(const snapshot::Record& record) override;
  void Finish() override;
  absl::string_view store_name() const override { return lean_state_ ? "lean" : "full"; }
  Report WithoutRows() const override;

 private:
  // Chooses the store. A full snapshot goes into the lean one if it would not fit otherwise.
  void BeginNetwork();
  template <uint32_t kM>
  void CheckNodes(Records<kM> shape, const snapshot::GrownNodes& nodes) const;
  template <uint32_t kM>
  void RestoreNodes(Records<kM> records, const snapshot::GrownNodes& nodes);
  void ImportNodes(const snapshot::GrownNodes& nodes);

  AppendGrowth& growth_;
  uint64_t node_count_;
  std::optional<LookAhead::State> lean_state_;
  bool has_begun_ = false;
  uint64_t next_node_ = 0;
  std::optional<LeanRestorer> lean_;
  std::optional<Executor> executor_;
  std::jthread faulting_;
};

}  // namespace triadic
