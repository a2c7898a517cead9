// The store for growths in which nodes 0..m-1 start without edges and every later node brings
// exactly m links to older ones.
//
// A node's neighbours have an order that the network alone defines: its own links in pick order,
// then younger nodes by birth. So nothing drawn from the store depends on its layout.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <variant>
#include <vector>

#include "base/cancellation.h"
#include "base/error.h"
#include "graph/chained_lists.h"
#include "graph/indexed_lists.h"
#include "graph/network.h"
#include "graph/records.h"
#include "parallel/pages_ahead.h"

namespace triadic {

enum class InLists : uint8_t { kChained, kIndexed };

class AppendStore final : public Network {
 public:
  static constexpr uint32_t kMaxM = 10'000;

  AppendStore(uint32_t m, InLists in_lists, MemoryBudget& budget);

  static uint64_t EstimateBytes(uint32_t m, InLists in_lists, uint64_t nodes);

  uint32_t m() const { return m_; }
  InLists in_lists() const { return static_cast<InLists>(lists_.index()); }
  uint64_t node_count() const override { return node_count_; }
  uint64_t edge_count() const override { return EdgesAt(node_count_, m_); }
  const Spectrum& spectrum() const override { return spectrum_; }

  NodeCounts Counts(WideId node) const override;
  WideId Neighbor(WideId node, uint32_t rank) const override;
  std::vector<WideId> Neighbors(WideId node) const override;
  void ReadEdges(uint64_t first, std::span<Edge> edges) const override;

  uint64_t node_capacity() const { return node_capacity_; }
  void Reserve(uint64_t nodes);
  BufferPrefix RecordsUpTo(uint64_t nodes) const;
  // The arrays that growing to `nodes` will fill.
  std::array<PagesAhead, 2> PagesUpTo(uint64_t nodes) const;

  // Rebuilds the in-lists in that layout. If memory is refused, nothing has changed.
  void Reindex(InLists in_lists, bool second_thread);
  // Frees the in-lists. Until Reindex, the store cannot grow, and finding neighbours takes a pass.
  void DropLists() noexcept;
  bool has_lists() const { return has_lists_; }

  // Makes a new store a copy of another growth's network.
  void CopyFrom(const Network& network, const Cancellation& cancellation, bool second_thread);

  // To restore a new store, call BeginRestoring, fill its records, pass each node's counts to
  // RestoreCounts, and call FinishRestoring. The links must be distinct and lead to older nodes,
  // and the degrees must add up. Finishing throws Fault::kBadData if links and degrees disagree.
  void BeginRestoring(uint64_t nodes);
  void RestoreCounts(Record record, uint32_t degree, uint32_t triangles) {
    spectrum_.Reserve(degree);
    spectrum_.Add(record.degree() = degree, record.triangles() = triangles);
  }
  void FinishRestoring(uint64_t nodes, bool second_thread);

  // Valid until the next Reserve.
  template <uint32_t kM = kAnyM>
  Records<kM> records() const {
    return {words_.data(), m_};
  }
  template <class Lists>
  const Lists& lists() const {
    return *std::get_if<Lists>(&lists_);
  }

  template <class Lists, uint32_t kM>
  NodeId NeighborIn(Records<kM> records, NodeId node, uint32_t rank) const {
    const uint32_t own = records.OwnLinks(node);
    return rank < own ? records[node].links()[rank] : lists<Lists>().At(records, node, rank - own);
  }

  // Adds a node, for which there must be capacity, linked to m distinct `targets`. It closes
  // `closed` triangles, gains[i] of them through targets[i]. If this throws, nothing has changed.
  template <class Lists, uint32_t kM>
  void Attach(Records<kM> records, const NodeId* targets, const uint32_t* gains, uint32_t closed,
              int side = 0);
  // Lets a second thread attach nodes, in turn with the first, on side 1 of the spectrum.
  void SplitSpectrum() { spectrum_.Split(); }

 private:
  template <class Lists>
  void ReindexAs(bool second_thread);

  uint32_t m_;
  bool has_lists_ = true;
  uint64_t node_capacity_ = 0;
  Buffer<uint32_t> words_;
  std::variant<ChainedLists, IndexedLists> lists_;
  uint64_t node_count_;  // On another cache line than the above, which a second thread reads.
  Spectrum spectrum_;
  std::vector<uint32_t> scratch_;
};

// All loads come before any store, and the stores whose addresses are known soonest come first:
// under a hypervisor, a CPU may hold each load until the addresses of earlier stores are known.
template <class Lists, uint32_t kM>
void AppendStore::Attach(Records<kM> records, const NodeId* targets, const uint32_t* gains,
                         uint32_t closed, int side) {
  const uint32_t m = records.m();
  const auto node = static_cast<NodeId>(node_count_);
  Lists& lists = *std::get_if<Lists>(&lists_);
  std::array<uint32_t, 2 * kM> in_registers;  // NOLINT(*-member-init): written before it is read.
  uint32_t* const degrees = kM == kAnyM ? scratch_.data() : in_registers.data();
  uint32_t* const triangles = degrees + m;

  uint64_t degree_sum = 0;
  uint32_t top_degree = 0;
  uint64_t triangle_bits = 0;
  ForEachSlot(records, [&](uint32_t slot) {
    degrees[slot] = records[targets[slot]].degree();
    triangles[slot] = records[targets[slot]].triangles();
    degree_sum += degrees[slot];
    top_degree = std::max(top_degree, degrees[slot]);
    triangle_bits |= uint64_t{triangles[slot]} + gains[slot];
  });
  if (triangle_bits > std::numeric_limits<uint32_t>::max()) [[unlikely]] {
    Fail(Fault::kOverflow, "a node's triangle count would pass 2^32 - 1 at t = ", node_count_ + 1);
  }
  spectrum_.Reserve(uint64_t{top_degree} + 1);
  lists.MakeRoom(degree_sum);

  const Record born = records[node];
  born.degree() = m;
  born.triangles() = closed;
  ForEachSlot(records, [&](uint32_t slot) {
    const NodeId target = targets[slot];
    born.links()[slot] = target;
    records[target].triangles() = triangles[slot] + gains[slot];
    lists.Append(records, target, degrees[slot] - records.OwnLinks(target), {node, slot});
    Publish(records[target].degree(), degrees[slot] + 1);
  });
  ForEachSlot(records, [&](uint32_t slot) {
    spectrum_.Remove(degrees[slot], triangles[slot], side);
    spectrum_.Add(degrees[slot] + 1, triangles[slot] + gains[slot], side);
  });
  spectrum_.Add(m, closed, side);
  ++node_count_;
}

}  // namespace triadic
