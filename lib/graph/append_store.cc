#include "graph/append_store.h"

#include <cmath>

namespace triadic {

AppendStore::AppendStore(uint32_t m, InLists in_lists, MemoryBudget& budget)
    : m_(m),
      words_(budget),
      lists_(ChainedLists(m, budget)),
      node_count_(m),
      spectrum_(budget),
      scratch_(2 * uint64_t{m}) {
  if (in_lists == InLists::kIndexed) lists_.emplace<IndexedLists>(m, budget);
  Reserve(m);
  spectrum_.Reserve(m);
  for (NodeId node = 0; node < m; ++node) {
    std::fill_n(records()[node].links(), m, kNoNode);
    spectrum_.Add(0, 0);
  }
}

uint64_t AppendStore::EstimateBytes(uint32_t m, InLists in_lists, uint64_t nodes) {
  const uint64_t records = Records<kAnyM>(nullptr, m).Offset(nodes) * sizeof(uint32_t);
  const uint64_t lists = in_lists == InLists::kChained ? ChainedLists::EstimateBytes(m, nodes)
                                                       : IndexedLists::EstimateBytes(m, nodes);
  // The largest degree is a few times sqrt(edges), and the spectrum has a row for each.
  const auto top_degree = std::min(nodes, static_cast<uint64_t>(8 * std::sqrt(nodes * m)));
  return RawBuffer::Footprint(records) + RawBuffer::Footprint(lists) +
         RawBuffer::Footprint(2 * top_degree * sizeof(DegreeRow));
}

void AppendStore::Reserve(uint64_t nodes) {
  words_.Reserve(records().Offset(nodes));
  std::visit(
      [&](auto& lists) {
        lists.Reserve(nodes);
        node_capacity_ =
            std::min({words_.capacity() / records().stride(), lists.node_capacity(), kMaxNodes});
      },
      lists_);
}

BufferPrefix AppendStore::RecordsUpTo(uint64_t nodes) const {
  return {&words_.raw(), records().Offset(nodes) * sizeof(uint32_t)};
}

std::array<PagesAhead, 2> AppendStore::PagesUpTo(uint64_t nodes) const {
  const auto pages_of = [&](const auto& lists) {
    return PagesAhead({&lists.buffer(), lists.EstimateBytes(m_, nodes)}, nodes);
  };
  return {PagesAhead(RecordsUpTo(nodes), nodes), std::visit(pages_of, lists_)};
}

void AppendStore::BeginRestoring(uint64_t nodes) {
  words_.Reserve(records().Offset(nodes));
  for (NodeId starter = 0; starter < m_; ++starter) spectrum_.Remove(0, 0);
}

void AppendStore::FinishRestoring(uint64_t nodes, bool second_thread) {
  node_count_ = nodes;
  Reindex(in_lists(), second_thread);
}

void AppendStore::CopyFrom(const Network& network, const Cancellation& cancellation,
                           bool second_thread) {
  BeginRestoring(network.node_count());
  for (NodeId node = 0; node < network.node_count(); ++node) {
    cancellation.Poll();
    const NodeCounts counts = network.Counts(node);
    RestoreCounts(records()[node], counts.degree, NarrowTriangles(counts.triangles));
  }
  uint64_t edge = 0;
  network.VisitEdges(0, network.edge_count(), [&](std::span<const Edge> page) {
    cancellation.Poll();
    for (const auto [source, target] : page) records()[source].links()[edge++ % m_] = target;
  });
  FinishRestoring(network.node_count(), second_thread);
}

void AppendStore::DropLists() noexcept {
  if (auto* chained = std::get_if<ChainedLists>(&lists_)) chained->Free();
  if (auto* indexed = std::get_if<IndexedLists>(&lists_)) indexed->Free();
  has_lists_ = false;
  node_capacity_ = 0;
}

NodeCounts AppendStore::Counts(WideId node) const {
  const Record record = records()[node];
  return {record.degree(), record.triangles()};
}

WideId AppendStore::Neighbor(WideId node, uint32_t rank) const {
  if (!has_lists_) return Neighbors(node)[rank];
  return std::visit(
      [&]<class Lists>(const Lists&) { return NeighborIn<Lists>(records(), node, rank); }, lists_);
}

std::vector<WideId> AppendStore::Neighbors(WideId node) const {
  const Record record = records()[node];
  const uint32_t own = records().OwnLinks(node);
  std::vector<NodeId> neighbors(record.degree());
  std::copy_n(record.links(), own, neighbors.begin());
  if (has_lists_) {
    std::visit(
        [&](const auto& lists) { lists.Read(records(), node, std::span(neighbors).subspan(own)); },
        lists_);
  } else {
    auto next = neighbors.begin() + own;
    for (NodeId source = std::max<NodeId>(node + 1, m_);
         next != neighbors.end() && source < node_count_; ++source) {
      if (std::count(records()[source].links(), records()[source].links() + m_, node) > 0) {
        *next++ = source;
      }
    }
  }
  return {neighbors.begin(), neighbors.end()};
}

void AppendStore::ReadEdges(uint64_t first, std::span<Edge> edges) const {
  const Records<kAnyM> all = records();
  LinkAddress link = AddressOfEdge(first, m_);
  for (Edge& edge : edges) {
    edge = {link.source, all[link.source].links()[link.slot]};
    if (++link.slot == all.m()) link = {link.source + 1, 0};
  }
}

}  // namespace triadic
