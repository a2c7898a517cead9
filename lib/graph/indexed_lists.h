// In-lists (each node's younger neighbours) as arrays, for growths that read them often.
//
// A list of one entry is kept in the record's in_list word. A longer list is a block in one arena,
// and that word says where the block is. A block's size is not stored: it is the least power of two
// that holds the list, but at least one unit. Here m = 2, and so a unit is 4 words:
//
//             degree  triangles  in_list  links
//   node 9  [   3    |    .     |  41    | . . ]   one younger neighbour, which is node 41
//   node 6  [   7    |    .     |   1    | . . ]   five, at unit 2 * 1 + 6 % 2 = 2
//   node 7  [   5    |    .     |   0    | . . ]   three, at unit 2 * 0 + 7 % 2 = 1
//
//   unit       0              1              2              3
//   arena   [ next . . .   | 8 12 30 .    | 7 10 15 22     37 . . .    ]
//             free           node 7         node 6
//
// A block starts at unit 2 * in_list + node % 2. Taking the lowest bit from the node's own number
// lets a word of 32 bits address the 2^33 units that 2^32 nodes may need.
//
// A full list moves to a block of twice the size. The old block joins a chain of free ones with its
// size and parity, whose first words each name the next.
//
// Another thread may read a list while it grows, if it holds a Pin. It must read the node's degree
// first, and may trust the entries only if the degree is still the same when they are used.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <shared_mutex>
#include <span>

#include "graph/records.h"
#include "platform/buffer.h"

namespace triadic {

class IndexedLists {
 public:
  IndexedLists(uint32_t m, MemoryBudget& budget) : m_(m), arena_(budget) { free_.fill(kNoBlock); }

  static constexpr uint32_t Unit(uint32_t m) { return std::bit_ceil(m + m / 2 + 1); }
  // For the degree distribution of preferential attachment.
  static uint64_t EstimateBytes(uint32_t m, uint64_t nodes);

  uint64_t node_capacity() const { return node_capacity_; }
  void Reserve(uint64_t nodes);
  void Free() noexcept { arena_.Free(); }  // They are of no further use.
  const RawBuffer& buffer() const { return arena_.raw(); }

  // Keeps the arena where it is.
  std::shared_lock<std::shared_mutex> Pin() const { return std::shared_lock(*pins_); }

  // Ensures that m appends to nodes whose degrees add up to `degree_sum` cannot fail.
  void MakeRoom(uint64_t degree_sum) {
    const uint64_t units = used_units_ + 2 * m_ + (2 * degree_sum >> unit_shift_);
    if (units > ready_units_) [[unlikely]] {
      ReserveUnits(units);
    }
  }

  // Adds the link at `from` to the list of its target, which has `length` entries so far.
  template <uint32_t kM>
  void Append(Records<kM> records, NodeId target, uint32_t length, LinkAddress from) {
    const uint32_t unit = Unit(records.m());
    uint32_t& block = records[target].in_list();
    // A list is full at length 1, and at every power of two from one unit up.
    const uint32_t spare = (length & ((length - 1) | (unit - 2))) | (length == 0 ? 1 : 0);
    if (spare == 0) Publish(block, Enlarge(target, block, length, unit));
    Publish(*Select(length == 0, &block, &arena_[Start(target, block, unit) + length]),
            from.source);
  }

  template <uint32_t kM>
  const NodeId* List(Records<kM> records, NodeId node, uint32_t length) const {
    const uint32_t& block = records[node].in_list();
    const bool inside = length <= 1;
    const uint64_t start = Select<uint64_t>(inside, 0, Start(node, Peek(block), Unit(records.m())));
    return Select<const NodeId*>(inside, &block, &arena_[start]);
  }
  template <uint32_t kM>
  const NodeId* List(Records<kM> records, NodeId node) const {
    return List(records, node, records.InDegree(node));
  }

