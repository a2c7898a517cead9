#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>

#include "absl/strings/string_view.h"
#include "platform/system_memory.h"

namespace triadic {

// Counts one engine's memory, and refuses what would pass its limit or the machine's. Linux grants
// more than it has and kills later, so a successful allocation proves nothing.
class MemoryBudget {
 public:
  static constexpr uint64_t kUnlimited = std::numeric_limits<uint64_t>::max();

  uint64_t used() const { return used_; }
  // What the limit leaves, whatever the system has.
  uint64_t room() const { return limit_ > used_ ? limit_ - used_ : 0; }
  void set_limit(uint64_t limit) { limit_ = limit; }

  // The most that it may hold in all, and what sets that, for one who wants that much in all.
  MemoryAtHand Allowed(uint64_t wanted) const;
  std::string Refusal(uint64_t wanted, absl::string_view purpose) const;

  // Throws unless `extra` more bytes fit. Returns how many would.
  uint64_t Require(uint64_t extra, absl::string_view purpose) const;

  // For one of many small allocations: asks the system whenever their total passes a threshold.
  void RequireSmall(uint64_t extra, absl::string_view purpose) const {
    const bool crosses = (used_ + extra) / kWorthAsking > used_ / kWorthAsking;
    const uint64_t spare = room() - std::min(room(), extra);
    Require(extra + (crosses ? std::min(spare, kWorthAsking) : 0), purpose);
  }

  void Charge(uint64_t bytes) { used_ += bytes; }
  void Refund(uint64_t bytes) { used_ -= bytes; }

 private:
  // Asking the system reads a dozen files, which smaller requests do not pay for.
  static constexpr uint64_t kWorthAsking = 8 << 20;

  uint64_t limit_ = kUnlimited;
  uint64_t used_ = 0;
};

// Memory that is held elsewhere, and counts against a budget for as long as this lives.
class MemoryLoan {
 public:
  explicit MemoryLoan(MemoryBudget& budget, uint64_t bytes = 0) : budget_(budget) { Set(bytes); }
  MemoryLoan(const MemoryLoan&) = delete;
  MemoryLoan& operator=(const MemoryLoan&) = delete;
  ~MemoryLoan() { Set(0); }

  void Set(uint64_t bytes) {
    budget_.Refund(bytes_);
    budget_.Charge(bytes_ = bytes);
  }

 private:
  MemoryBudget& budget_;
  uint64_t bytes_ = 0;
};

}  // namespace triadic
