#pragma once

#include <cstdint>
#include <span>

#include "engine/engine.h"
#include "parallel/steps.h"

namespace triadic {

// Calls work(first, count, worker) on all of the engine's threads, for the numbers below `size` in
// blocks of `length`. The engine can be cancelled meanwhile.
template <class Work>
void PassOver(const Engine& engine, uint64_t size, uint64_t length, const Work& work) {
  const Blocks blocks = {size, length};
  engine.cancellation().Poll();
  Executor(engine.resources().threads)
      .ForEachUntil(
          0, blocks.count(),
          [&](uint64_t block, unsigned worker) {
            work(blocks.first(block), blocks.end(block) - blocks.first(block), worker);
          },
          [&] { return engine.cancellation().Poll(), false; });
}

// Calls visit(std::span<const WideEdge>, worker) on all edges, in no order.
template <class Visit>
void PassOverEdges(const Engine& engine, const Visit& visit) {
  const Network& network = engine.network();
  PassOver(engine, network.edge_count(), 16 * Network::kPageEdges,
           [&](uint64_t first, uint64_t count, unsigned worker) {
             network.VisitWideEdges(first, count,
                                    [&](std::span<const WideEdge> page) { visit(page, worker); });
           });
}

}  // namespace triadic
