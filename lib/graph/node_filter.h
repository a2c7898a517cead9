#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "graph/network.h"
#include "platform/buffer.h"

namespace triadic {

// A quick test of whether a node may be in a set: a Bloom filter with two bits in one word. Up
// to 2^32 bits, it looks only at the low 32 bits of a node.
class NodeFilter {
 public:
  // For a loop to keep in registers. Valid while the filter keeps its size.
  struct View {
    bool MayHold(WideId node) const {
      const uint64_t word = words[node / 64 & mask];
      return (word >> node % 64 & word >> SecondBit(node) & 1) != 0;
    }

    const uint64_t* words;
    uint64_t mask;
  };

  // Empty, with at least that many bits.
  NodeFilter(MemoryBudget& budget, uint64_t bits)
      : mask_(std::bit_ceil(bits / 64 + 1) - 1), words_(budget, mask_ + 1) {}

  uint64_t bits() const { return 64 * (mask_ + 1); }
  View view() const { return {words_.data(), mask_}; }
  bool MayHold(WideId node) const { return view().MayHold(node); }

  void Add(WideId node) {
    words_[node / 64 & mask_] |= uint64_t{1} << node % 64 | uint64_t{1} << SecondBit(node);
  }
  // Removes other nodes too, so it serves to empty the filter.
  void RemoveAround(WideId node) { words_[node / 64 & mask_] = 0; }
  void Clear() noexcept { std::fill_n(words_.data(), mask_ + 1, 0); }

 private:
  static uint32_t SecondBit(WideId node) { return static_cast<uint32_t>(node) * 0x9e3779b1 >> 26; }

  uint64_t mask_;
  Buffer<uint64_t> words_;
};

}  // namespace triadic
