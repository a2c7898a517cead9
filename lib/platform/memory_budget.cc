#include "platform/memory_budget.h"

#include <algorithm>

#include "base/error.h"
#include "base/numbers.h"

namespace triadic {

MemoryAtHand MemoryBudget::Allowed(uint64_t wanted) const {
  if (wanted < used_ + kWorthAsking) return {limit_, "memory_limit"};
  const MemoryAtHand system = MeasureMemoryAtHand();
  if (system.bytes >= room()) return {limit_, "memory_limit"};
  return {used_ + system.bytes, system.bound};
}

std::string MemoryBudget::Refusal(uint64_t wanted, absl::string_view purpose) const {
  const MemoryAtHand allowed = Allowed(wanted);
  return absl::StrCat(purpose, " needs about ", FormatBytes(wanted), " of memory, but ",
                      allowed.bound, " allows ", FormatBytes(allowed.bytes));
}

uint64_t MemoryBudget::Require(uint64_t extra, absl::string_view purpose) const {
  const uint64_t wanted = used_ + std::min(extra, kUnlimited - used_);
  const uint64_t at_hand = std::max(Allowed(wanted).bytes, used_) - used_;
  if (extra > at_hand) Fail(Fault::kOutOfMemory, Refusal(wanted, purpose));
  return at_hand;
}

}  // namespace triadic
