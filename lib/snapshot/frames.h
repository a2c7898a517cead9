// Records as bytes: a signature, then for each record its length, itself and a checksum. Each
// checksum is seeded with the one before, so a dropped, repeated or moved record breaks the chain.
#pragma once

#include <cstdint>
#include <string>

#include "base/bytes.h"
#include "snapshot/records.h"

namespace triadic {

class FrameWriter final : public RecordSink {
 public:
  explicit FrameWriter(Sink& sink);

  void Accept(const snapshot::Record& record) override;
  void Flush();

 private:
  Sink& sink_;
  std::string pending_;
  uint64_t checksum_ = 0;
};

bool StartsAsSnapshot(Source& source);

// Passes on every record up to the closing one, after which the source must end. In a large file,
// those that are not wanted are neither read nor checked.
void ReadFrames(Source& source, RecordSink& records);

}  // namespace triadic
