// A hash table from nodes to plain values, charged to a budget. Only Reserve can fail. Several
// threads may find and add at once.
#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

#include "base/random.h"
#include "graph/network.h"
#include "platform/buffer.h"

namespace triadic {

template <class Value>
class NodeMap {
 public:
  explicit NodeMap(MemoryBudget& budget) : entries_(budget) {}

  // The most that it holds on the way to so many nodes, which is while it moves them.
  static double EstimateBytes(double nodes) { return nodes * sizeof(Entry) * (2 + 4.0 / 3); }

  uint64_t size() const { return size_; }

  // Makes room for that many nodes in all. It may move the values.
  void Reserve(uint64_t nodes) {
    if (4 * nodes < 3 * entries_.capacity()) return;
    NodeMap larger(entries_.budget());
    larger.entries_.Reserve(2 * nodes + 1);
    ForEach([&](WideId node, const Value& value) { larger.FindOrAdd(node) = value; });
    *this = std::move(larger);
  }

  void Clear() noexcept {
    entries_.Free();
    size_ = 0;
  }

  Value* Find(WideId node) const {
    if (entries_.capacity() == 0) return nullptr;
    for (uint64_t at = Home(node);; at = After(at)) {
      const uint64_t key = std::atomic_ref(entries_[at].key).load(std::memory_order_relaxed);
      if (key == node + 1) return &entries_[at].value;
      if (key == 0) return nullptr;
    }
  }

  // There must be room. A new node's value is zeros.
  Value& FindOrAdd(WideId node) {
    for (uint64_t at = Home(node);; at = After(at)) {
      const std::atomic_ref place(entries_[at].key);
      uint64_t key = place.load(std::memory_order_relaxed);
      if (key == 0 && place.compare_exchange_strong(key, node + 1, std::memory_order_relaxed)) {
        std::atomic_ref(size_).fetch_add(1, std::memory_order_relaxed);
        return entries_[at].value;
      }
      if (key == node + 1) return entries_[at].value;
    }
  }

  template <class Visit>
  void ForEach(const Visit& visit) const {
    for (uint64_t at = 0; at < entries_.capacity(); ++at) {
      if (entries_[at].key != 0) visit(entries_[at].key - 1, entries_[at].value);
    }
  }

 private:
  struct Entry {
    uint64_t key;  // The node plus one, or 0.
    Value value;
  };

  // The size takes part, or filling one table in the order of another would crowd its start.
  uint64_t Home(WideId node) const {
    return Below(StepDraws(entries_.capacity()).Word(node), entries_.capacity());
  }
  uint64_t After(uint64_t at) const { return at + 1 == entries_.capacity() ? 0 : at + 1; }

  Buffer<Entry> entries_;
  uint64_t size_ = 0;
};

}  // namespace triadic
