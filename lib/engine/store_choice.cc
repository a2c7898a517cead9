#include "engine/store_choice.h"

#include <cmath>

#include "base/numbers.h"
#include "models/lean/sizing.h"

namespace triadic {

std::optional<uint64_t> StoreChoice::Bytes(StoreKind kind, uint64_t nodes) const {
  if (kind == StoreKind::kFull) {
    if (nodes > kMaxNodes) return std::nullopt;
    return AppendStore::EstimateBytes(history.front().rule.m, in_lists, nodes);
  }
  if (!LeanStoreServes(history, nodes)) return std::nullopt;
  return EstimateLeanBytes(history, layout ? *layout : BestCellLayout(history), nodes, threads);
}

// A full store makes room for a lean one by giving up its lists, but not the other way round.
uint64_t StoreChoice::Needs(StoreKind kind, uint64_t bytes) const {
  const bool is_beside = kind == StoreKind::kFull && !holds_full;
  return bytes + (is_beside ? budget.used() : other_bytes);
}

bool StoreChoice::Fits(StoreKind kind, uint64_t nodes) const {
  const std::optional<uint64_t> bytes = Bytes(kind, nodes);
  return bytes && Needs(kind, *bytes) <= budget.Allowed(Needs(kind, *bytes)).bytes;
}

std::optional<StoreKind> StoreChoice::Fitting(uint64_t nodes) const {
  if (Fits(present, nodes)) return present;
  const StoreKind other = present == StoreKind::kFull ? StoreKind::kLean : StoreKind::kFull;
  return Fits(other, nodes) ? std::optional(other) : std::nullopt;
}

uint64_t StoreChoice::SmallestEstimate(uint64_t nodes) const {
  const uint64_t bytes = std::min(Bytes(StoreKind::kFull, nodes).value_or(UINT64_MAX),
                                  Bytes(StoreKind::kLean, nodes).value_or(UINT64_MAX));
  if (bytes != UINT64_MAX) return bytes;
  const uint32_t m = history.front().rule.m;
  Fail(Fault::kInvalidArgument, "n must be at most ", kMaxNodes, ", not ", nodes,
       ", unless p is at most ", FormatReal(std::floor(1000 * LargestLeanP(m)) / 1000),
       "; the largest n that fits in memory is ", LargestFitting(nodes));
}

uint64_t StoreChoice::Estimate(uint64_t nodes) const {
  const std::optional<StoreKind> kind = Fitting(nodes);
  return kind ? Bytes(*kind, nodes).value_or(0) : SmallestEstimate(nodes);
}

// It keeps three digits, so that it still fits when the machine's free memory has moved a little.
uint64_t StoreChoice::LargestFitting(uint64_t below) const {
  uint64_t fitting = reached;
  while (below - fitting > 1 + fitting / 4096) {
    const uint64_t middle = fitting + (below - fitting) / 2;
    (Fitting(middle) ? fitting : below) = middle;
  }
  uint64_t unit = 1;
  while (fitting / unit >= 1000) unit *= 10;
  return std::max(reached, fitting / unit * unit);
}

StoreKind StoreChoice::Choose(uint64_t nodes, absl::string_view purpose) const {
  if (const std::optional<StoreKind> kind = Fitting(nodes)) return *kind;
  const uint64_t bytes = SmallestEstimate(nodes);
  const StoreKind kind =
      Bytes(StoreKind::kLean, nodes) == bytes ? StoreKind::kLean : StoreKind::kFull;
  Fail(Fault::kOutOfMemory,
       budget.Refusal(Needs(kind, bytes), absl::StrCat(purpose, " n = ", nodes)),
       "; the largest n that fits is ", LargestFitting(nodes));
}

}  // namespace triadic
