#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "base/time.h"
#include "spectrum/spectrum.h"

namespace triadic {

// A node's position in its store, from 0 to node_count() - 1.
using NodeId = uint32_t;
inline constexpr NodeId kNoNode = std::numeric_limits<NodeId>::max();
inline constexpr uint64_t kMaxNodes = kNoNode;

// The same in any store. Only the lean one holds more than kMaxNodes.
using WideId = uint64_t;

struct WideEdge {
  WideId source;
  WideId target;

  auto operator<=>(const WideEdge&) const = default;
};

struct Edge {
  NodeId source;
  NodeId target;

  auto operator<=>(const Edge&) const = default;
};

// Where an edge stands in the lists of its ends.
struct EdgeRanks {
  uint32_t at_source;
  uint32_t at_target;
};

// What a window's future depends on, beyond its network.
struct AgedEdge {
  Time time;
  uint32_t index;
  EdgeRanks ranks;
};

// What queries see of a store: a simple undirected graph with its counts.
class Network {
 public:
  static constexpr uint64_t kPageEdges = 4096;

  virtual ~Network() = default;

  virtual uint64_t node_count() const = 0;
  virtual uint64_t edge_count() const = 0;
  virtual const Spectrum& spectrum() const = 0;

  // If not, reading an edge takes some work, and finding a node's neighbours takes a pass.
  virtual bool stores_links() const { return true; }

  virtual NodeCounts Counts(WideId node) const = 0;
  virtual WideId Neighbor(WideId node, uint32_t rank) const = 0;
  virtual std::vector<WideId> Neighbors(WideId node) const = 0;
  // Several threads may read edges at once. The first of these needs narrow ids.
  virtual void ReadEdges(uint64_t first, std::span<Edge> edges) const = 0;
  virtual void ReadWideEdges(uint64_t first, std::span<WideEdge> edges) const;

  // Throws unless each node is a NodeId.
  void RequireNarrowIds() const;

  // Calls visit(std::span<const Edge>) on `count` edges from `first`, a cache-sized page at a time.
  template <class Visit>
  void VisitEdges(uint64_t first, uint64_t count, const Visit& visit) const {
    VisitPages(&Network::ReadEdges, first, count, visit);
  }
  template <class Visit>
  void VisitWideEdges(uint64_t first, uint64_t count, const Visit& visit) const {
    VisitPages(&Network::ReadWideEdges, first, count, visit);
  }

 private:
  template <class AnyEdge, class Visit>
  void VisitPages(void (Network::*read)(uint64_t, std::span<AnyEdge>) const, uint64_t first,
                  uint64_t count, const Visit& visit) const {
    std::vector<AnyEdge> page(std::min(count, kPageEdges));
    for (const uint64_t end = first + count; first < end; first += page.size()) {
      page.resize(std::min<uint64_t>(page.size(), end - first));
      (this->*read)(first, page);
      visit(std::span<const AnyEdge>(page));
    }
  }
};

// For the stores that count a node's triangles in 32 bits.
uint32_t NarrowTriangles(uint64_t triangles);

}  // namespace triadic
