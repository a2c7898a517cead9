// Reads a snapshot's outline. The header usually holds the present spectrum, and the records of the
// network are passed over. Otherwise the spectrum is summed up from them.
#pragma once

#include <memory>
#include <optional>

#include "engine/outline.h"
#include "platform/buffer.h"
#include "snapshot/restorer.h"

namespace triadic {

class OutlineRestorer final : public Restorer {
 public:
  explicit OutlineRestorer(const snapshot::Header& header, uint64_t memory_limit);

  bool Wants(int field) const override;
  void Accept(const snapshot::Record& record) override;
  void Finish() override;

  // After Finish. `blank` has been given its state record by `kind`, and no network.
  std::unique_ptr<Engine> Make(const Options& options, const Engine& blank,
                               const KindRestorer& kind);

 private:
  Parameters parameters_;
  std::optional<Report> present_;
  MemoryBudget budget_;
  Spectrum spectrum_{budget_};
  struct Counts {
    uint32_t degree;
    uint32_t triangles;
  };
  Buffer<Counts> nodes_{budget_};  // Of a general store, whose records give no degrees.
  uint64_t node_count_ = 0;
};

}  // namespace triadic
