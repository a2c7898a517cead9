// The seam between an engine's state and its bytes. Saving sends records to a sink; a frame writer
// stores them, and a restorer builds an engine from them, which is also how engines are cloned.
#pragma once

#include <optional>

#include "base/error.h"
#include "base/time.h"
#include "options/options.h"
#include "snapshot.pb.h"

namespace triadic {

class RecordSink {
 public:
  virtual ~RecordSink() = default;
  virtual void Accept(const snapshot::Record& record) = 0;
  // Whether the next record matters, if it has this field. If not, it may be passed over.
  virtual bool Wants(int /*field*/) const { return true; }
};

// A record on an arena of its own. One on the heap frees its parts twice, or never, if memory is
// refused while it is being filled.
class ArenaRecord {
 public:
  snapshot::Record& operator*() const { return *record_; }

 private:
  google::protobuf::Arena arena_;
  snapshot::Record* record_ = snapshot::Record::default_instance().New(&arena_);
};

// For content that has good checksums and makes no sense.
inline void Expect(bool sensible, const char* otherwise) {
  if (!sensible) Fail(Fault::kBadData, otherwise);
}

using ParameterList = google::protobuf::RepeatedPtrField<snapshot::Parameter>;

void Encode(const Parameters& parameters, ParameterList& list);
Options Decode(const ParameterList& list);

void Encode(Time time, snapshot::Time& message);
Time Decode(const snapshot::Time& message);

}  // namespace triadic
