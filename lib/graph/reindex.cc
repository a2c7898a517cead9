// Builds a store's in-lists from its links and degrees, after loading or to change their layout.
#include "graph/append_store.h"
#include "parallel/executor.h"

namespace triadic {
namespace {

struct Link {
  NodeId target;
  LinkAddress from;
  ListWrite write;
};

// Enters a batch of links, and says whether all fitted. While lists are being built, a record's
// triangle count holds the length of its list so far.
template <class Lists, uint32_t kM>
bool EnterBatch(Records<kM> records, Lists& lists, std::span<Link> batch) {
  constexpr size_t kLead = 32;
  for (size_t ahead = 0; ahead < batch.size() + kLead; ++ahead) {
    if (ahead < batch.size()) PrefetchToWrite(&records[batch[ahead].target].degree());
    if (ahead < kLead) continue;
    Link& link = batch[ahead - kLead];
    const uint32_t index = records[link.target].triangles()++;
    if (index >= records.InDegree(link.target)) return false;
    link.write = lists.Enter(records, link.target, index, link.from);
    PrefetchToWrite(link.write.entry);
  }
  for (const Link& link : batch) *link.write.entry = link.write.value;
  return true;
}

// Enters the links that end at nodes first..last-1.
template <class Lists, uint32_t kM>
bool EnterLinks(Records<kM> records, Lists& lists, NodeId nodes, NodeId first, NodeId last,
                std::span<Link> batch) {
  size_t size = 0;
  for (NodeId source = std::max(first, records.m()); source < nodes; ++source) {
    const NodeId* links = records[source].links();
    ForEachSlot(records, [&](uint32_t slot) {
      const NodeId target = links[slot];
      batch[size].target = target;
      batch[size].from = {source, slot};
      size += target - first < last - first ? 1 : 0;
    });
    if (size + records.m() <= batch.size() && source + 1 < nodes) continue;
    if (!EnterBatch(records, lists, batch.first(std::exchange(size, 0)))) return false;
  }
  return true;
}

}  // namespace

template <class Lists>
void AppendStore::ReindexAs(bool second_thread) {
  const Records<kAnyM> all = records();
  const auto nodes = static_cast<NodeId>(node_count_);
  Lists lists(m_, words_.budget());
  lists.ReserveFor(all, nodes);
  const Buffer<uint32_t> triangles(words_.budget(), nodes);
  std::array batches = {std::vector<Link>(m_ + 1024), std::vector<Link>(m_ + 1024)};

  for (NodeId node = 0; node < nodes; ++node) {
    triangles[node] = std::exchange(all[node].triangles(), 0);
    lists.StartList(all, node);
  }

  // Two threads each fill the lists of a range of nodes, and the oldest tenth takes half the work.
  // Chained lists stay on one thread, since two would write to the same cache lines.
  const bool is_split = second_thread && std::is_same_v<Lists, IndexedLists> && nodes > 50'000;
  const unsigned parts = is_split ? 2 : 1;
  const std::array<NodeId, 3> bounds = {0, is_split ? nodes / 10 : nodes, nodes};
  std::array fitted = {true, true};
  Executor(parts).ForEach(parts, [&](uint64_t part, unsigned /*worker*/) {
    fitted[part] = WithFixedM(m_, [&]<uint32_t kM>() {
      return EnterLinks(records<kM>(), lists, nodes, bounds[part], bounds[part + 1], batches[part]);
    });
  });

  for (NodeId node = 0; node < nodes; ++node) all[node].triangles() = triangles[node];
  lists_ = std::move(lists);
  has_lists_ = true;
  node_capacity_ = 0;
  // The degrees add up to the links, so if no list overflowed, none fell short.
  if (!fitted[0] || !fitted[1]) Fail(Fault::kBadData, "its links disagree with its degrees");
}

void AppendStore::Reindex(InLists in_lists, bool second_thread) {
  if (in_lists == InLists::kChained) {
    ReindexAs<ChainedLists>(second_thread);
  } else {
    ReindexAs<IndexedLists>(second_thread);
  }
}

}  // namespace triadic
