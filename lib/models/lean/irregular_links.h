// The few links that do not follow from their draws, in order of birth. Most belong to runs of
// triad picks, which their coins give away. The others are marked in a filter, which
// holds both their sources and themselves.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "graph/node_filter.h"
#include "platform/buffer.h"

namespace triadic {

class IrregularLinks {
 public:
  struct Entry {
    uint64_t edge;  // (source - m) * m + slot.
    uint64_t target : 63;
    uint64_t is_marked : 1;
  };

  IrregularLinks(uint32_t m, MemoryBudget& budget);

  static double EstimateBytes(double links, double marked);

  std::span<const Entry> entries() const { return {entries_.data(), size_}; }
  // Tells of marked sources.
  NodeFilter::View marks() const { return marks_.view(); }
  bool MayBeMarked(WideId source, uint32_t slot) const {
    return marks_.MayHold(source) && marks_.MayHold((source - m_) * m_ + slot);
  }
  std::optional<WideId> Find(uint64_t edge) const;

  // The edge must come after all that are held. If this throws, nothing has changed.
  void Add(uint64_t edge, WideId target, bool is_marked);
  void RemoveFrom(uint64_t edge) noexcept;

 private:
  // A false mark costs a search, where a hop costs a few multiplications.
  static constexpr uint64_t kBitsPerMark = 128;

  void Mark(NodeFilter& marks, uint64_t edge) const {
    marks.Add(m_ + edge / m_);
    marks.Add(edge);
  }

  uint32_t m_;
  Buffer<Entry> entries_;
  uint64_t size_ = 0;
  // For each range of 2^shift_ edges, up to that of the last entry: its first entry.
  Buffer<uint64_t> starts_;
  uint64_t ranges_ = 0;
  uint32_t shift_ = 0;
  NodeFilter marks_;
  uint64_t marked_ = 0;
};

}  // namespace triadic
