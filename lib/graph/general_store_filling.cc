// Fills a general store with a network whose counts are known, without finding any triangle.
#include <algorithm>

#include "base/error.h"
#include "graph/general_store.h"
#include "graph/recount.h"

namespace triadic {

void GeneralStore::AddCountedNode(NodeCounts counts) {
  spectrum_.Reserve(counts.degree);
  const Slot slot = ReserveNode();
  lists_.Reserve(nodes_[slot].list, counts.degree);
  CommitNode(slot, counts);
}

void GeneralStore::AppendShare(uint64_t end, uint32_t share, uint32_t shares) {
  struct Entry {
    Slot slot;
    Slot neighbor;
    uint32_t tag;
  };
  constexpr size_t kLead = 12;
  // Nodes are dealt out in runs, so that two threads do not write to one cache line.
  const auto is_mine = [&](Slot slot) {
    return uint64_t{slot / 64 * 0x9e3779b9U} * shares >> 32 == share ? 1 : 0;
  };
  std::array<Entry, 2048> entries;  // NOLINT(*-member-init): filled before it is read.
  for (uint64_t index = edge_count_; index < end;) {
    size_t count = 0;
    for (; index < end && count + 2 <= entries.size(); ++index) {
      const auto [source, target] = edges_[index];
      entries[count] = {source, target, static_cast<uint32_t>(index)};
      count += is_mine(source);
      entries[count] = {target, source, kNone};
      count += is_mine(target);
    }
    for (size_t at = 0; at < count; ++at) {
      PrefetchNode(entries[std::min(at + 2 * kLead, count - 1)].slot);
      const Entry& soon = entries[std::min(at + kLead, count - 1)];
      PrefetchAppend(soon.slot, soon.neighbor);
      Append(nodes_[entries[at].slot], entries[at].neighbor, entries[at].tag);
    }
  }
}

void GeneralStore::CatchUp(const Network& network, const Cancellation& cancellation,
                           Executor& executor) {
  constexpr uint64_t kEdgesPerRound = 1 << 18;
  constexpr uint64_t kEdgesPerShare = 1 << 14;  // Each thread reads all edges, so more gain little.

  Prepare(network.node_count(), network.edge_count(), "a copy of the network");
  // Loading a lean store cannot check that its links agree with its degrees, which size the lists.
  if (!network.stores_links()) VerifyByRecount(network, cancellation);
  FlushPending();
  Spectrum spectrum(edges_.budget());
  spectrum.Reserve(0);
  for (NodeId node = 0; node < network.node_count(); ++node) {
    cancellation.Poll();
    if (node == node_count_) AddNode();
    const NodeCounts counts = network.Counts(node);
    spectrum.Reserve(counts.degree);
    spectrum.Add(counts.degree, NarrowTriangles(counts.triangles));
    lists_.Reserve(nodes_[SlotAt(node)].list, counts.degree);
  }

  while (edge_count_ < network.edge_count()) {
    cancellation.Poll();
    const uint64_t count = std::min(kEdgesPerRound, network.edge_count() - edge_count_);
    uint64_t end = edge_count_;
    network.VisitEdges(edge_count_, count, [&](std::span<const Edge> page) {
      for (const auto [source, target] : page) edges_[end++] = {SlotAt(source), SlotAt(target)};
    });
    const auto shares =
        static_cast<uint32_t>(std::clamp<uint64_t>(count / kEdgesPerShare, 1, executor.threads()));
    executor.ForEach(shares, [&](uint64_t share, unsigned /*worker*/) {
      AppendShare(end, static_cast<uint32_t>(share), shares);
    });
    edge_count_ = end;
  }

  for (NodeId node = 0; node < node_count_; ++node) {
    nodes_[SlotAt(node)].triangles = static_cast<uint32_t>(network.Counts(node).triangles);
  }
  spectrum_ = std::move(spectrum);
}

void GeneralStore::Restore(std::span<const SlotPair> edges, std::span<const EdgeRanks> ranks,
                           std::span<const uint32_t> triangles) {
  const auto expect = [](bool sensible, const char* otherwise) {
    if (!sensible) Fail(Fault::kBadData, otherwise);
  };
  constexpr const char* kRepeats = "its edges or their ranks repeat";
  edges_.Reserve(edges.size());
  for (const auto [source, target] : edges) {
    expect(std::max(source, target) < node_count_ && source != target,
           "an edge has impossible ends");
    ++nodes_[source].list.size;
    ++nodes_[target].list.size;
  }
  for (Slot slot = 0; slot < node_count_; ++slot) {
    Node& node = nodes_[slot];
    const uint32_t degree = std::exchange(node.list.size, 0);
    lists_.Reserve(node.list, degree);
    node.list.size = degree;
    node.triangles = triangles[slot];
    expect(node.triangles <= uint64_t{degree} * (degree - 1) / 2, "a node's counts are impossible");
    spectrum_.Reserve(degree);
    spectrum_.Remove(0, 0);
    spectrum_.Add(degree, node.triangles);
  }

  const auto put = [&](Slot slot, uint32_t rank, Slot other, uint32_t tag) {
    const NeighborLists::List& list = nodes_[slot].list;
    expect(rank < list.size && Around(slot)[rank] == kNone, kRepeats);
    lists_.Put(list, rank, other, tag);
  };
  for (; edge_count_ < edges.size(); ++edge_count_) {
    if (edge_count_ + 16 < edges.size()) {
      PrefetchNodes(edges[edge_count_ + 16]);
      PrefetchLists(edges[edge_count_ + 8]);
    }
    const SlotPair ends = edges_[edge_count_] = edges[edge_count_];
    put(ends.source, ranks[edge_count_].at_source, ends.target, static_cast<uint32_t>(edge_count_));
    put(ends.target, ranks[edge_count_].at_target, ends.source, kNone);
  }
  for (Slot slot = 0; slot < node_count_; ++slot)
    expect(!lists_.HasRepeats(nodes_[slot].list), kRepeats);
}

}  // namespace triadic
