#include "models/lean/watched_lists.h"

#include <algorithm>
#include <bit>

namespace triadic {
namespace {

constexpr uint64_t kShortest = 4;

uint32_t SegmentOf(uint32_t index) { return std::bit_width(index / kShortest + 1) - 1; }
uint64_t FirstIn(uint32_t segment) { return (kShortest << segment) - kShortest; }

}  // namespace

double WatchedLists::EstimateBytes(double nodes, double neighbors) {
  return NodeMap<List>::EstimateBytes(nodes) + nodes * kFilterBitsPerNode * 3 / 8 +
         1.125 * sizeof(uint64_t) * (1.5 * neighbors + kShortest * nodes);
}

WideId WatchedLists::At(const List& list, uint32_t index) const {
  const uint32_t segment = SegmentOf(index);
  uint64_t start = list.last;
  for (uint32_t later = SegmentOf(list.size - 1); later > segment; --later) start = words_[start];
  return words_[start + 1 + index - FirstIn(segment)];
}

void WatchedLists::Reserve(uint64_t nodes) {
  lists_.Reserve(nodes);
  if (nodes * kFilterBitsPerNode <= filter_.bits()) return;
  NodeFilter larger(words_.budget(), nodes * kFilterBitsPerNode);
  ForEach([&](WideId node, const List& /*list*/) { larger.Add(node); });
  filter_ = std::move(larger);
}

WatchedLists::List& WatchedLists::Watch(WideId node, WideId until) {
  Reserve(size() + 1);
  filter_.Add(node);
  List& list = lists_.FindOrAdd(node);
  list.until = std::max(list.until, until);
  return list;
}

void WatchedLists::Append(List& list, WideId neighbor) {
  const uint32_t segment = SegmentOf(list.size);
  const uint64_t within = list.size - FirstIn(segment);
  if (within == 0) {
    const uint64_t end = used_ + 1 + (kShortest << segment);
    words_.Reserve(end);
    words_[used_] = list.last;
    list.last = std::exchange(used_, end);
  }
  words_[list.last + 1 + within] = neighbor;
  ++list.size;
}

WideId WatchedLists::Rewind(WideId reader) {
  WideId oldest = reader;
  ForEach([&](WideId node, List& list) {
    list.size = 0;
    if (list.until >= reader) oldest = std::min(oldest, node);
  });
  used_ = 0;
  return oldest;
}

void WatchedLists::Clear() noexcept {
  lists_.Clear();
  filter_.Clear();
  words_.Free();
  used_ = 0;
}

}  // namespace triadic
