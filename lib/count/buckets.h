// Deals the edges to about a thousand buckets of consecutive ranks, each task to places of its own.
// A bucket can then be sorted within one core's cache. Dealing keeps the order of the events.
#pragma once

#include <array>
#include <cstring>
#include <numeric>

#include "count/numbering.h"
#include "platform/cpu.h"

namespace triadic {

class Buckets {
 public:
  // One end of an event, by rank.
  struct End {
    uint32_t event;
    uint32_t owner;
    uint32_t other;
    bool is_source;
  };

  // Adds the steps that size the buckets. An edge goes to both ends, or to that of lower degree.
  Buckets(const Insertions& insertions, const Numbering& numbering, bool both_ways, Steps& steps);

  uint64_t count() const { return count_; }
  // Where a bucket's entries start, among all entries.
  uint32_t start(uint64_t bucket) const { return starts_[bucket]; }
  uint32_t entries() const { return starts_.back(); }
  // The most entries that the threads can have in hand at once.
  uint64_t most_at_once() const { return most_at_once_; }
  uint32_t first_rank(uint64_t bucket) const { return static_cast<uint32_t>(bucket << shift_); }
  uint32_t owners(uint64_t bucket) const {
    return std::min(1U << shift_, numbering_.node_count() - first_rank(bucket));
  }
  // The events of a range that are neither loops nor nodes.
  uint32_t links(uint64_t range) const { return links_[range]; }

  // Calls visit(End, place) for each entry of the range, with its owner counted within its bucket.
  template <class Visit>
  void Deal(uint64_t range, const Visit& visit) const {
    std::array<uint32_t, (1 << kBits) + 1> cursors;  // NOLINT(*-member-init): filled just below.
    std::transform(starts_.begin(), starts_.end() - 1, CursorsOf(range), cursors.begin(),
                   std::plus());
    ForEachEnd(range, [&, shift = shift_](End end) {
      const uint32_t place = cursors[end.owner >> shift]++;
      end.owner &= (1U << shift) - 1;
      visit(end, place);
    });
  }

  // Entries lie in the words that lists will overwrite.
  template <class Entry>
  static void Put(uint32_t* words, uint32_t place, const Entry& entry) {
    uint32_t* const to = words + uint64_t{place} * (sizeof entry / sizeof *words);
    std::memcpy(to, &entry, sizeof entry);
    PrefetchToWrite(to + 16);
  }
  template <class Entry>
  static Entry Get(const uint32_t* words, uint32_t place) {
    Entry entry{};
    std::memcpy(&entry, words + uint64_t{place} * (sizeof entry / sizeof *words), sizeof entry);
    return entry;
  }

  // Sorts a bucket's entries into parts, keeping their order. It calls take(entry, place, index)
  // with each entry's index in the sorted bucket, and leaves in `ends` where each part ends.
  template <class Entry, class PartOf, class Take>
  void Sort(const uint32_t* words, uint64_t bucket, size_t parts, std::vector<uint32_t>& ends,
            const PartOf& part_of, const Take& take) const {
    const uint32_t first = start(bucket);
    const uint32_t end = start(bucket + 1);
    ends.assign(parts, 0);
    uint32_t* const next = ends.data();
    for (uint32_t place = first; place < end; ++place) ++next[part_of(Get<Entry>(words, place))];
    std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0U);
    for (uint32_t place = first; place < end; ++place) {
      const auto entry = Get<Entry>(words, place);
      take(entry, place, next[part_of(entry)]++);
    }
  }

 private:
  static constexpr int kBits = 10;

  uint32_t* CursorsOf(uint64_t range) const { return &cursors_[range * count_]; }

  template <class Visit>
  void ForEachEnd(uint64_t range, const Visit& visit) const {
    constexpr uint32_t kLead = 24;
    const auto [first, end, interval] = insertions_.ranges[range];
    const Edge* const events = insertions_.events.data();
    const uint32_t* const ranks = numbering_.ranks.data();
    const uint32_t ids = insertions_.ids;
    const bool both_ways = both_ways_;
    for (uint32_t index = first; index < end; ++index) {
      const Edge later = events[std::min(index + kLead, end - 1)];
      Prefetch(ranks + later.source);
      Prefetch(ranks + std::min(later.target, ids));
      if (!Insertions::IsLink(events[index])) continue;
      const uint32_t source = ranks[events[index].source];
      const uint32_t target = ranks[events[index].target];
      const uint32_t lesser = Select(source > target, source, target);
      visit(End{index, lesser, source ^ target ^ lesser, source > target});
      if (both_ways) visit(End{index, source ^ target ^ lesser, lesser, source < target});
    }
  }

  uint64_t Prepare();
  void CountEntries(uint64_t range);
  void Place();

  const Insertions& insertions_;
  const Numbering& numbering_;
  const bool both_ways_;
  int shift_ = 0;  // From a rank to its bucket.
  uint64_t count_ = 0;
  uint64_t most_at_once_ = 0;
  Buffer<uint32_t> cursors_;  // By range and bucket: where its entries start.
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> links_;
};

// Finds a neighbour again within one node's entries. A worker takes nodes in rising order, so what
// earlier ones left in the table lies below the start of this one and counts as empty.
class SeenTable {
 public:
  // Each slot holds 0, or 1 + a place from `start` on.
  void Open(uint32_t start, uint64_t entries) {
    const uint64_t slots = std::max<uint64_t>(4096, std::bit_ceil(2 * entries));
    if (slots_.size() < slots) slots_ = std::vector<uint32_t>(slots);
    start_ = start;
    shift_ = 64 - std::countr_zero(slots);
  }

  // The slot whose place holds that neighbour, or else a free one, which is at most the start.
  template <class NeighborAt>
  uint32_t& Find(uint32_t neighbor, const NeighborAt& neighbor_at) {
    uint64_t slot = neighbor * 0x9e3779b97f4a7c15 >> shift_;
    while (slots_[slot] > start_ && neighbor_at(slots_[slot] - 1) != neighbor) {
      slot = (slot + 1) & UINT64_MAX >> shift_;
    }
    return slots_[slot];
  }

 private:
  std::vector<uint32_t> slots_;
  uint64_t start_ = 0;
  uint64_t shift_ = 0;
};

}  // namespace triadic
