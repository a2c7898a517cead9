#pragma once

#include <memory>

#include "engine/engine.h"
#include "snapshot/records.h"

namespace triadic {

// Builds one kind of engine from its own records. It trusts nothing that they say.
class Restorer : public RecordSink {
 public:
  // Called after the last of them, once the timeline is in place.
  virtual void Finish() = 0;
};

// One that has been given the state record of its kind of engine, and allocates only when the
// records of the network follow.
class KindRestorer : public Restorer {
 public:
  virtual absl::string_view store_name() const { return "general"; }
  // The present time and counters.
  virtual Report WithoutRows() const = 0;
};

}  // namespace triadic