  // Fetches the line that the next append will write or copy, unless it is in the record.
  template <uint32_t kM>
  void PrefetchEnd(Records<kM> records, NodeId node) const {
    const uint32_t length = Peek(records[node].degree()) - records.OwnLinks(node);
    const uint64_t last =
        Start(node, Peek(records[node].in_list()), Unit(records.m())) + length - 1;
    Prefetch(&arena_[Select<uint64_t>(length > 1, last, 0)]);
  }

  template <uint32_t kM>
  NodeId At(Records<kM> records, NodeId node, uint32_t index) const {
    return List(records, node)[index];
  }

  void Read(Records<kAnyM> records, NodeId node, std::span<NodeId> list) const {
    std::copy_n(List(records, node), list.size(), list.begin());
  }

  // To build the lists from known degrees, call ReserveFor, then StartList for each node, then
  // Enter for each link in order of birth.
  void ReserveFor(Records<kAnyM> records, uint64_t nodes);
  void StartList(Records<kAnyM> records, NodeId node) {
    const uint32_t size = BlockSize(records.InDegree(node));
    records[node].in_list() = size == 0 ? 0 : Allocate(node, size, 1U << unit_shift_);
  }
  template <uint32_t kM>
  ListWrite Enter(Records<kM> records, NodeId target, uint32_t index, LinkAddress from) {
    return {const_cast<NodeId*>(List(records, target)) + index, from.source};
  }

 private:
  static constexpr uint32_t kNoBlock = kNoNode;

  uint32_t BlockSize(uint32_t length) const {
    return length <= 1 ? 0 : std::max(1U << unit_shift_, std::bit_ceil(length));
  }

  // Where in the arena a node's block starts.
  static uint64_t Start(NodeId node, uint32_t block, uint32_t unit) {
    return (2 * uint64_t{block} + node % 2) * unit;
  }

  // The free blocks of a size that suit a node, chained through their first words.
  uint32_t& FreeBlocks(NodeId node, uint32_t size) {
    return free_[2 * std::countr_zero(size) + node % 2];
  }

  void Release(NodeId node, uint32_t block, uint32_t size, uint32_t unit) {
    Publish(arena_[Start(node, block, unit)], std::exchange(FreeBlocks(node, size), block));
  }

  uint32_t Allocate(NodeId node, uint32_t size, uint32_t unit) {
    uint32_t& free = FreeBlocks(node, size);
    if (free != kNoBlock) return std::exchange(free, arena_[Start(node, free, unit)]);
    if (used_units_ % 2 != node % 2) {
      Release(node ^ 1, static_cast<uint32_t>(used_units_++ / 2), unit, unit);
    }
    return static_cast<uint32_t>(std::exchange(used_units_, used_units_ + (size >> unit_shift_)) /
                                 2);
  }

  uint32_t Enlarge(NodeId node, uint32_t block, uint32_t length, uint32_t unit) {
    if (length == 1) {
      const uint32_t first = Allocate(node, unit, unit);
      Publish(arena_[Start(node, first, unit)], block);
      return first;
    }
    const uint32_t larger = Allocate(node, 2 * length, unit);
    NodeId* to = &arena_[Start(node, larger, unit)];
    for (const NodeId entry : std::span(&arena_[Start(node, block, unit)], length))
      Publish(*to++, entry);
    Release(node, block, length, unit);
    return larger;
  }

  void ReserveUnits(uint64_t units);

  uint32_t m_;
  uint32_t unit_shift_ = std::countr_zero(Unit(m_));
  Buffer<NodeId> arena_;
  std::unique_ptr<std::shared_mutex> pins_ = std::make_unique<std::shared_mutex>();
  uint64_t node_capacity_ = 0;
  alignas(64) uint64_t used_units_ = 0;  // What follows changes often, unlike what others peek at.
  uint64_t ready_units_ = 0;
  std::array<uint32_t, 64> free_{};
};

}  // namespace triadic
