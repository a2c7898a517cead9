// Which store a plain Holme-Kim growth takes: the one that it has, for as long as that fits.
#pragma once

#include <cstdint>
#include <optional>

#include "absl/strings/string_view.h"
#include "graph/append_store.h"
#include "graph/count_cells.h"
#include "models/growth_rule.h"

namespace triadic {

enum class StoreKind : uint8_t { kFull, kLean };

struct StoreChoice {
  // What the store would hold at that size, unless it cannot get there.
  std::optional<uint64_t> Bytes(StoreKind kind, uint64_t nodes) const;
  bool Fits(StoreKind kind, uint64_t nodes) const;
  // If neither fits, the refusal gives the largest size that would.
  StoreKind Choose(uint64_t nodes, absl::string_view purpose) const;
  // The bytes of the chosen store, or of the smaller one if neither fits.
  uint64_t Estimate(uint64_t nodes) const;

  History history;
  const MemoryBudget& budget;
  StoreKind present;
  bool holds_full;  // It still does while it changes to the lean store.
  uint64_t reached;
  uint64_t other_bytes;  // What the budget holds beside the store.
  InLists in_lists;
  std::optional<CellLayout> layout;  // If there is a lean store.
  unsigned threads;

 private:
  uint64_t Needs(StoreKind kind, uint64_t bytes) const;
  std::optional<StoreKind> Fitting(uint64_t nodes) const;
  uint64_t SmallestEstimate(uint64_t nodes) const;
  uint64_t LargestFitting(uint64_t below) const;
};

}  // namespace triadic
