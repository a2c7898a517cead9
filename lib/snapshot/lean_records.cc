#include "snapshot/lean_records.h"

#include <algorithm>

namespace triadic {
namespace {

// A node's code is twice its younger neighbours, plus 1 if it has triangles. This one stands for
// too many neighbours.
constexpr uint8_t kEscape = 255;
constexpr uint64_t kNodesPerRecord = 1 << 19;
constexpr int kEntriesPerRecord = 1 << 16;

void SaveNodes(const LeanStore& store, const Cancellation& cancellation, RecordSink& sink) {
  const ArenaRecord holder;
  snapshot::LeanNodes& nodes = *(*holder).mutable_lean_nodes();
  const auto code_of = [&](WideId node, NodeCounts counts) {
    const uint64_t younger = counts.degree - (node < store.m() ? 0 : store.m());
    const uint64_t code = std::min<uint64_t>(kEscape, 2 * younger + (counts.triangles > 0 ? 1 : 0));
    if (code == kEscape) nodes.add_numbers(younger);
    if (code % 2 == 1) nodes.add_numbers(counts.triangles);
    return code;
  };
  for (WideId first = 0; first < store.node_count(); first += kNodesPerRecord) {
    cancellation.Poll();
    nodes.Clear();
    nodes.mutable_codes()->resize(std::min(store.node_count() - first, kNodesPerRecord));
    RunForThisCpu(Vectors::kWidest,
                  [&] { store.counts().ReadCodes(first, *nodes.mutable_codes(), code_of); });
    sink.Accept(*holder);
  }
}

void SaveLinks(const LeanStore& store, const Cancellation& cancellation, RecordSink& sink) {
  const ArenaRecord holder;
  snapshot::IrregularLinks& links = *(*holder).mutable_irregular_links();
  // Those of node m are the same in every growth.
  const auto entries = store.links().irregular().entries().subspan(store.m());
  uint64_t last_edge = store.m() - 1;
  for (auto entry = entries.begin(); entry != entries.end(); links.Clear()) {
    cancellation.Poll();
    for (; entry != entries.end() && links.targets_size() < kEntriesPerRecord; ++entry) {
      links.add_edge_gaps(entry->edge - std::exchange(last_edge, entry->edge));
      links.add_targets(entry->target);
    }
    sink.Accept(*holder);
  }
}

void SaveWatched(const LeanStore& store, const Cancellation& cancellation, RecordSink& sink) {
  const LookAhead& ahead = store.look_ahead();
  const ArenaRecord holder;
  snapshot::WatchedNodes& watched = *(*holder).mutable_watched_nodes();
  const auto entries = [&] {
    return watched.nodes_size() + watched.neighbor_gaps_size() + watched.missed_size();
  };
  const auto flush_from = [&](int least) {
    if (entries() < least) return;
    cancellation.Poll();
    sink.Accept(*holder);
    watched.Clear();
  };
  ahead.watched().ForEach([&](WideId node, const WatchedLists::List& list) {
    if (list.until < store.node_count()) return;
    const uint32_t size = list.until < ahead.state().position ? 0 : list.size;
    WideId last = node;
    uint32_t index = 0;
    do {
      const uint32_t count = std::min<uint32_t>(size - index, kEntriesPerRecord);
      watched.add_nodes(node);
      watched.add_last_readers(list.until);
      watched.add_counts(count);
      for (const uint32_t end = index + count; index < end; ++index) {
        const WideId neighbor = ahead.watched().At(list, index);
        watched.add_neighbor_gaps(neighbor - std::exchange(last, neighbor));
      }
      flush_from(kEntriesPerRecord);
    } while (index < size);
  });
  for (const WideId anchor : ahead.missed()) {
    watched.add_missed(anchor);
    flush_from(kEntriesPerRecord);
  }
  flush_from(1);
}

}  // namespace

void Encode(const LookAhead::State& state, snapshot::LeanState& message) {
  message.set_horizon(state.horizon);
  message.set_predicted(state.predicted);
  message.set_position(state.position);
  message.set_last_miss(state.last_miss);
}

LookAhead::State Decode(const snapshot::LeanState& message) {
  return {message.horizon(), message.predicted(), message.position(), message.last_miss()};
}

void SaveRecords(const LeanStore& store, const Cancellation& cancellation, RecordSink& sink) {
  SaveNodes(store, cancellation, sink);
  SaveLinks(store, cancellation, sink);
  SaveWatched(store, cancellation, sink);
}

LeanRestorer::LeanRestorer(LeanStore& store, uint64_t nodes, const LookAhead::State& ahead)
    : store_(store), nodes_(nodes), last_edge_(store.m() - 1) {
  const bool has_missed = ahead.last_miss >= nodes && ahead.last_miss < ahead.position &&
                          ahead.position < std::min(ahead.horizon, 2 * ahead.last_miss) &&
                          ahead.predicted == ahead.horizon;
  const bool is_under_way = nodes < ahead.horizon && ahead.horizon <= LeanStore::kMaxNodes &&
                            nodes <= ahead.predicted && ahead.predicted <= ahead.horizon &&
                            ahead.position >= store.m() &&
                            (ahead.last_miss == 0 ? ahead.position <= nodes : has_missed);
  Expect(is_under_way || ahead == LookAhead::State(), "its look-ahead is out of order");
  store.look_ahead_.state_ = ahead;
}

void LeanRestorer::Accept(const snapshot::Record& record) {
  if (record.has_lean_nodes()) return AcceptNodes(record.lean_nodes());
  if (record.has_irregular_links()) return AcceptLinks(record.irregular_links());
  Expect(record.has_watched_nodes(), "it holds a record that no lean growth has");
  AcceptWatched(record.watched_nodes());
}

void LeanRestorer::AcceptNodes(const snapshot::LeanNodes& nodes) {
  const char* const wrong_size = "a record of nodes has the wrong size";
  Expect(nodes.codes().size() <= nodes_ - store_.node_count(), wrong_size);
  const uint32_t m = store_.m();
  auto number = nodes.numbers().begin();
  const auto take_number = [&] {
    Expect(number != nodes.numbers().end(), wrong_size);
    return *number++;
  };
  const auto counts_of = [&](WideId node, uint8_t code) {
    const uint64_t younger = code == kEscape ? take_number() : code / 2;
    const uint64_t triangles = code % 2 == 1 ? take_number() : 0;
    const uint64_t degree = younger + (node < m ? 0 : m);
    Expect(
        younger < nodes_ - node && degree <= UINT32_MAX && triangles <= degree * (degree - 1) / 2,
        "a node's counts are impossible");
    return NodeCounts{static_cast<uint32_t>(degree), triangles};
  };
  RunForThisCpu(Vectors::kWidest, [&] { store_.counts_.AppendCodes(nodes.codes(), counts_of); });
  Expect(number == nodes.numbers().end(), wrong_size);
}

void LeanRestorer::AcceptLinks(const snapshot::IrregularLinks& links) {
  Expect(links.edge_gaps_size() == links.targets_size(), "a record of links has the wrong size");
  const uint32_t m = store_.m();
  const uint64_t edges = EdgesAt(std::max(nodes_, store_.look_ahead().state().position), m);
  for (int index = 0; index < links.targets_size(); ++index) {
    const uint64_t gap = links.edge_gaps(index);
    Expect(gap > 0 && gap < edges && last_edge_ + gap < edges, "its links are out of order");
    last_edge_ += gap;
    Expect(links.targets(index) < m + last_edge_ / m, "a link leads to a node that is not older");
    store_.links_.Restore(last_edge_, links.targets(index));
  }
}

void LeanRestorer::AcceptWatched(const snapshot::WatchedNodes& watched) {
  const char* const otherwise = "a record of watched nodes does not fit its look-ahead";
  LookAhead& ahead = store_.look_ahead_;
  const LookAhead::State& state = ahead.state();
  Expect(watched.last_readers_size() == watched.nodes_size() &&
             watched.counts_size() == watched.nodes_size(),
         otherwise);
  auto gap = watched.neighbor_gaps().begin();
  for (int index = 0; index < watched.nodes_size(); ++index) {
    const WideId node = watched.nodes(index);
    Expect(node < state.horizon && watched.counts(index) <= watched.neighbor_gaps().end() - gap,
           otherwise);
    WatchedLists::List& list = ahead.watched_.Watch(node, watched.last_readers(index));
    WideId last = list.size == 0 ? node : ahead.watched_.At(list, list.size - 1);
    for (const auto end = gap + watched.counts(index); gap != end; ++gap) {
      Expect(*gap > 0 && *gap < state.position && last + *gap < state.position, otherwise);
      ahead.watched_.Append(list, last += *gap);
    }
  }
  Expect(gap == watched.neighbor_gaps().end(), otherwise);
  for (const WideId anchor : watched.missed()) {
    Expect(anchor < state.horizon, otherwise);
    ahead.AddMissed(anchor);
  }
}

}  // namespace triadic
