#pragma once

#include "engine/general_growth.h"
#include "snapshot/graph_records.h"
#include "snapshot/growth_records.h"

namespace triadic {

void SaveRecords(const GeneralGrowth& growth, RecordSink& sink);

class GeneralGrowthRestorer final : public GrowthRestorer {
 public:
  static std::unique_ptr<GeneralGrowth> Blank(const Options& options);

  GeneralGrowthRestorer(GeneralGrowth& blank, const snapshot::GeneralGrowthState& state);

  void Accept(const snapshot::Record& record) override;
  void Finish() override;
  Report WithoutRows() const override;

 private:
  GeneralGrowth& growth_;
  uint64_t labelled_;
  GraphRestorer graph_;
};

}  // namespace triadic
