#include "models/lean/irregular_links.h"

#include <algorithm>

namespace triadic {

IrregularLinks::IrregularLinks(uint32_t m, MemoryBudget& budget)
    : m_(m), entries_(budget), starts_(budget), marks_(budget, kBitsPerMark) {}

double IrregularLinks::EstimateBytes(double links, double marked) {
  return 1.125 * links * (sizeof(Entry) + sizeof(uint64_t) / 2.0) + marked * kBitsPerMark * 3 / 8;
}

std::optional<WideId> IrregularLinks::Find(uint64_t edge) const {
  const uint64_t range = edge >> shift_;
  if (range >= ranges_) return std::nullopt;
  const Entry* const end = &entries_[range + 1 < ranges_ ? starts_[range + 1] : size_];
  const Entry* const found = std::ranges::lower_bound(
      static_cast<const Entry*>(&entries_[starts_[range]]), end, edge, {}, &Entry::edge);
  if (found == end || found->edge != edge) return std::nullopt;
  return WideId{found->target};
}

void IrregularLinks::Add(uint64_t edge, WideId target, bool is_marked) {
  const uint64_t most_ranges = size_ / 2 + 256;
  entries_.Reserve(size_ + 1);
  starts_.Reserve(most_ranges);
  if (is_marked && (marked_ + 1) * kBitsPerMark > marks_.bits()) {
    NodeFilter larger(entries_.budget(), marks_.bits());
    for (const Entry& entry : entries()) {
      if (entry.is_marked != 0) Mark(larger, entry.edge);
    }
    marks_ = std::move(larger);
  }

  for (; edge >> shift_ >= most_ranges; ++shift_) {
    ranges_ = (ranges_ + 1) / 2;
    for (uint64_t range = 0; range < ranges_; ++range) starts_[range] = starts_[2 * range];
  }
  while (ranges_ <= edge >> shift_) starts_[ranges_++] = size_;
  Entry& entry = entries_[size_++];
  entry.edge = edge;
  entry.target = target;
  entry.is_marked = is_marked ? 1 : 0;
  marked_ += entry.is_marked;
  if (is_marked) Mark(marks_, edge);
}

// Their marks stay, which does no harm.
void IrregularLinks::RemoveFrom(uint64_t edge) noexcept {
  while (size_ > 0 && entries_[size_ - 1].edge >= edge) marked_ -= entries_[--size_].is_marked;
  ranges_ = size_ == 0 ? 0 : (entries_[size_ - 1].edge >> shift_) + 1;
}

}  // namespace triadic
