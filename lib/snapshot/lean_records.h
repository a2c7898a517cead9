// The records of a lean store: its counts, its irregular links, and the lists of its look-ahead.
#pragma once

#include <vector>

#include "models/lean/lean_store.h"
#include "snapshot/records.h"

namespace triadic {

void Encode(const LookAhead::State& state, snapshot::LeanState& message);
LookAhead::State Decode(const snapshot::LeanState& message);

void SaveRecords(const LeanStore& store, const Cancellation& cancellation, RecordSink& sink);

class LeanRestorer final : public RecordSink {
 public:
  // The store is new, and has room for that many nodes.
  LeanRestorer(LeanStore& store, uint64_t nodes, const LookAhead::State& ahead);

  void Accept(const snapshot::Record& record) override;

 private:
  void AcceptNodes(const snapshot::LeanNodes& nodes);
  void AcceptLinks(const snapshot::IrregularLinks& links);
  void AcceptWatched(const snapshot::WatchedNodes& watched);

  LeanStore& store_;
  uint64_t nodes_;
  uint64_t last_edge_;
};

}  // namespace triadic
