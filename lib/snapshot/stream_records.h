#pragma once

#include <vector>

#include "engine/stream.h"
#include "snapshot/graph_records.h"
#include "snapshot/restorer.h"

namespace triadic {

void SaveRecords(const Stream& stream, RecordSink& sink);

class StreamRestorer final : public KindRestorer {
 public:
  static std::unique_ptr<Stream> Blank(const Options& options) {
    return std::make_unique<Stream>(options);
  }

  // `stream` must be blank.
  StreamRestorer(Stream& stream, const snapshot::StreamState& state);

  void Accept(const snapshot::Record& record) override;
  void Finish() override;
  Report WithoutRows() const override { return {stream_.now(), {}, stream_.counters()}; }

 private:
  void AcceptAges(const snapshot::EdgeAges& ages);

  Stream& stream_;
  LabelledGraph& graph_;
  GraphRestorer network_;
  std::vector<bool> aged_;
  Time newest_age_ = -kNever;
};

}  // namespace triadic
