#pragma once

#include <cstdint>
#include <memory>

#include "engine/growth.h"
#include "engine/store_choice.h"
#include "graph/append_store.h"
#include "models/holme_kim/holme_kim.h"
#include "models/lean/lean_store.h"

namespace triadic {

// Plain Holme-Kim growth, which starts with m nodes. It has the append-only store, called the full
// one, or the lean store where that would not fit. Both give the same network.
class AppendGrowth final : public Growth {
 public:
  explicit AppendGrowth(const Options& options, Vectors vectors = Vectors::kWidest)
      : AppendGrowth(options, GrowthRule(options), vectors) {}
  AppendGrowth(const Options& options, const GrowthRule& rule, Vectors vectors = Vectors::kWidest);

  static std::span<const absl::string_view> CounterNames();
  static std::vector<uint64_t> CountersOf(uint32_t m, uint64_t nodes, const HolmeKimTally& tally);

  bool is_lean() const { return full_ == nullptr; }
  const AppendStore& store() const { return *full_; }
  const LeanStore& lean_store() const { return *lean_; }
  const HolmeKim& model() const { return model_; }
  const HolmeKimTally& tally() const { return tally_; }

  // Changes to the lean store at once, whether or not the full one fits.
  void MakeLean(std::optional<CellLayout> layout = std::nullopt);

  uint64_t reached() const override { return network().node_count(); }
  uint64_t EstimateBytes(uint64_t size) const override;
  void RequireRoom(uint64_t size, absl::string_view purpose) const override;

  const Network& network() const override;
  Storage storage() const override;
  uint64_t RoughSnapshotBytes() const override;
  Time now() const override { return WholeTime(reached()); }
  std::optional<WideId> Find(Label label) const override;
  Label LabelOf(WideId node) const override { return Label(static_cast<int64_t>(node)); }
  bool is_numbered() const override { return true; }
  std::span<const absl::string_view> counter_names() const override { return CounterNames(); }
  std::vector<uint64_t> counters() const override;

 private:
  friend class AppendGrowthRestorer;

  void Advance(uint64_t size, const StepLimit& limit) override;
  void Adopt(History history) override;

  StoreChoice Choice() const;
  // Chooses the store for that size and reserves its memory, or begins to change over to it.
  void MakeRoom(uint64_t size);
  // Returns false if memory ran out, and it has begun to change over.
  bool GrowFull(uint64_t size, const StepLimit& limit);
  bool IsMendedByLeanStore(const Error& error, uint64_t size) const;
  uint64_t LookAheadGoal(uint64_t size) const;
  void GrowLean(uint64_t size, const StepLimit& limit);

  std::unique_ptr<LeanStore> NewLeanStore(std::optional<CellLayout> layout = std::nullopt);
  void BeginChangeover(std::optional<CellLayout> layout = std::nullopt);
  // Moves some nodes to the lean store, and frees the full one after the last.
  void StepChangeover(Executor& executor);
  void ChangeToFull();

  Vectors vectors_;
  // During a changeover there are both, and the full one is the network.
  std::unique_ptr<AppendStore> full_;
  std::unique_ptr<LeanStore> lean_;
  uint64_t lean_capacity_ = 0;  // The size up to which the lean store is known to fit.
  uint64_t bytes_before_changeover_ = 0;
  HolmeKim model_;
  HolmeKimTally tally_;
  uint64_t reindexed_at_ = 0;
};

}  // namespace triadic
