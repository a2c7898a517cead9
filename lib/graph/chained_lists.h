// In-lists (each node's younger neighbours) linked through the edges. Appending touches no memory
// that attaching does not touch anyway, but reading walks the chain. For growths that seldom read.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <variant>

#include "graph/records.h"
#include "platform/buffer.h"

namespace triadic {

class ChainedLists {
 public:
  ChainedLists(uint32_t m, MemoryBudget& budget) : m_(m), previous_(budget) {}

  static uint64_t EstimateBytes(uint32_t m, uint64_t nodes) { return nodes * m * sizeof(NodeId); }

  uint64_t node_capacity() const { return previous_.capacity() / m_; }
  void Reserve(uint64_t nodes) { previous_.Reserve(nodes * m_); }
  void Free() noexcept { previous_.Free(); }
  const RawBuffer& buffer() const { return previous_.raw(); }
  static std::monostate Pin() { return {}; }  // No other thread reads a chain.
  void MakeRoom(uint64_t /*degree_sum*/) {}

  // Adds the link at `from` to the list of its target.
  template <uint32_t kM>
  void Append(Records<kM> records, NodeId target, uint32_t length, LinkAddress from) {
    const ListWrite write = Enter(records, target, length, from);
    *write.entry = write.value;
  }

  template <uint32_t kM>
  NodeId At(Records<kM> records, NodeId node, uint32_t index) const {
    NodeId neighbor = records[node].in_list();
    for (uint32_t steps = records.InDegree(node) - 1 - index; steps > 0; --steps) {
      neighbor = Previous(records, node, neighbor);
    }
    return neighbor;
  }

  void Read(Records<kAnyM> records, NodeId node, std::span<NodeId> list) const {
    NodeId neighbor = records[node].in_list();
    for (size_t index = list.size(); index-- > 0;) {
      list[index] = neighbor;
      neighbor = Previous(records, node, neighbor);
    }
  }

  // To build the lists from known degrees, call ReserveFor, then StartList for each node, then
  // Enter for each link in order of birth.
  void ReserveFor(Records<kAnyM> /*records*/, uint64_t nodes) { Reserve(nodes); }
  static void StartList(Records<kAnyM> records, NodeId node) { records[node].in_list() = 0; }
  template <uint32_t kM>
  ListWrite Enter(Records<kM> records, NodeId target, uint32_t /*index*/, LinkAddress from) {
    return {&previous_[uint64_t{from.source} * records.m() + from.slot],
            std::exchange(records[target].in_list(), from.source)};
  }

 private:
  template <uint32_t kM>
  NodeId Previous(Records<kM> records, NodeId node, NodeId neighbor) const {
    const NodeId* row = &previous_[uint64_t{neighbor} * records.m()];
    Prefetch(row);
    const NodeId* links = records[neighbor].links();
    return row[std::find(links, links + records.m(), node) - links];
  }

  uint32_t m_;
  Buffer<NodeId> previous_;  // For each link, the neighbour its target had gained before.
};

}  // namespace triadic
