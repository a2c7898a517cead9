// The younger neighbours of a few chosen nodes, in order of birth. A list is a chain of segments
// that double in length, so adding to it never moves it:
//
//   List::last -> | previous | 16 neighbours |
//                      '-> | previous | 8 neighbours |
//                               '-> | unused | 4 neighbours |
#pragma once

#include <cstdint>

#include "graph/node_filter.h"
#include "graph/node_map.h"

namespace triadic {

class WatchedLists {
 public:
  struct List {
    WideId until;  // The last node that may read it.
    uint64_t last;
    uint32_t size;
  };

  explicit WatchedLists(MemoryBudget& budget)
      : lists_(budget), filter_(budget, 0), words_(budget) {}

  static double EstimateBytes(double nodes, double neighbors);

  uint64_t size() const { return lists_.size(); }
  uint64_t used_words() const { return used_; }
  NodeFilter::View filter() const { return filter_.view(); }

  // The node's list, unless it has none that `reader` or a later node may read.
  List* Find(WideId node, WideId reader) const {
    List* const list = lists_.Find(node);
    return list != nullptr && list->until >= reader ? list : nullptr;
  }
  WideId At(const List& list, uint32_t index) const;
  // Calls visit(node, list) for each.
  template <class Visit>
  void ForEach(const Visit& visit) const {
    lists_.ForEach(visit);
  }

  // This may move the lists.
  List& Watch(WideId node, WideId until);

  void Append(List& list, WideId neighbor);
  // Empties the lists, and returns the oldest node whose list `reader` may read, or else `reader`.
  WideId Rewind(WideId reader);
  void Clear() noexcept;

 private:
  static constexpr uint64_t kFilterBitsPerNode = 32;

  void Reserve(uint64_t nodes);

  NodeMap<List> lists_;
  NodeFilter filter_;
  Buffer<uint64_t> words_;
  uint64_t used_ = 0;
};

}  // namespace triadic
