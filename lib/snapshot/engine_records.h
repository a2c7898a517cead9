// The records of any engine, in order: the header, those of its kind, its reports, the closing.
#pragma once

#include <memory>

#include "engine/engine.h"
#include "snapshot/outline_records.h"
#include "snapshot/restorer.h"

namespace triadic {

void SaveRecords(const Engine& engine, RecordSink& sink);

class EngineRestorer final : public RecordSink {
 public:
  EngineRestorer(Resources resources, bool is_outline)
      : resources_(resources), is_outline_(is_outline) {}

  bool Wants(int field) const override;
  void Accept(const snapshot::Record& record) override;
  std::unique_ptr<Engine> Finish();

 private:
  void AcceptHeader(const snapshot::Header& header);
  template <class Kind, class State>
  void Begin(const State& state);
  void AcceptState(const snapshot::Record& record);
  void AcceptReport(const snapshot::Report& message);
  void AcceptClosing(const snapshot::Closing& closing);

  Resources resources_;
  bool is_outline_;
  std::optional<Options> parameters_;
  ArenaRecord early_;  // All the records of early history, merged.
  std::unique_ptr<Engine> engine_;
  std::unique_ptr<KindRestorer> kind_;
  std::unique_ptr<OutlineRestorer> outline_;  // If so, the engine stays blank but for its timeline.
  uint32_t format_version_ = 0;
  bool closed_ = false;
};

}  // namespace triadic
