#include "snapshot/outline_records.h"

#include "platform/cpu.h"
#include "snapshot/report_records.h"

namespace triadic {

OutlineRestorer::OutlineRestorer(const snapshot::Header& header, uint64_t memory_limit) {
  budget_.set_limit(memory_limit);
  for (const snapshot::Parameter& parameter : header.parameters()) {
    parameters_.emplace_back(parameter.name(), parameter.value());
  }
  if (header.has_present()) present_ = Decode(header.present());
}

bool OutlineRestorer::Wants(int field) const {
  using Record = snapshot::Record;
  if (field == Record::kReportFieldNumber || field == Record::kClosingFieldNumber) return true;
  return !present_ && field != Record::kEdgeAgesFieldNumber;
}

void OutlineRestorer::Accept(const snapshot::Record& record) {
  if (present_) return;
  Expect(!record.has_lean_nodes(), "its header lacks the present spectrum");
  const snapshot::GrownNodes& grown = record.grown_nodes();
  Expect(grown.triangles_size() == grown.degrees_size(), "a record of nodes has the wrong size");
  RunForThisCpu(Vectors::kWidest, [&] {
    const uint32_t* triangles = grown.triangles().data();
    for (const uint32_t degree : grown.degrees()) {
      spectrum_.Reserve(degree);
      spectrum_.Add(degree, *triangles++);
    }
  });
  nodes_.Reserve(node_count_ + record.stream_nodes().triangles_size());
  for (const uint32_t triangles : record.stream_nodes().triangles()) {
    nodes_[node_count_++].triangles = triangles;
  }
  for (const auto* ends : {&record.stream_edges().sources(), &record.stream_edges().targets()}) {
    for (const uint32_t node : *ends) {
      Expect(node < node_count_, "an edge ends at no node");
      ++nodes_[node].degree;
    }
  }
}

void OutlineRestorer::Finish() {
  for (const auto [degree, triangles] : std::span(nodes_.data(), node_count_)) {
    spectrum_.Reserve(degree);
    spectrum_.Add(degree, triangles);
  }
  spectrum_.Reserve(0);
}

std::unique_ptr<Engine> OutlineRestorer::Make(const Options& options, const Engine& blank,
                                              const KindRestorer& kind) {
  Report present = present_ ? std::move(*present_) : kind.WithoutRows();
  if (!present_) present.rows = spectrum_.Rows();
  Expect(present.counters.size() == blank.counter_names().size(),
         "a report does not fit its engine");
  std::vector<Warning> warnings = blank.warnings();
  std::erase_if(warnings, [](const Warning& warning) { return warning.topic != "draws"; });
  return std::make_unique<Outline>(
      options, Outline::Contents{std::move(parameters_), blank.clock(), kind.store_name(),
                                 blank.counter_names(), std::move(warnings), std::move(present)});
}

}  // namespace triadic
