#pragma once

#include <cstdint>

#include "graph/append_store.h"
#include "models/holme_kim/rule.h"

namespace triadic {

// An append-only store, as the rule sees it.
template <class Lists, uint32_t kM>
struct StoredView {
  uint32_t m() const { return records.m(); }
  uint64_t node_count() const { return store.node_count(); }
  NodeId Target(WideId source, uint32_t slot) const { return records[source].links()[slot]; }
  uint32_t Degree(NodeId node) const { return records[node].degree(); }
  NodeId Neighbor(NodeId node, uint32_t rank) const {
    return store.NeighborIn<Lists>(records, node, rank);
  }

  const AppendStore& store;
  Records<kM> records;
};

// Picks for the store's next node.
template <class Lists, uint32_t kM>
void PickInStore(const AppendStore& store, Records<kM> records, HolmeKimDraws draws, Coin triad,
                 Picks picks, uint32_t* swaps) {
  PickTargets(StoredView<Lists, kM>{store, records}, draws, triad, picks, swaps);
}

}  // namespace triadic
