#pragma once

#include <string>
#include <vector>

#include "engine/engine.h"

namespace triadic {

// What a snapshot says of an engine beside its network: the parameters, the reports and the present
// spectrum. It is quick to read, and refuses all that needs a node or an edge.
class Outline final : public Engine, private Network {
 public:
  struct Contents {
    Parameters parameters;
    Clock clock;
    absl::string_view store;
    std::span<const absl::string_view> counter_names;
    std::vector<Warning> warnings;
    Report present;  // Its followed nodes may be left out.
  };

  Outline(const Options& options, Contents contents);

  [[noreturn]] static void Refuse();

  const Network& network() const override { return *this; }
  Storage storage() const override { return {contents_.store}; }
  Time now() const override { return contents_.present.t; }
  Clock clock() const override { return contents_.clock; }
  std::optional<WideId> Find(Label /*label*/) const override { Refuse(); }
  Label LabelOf(WideId /*node*/) const override { Refuse(); }
  bool is_outline() const override { return true; }
  std::span<const absl::string_view> counter_names() const override {
    return contents_.counter_names;
  }
  std::vector<uint64_t> counters() const override { return contents_.present.counters; }
  Parameters rule_parameters() const override { Refuse(); }
  Parameters parameters() const override { return contents_.parameters; }
  std::vector<Warning> warnings() const override;
  Report CurrentReport() const override { return contents_.present; }

 private:
  Time start() const override { Refuse(); }
  void CheckSchedule(const Schedule& /*schedule*/) const override { Refuse(); }
  void ChangeRule(const Options& /*options*/) override { Refuse(); }
  bool IsAbsent(size_t followed) const override;

  uint64_t node_count() const override { return node_count_; }
  uint64_t edge_count() const override { return edge_count_; }
  const Spectrum& spectrum() const override { Refuse(); }
  NodeCounts Counts(WideId /*node*/) const override { Refuse(); }
  WideId Neighbor(WideId /*node*/, uint32_t /*rank*/) const override { Refuse(); }
  std::vector<WideId> Neighbors(WideId /*node*/) const override { Refuse(); }
  void ReadEdges(uint64_t /*first*/, std::span<Edge> /*edges*/) const override { Refuse(); }

  Contents contents_;
  uint64_t node_count_ = 0;
  uint64_t edge_count_ = 0;
};

}  // namespace triadic
