// What the records of both kinds of growth share.
#pragma once

#include <algorithm>

#include "engine/growth.h"
#include "snapshot/restorer.h"

namespace triadic {

using EpochList = google::protobuf::RepeatedPtrField<snapshot::Epoch>;

// A state's record holds the last so many epochs, and records of early history the others. An
// epoch's one long parameter is a path, so that they fit.
inline constexpr size_t kEpochsPerRecord = 1024;

inline void Encode(History history, EpochList& list) {
  for (const Epoch& epoch : history.last(std::min(history.size(), kEpochsPerRecord))) {
    snapshot::Epoch& message = *list.Add();
    message.set_first_node(epoch.first_node);
    message.set_draws_version(epoch.draws_version);
    Encode(epoch.rule.parameters(), *message.mutable_parameters());
  }
}

class GrowthRestorer : public KindRestorer {
 protected:
  // Gives a new growth its history up to time t.
  GrowthRestorer(Growth& growth, const EpochList& epochs, uint64_t t) {
    std::vector<Epoch> history;
    for (const snapshot::Epoch& epoch : epochs) {
      const Options options = Decode(epoch.parameters());
      const GrowthRule rule(options);
      const uint64_t first = epoch.first_node();
      Expect(options.Has("seed") == rule.model().Takes("seed") &&
                 &rule.model() == &growth.rule().model() && rule.m == growth.rule().m &&
                 first <= t && (history.empty() || first > history.back().first_node),
             "its history is out of order");
      history.push_back({first, rule, epoch.draws_version()});
    }
    Expect(!history.empty() && history.back().rule == growth.rule(),
           "its history and its parameters disagree");
    growth.history_ = std::move(history);
  }
};

}  // namespace triadic
