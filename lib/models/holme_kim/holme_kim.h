// Holme-Kim growth on the append-only store. rule.h defines which nodes are picked. This class gets
// the same picks sooner from the two stages of look-ahead, sketch.h and guesses.h, and attaches
// them.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "base/random.h"
#include "graph/append_store.h"
#include "models/holme_kim/guesses.h"
#include "models/holme_kim/tally.h"
#include "platform/cpu.h"

namespace triadic {

class HolmeKim {
 public:
  // Called between nodes, on either thread. Returns the size at which to call it again, or the
  // present size to stop.
  using Pause = std::function<uint64_t()>;

  HolmeKim(uint32_t m, double p, RandomSource source, Vectors vectors = Vectors::kWidest);

  // The layout that is faster for these parameters.
  static InLists BestInLists(uint32_t m, double p);

  // Attaches nodes until there are `nodes`, for which the store must have capacity, calling `pause`
  // first and whenever it asks. If this throws, store and tally stand after a whole node.
  void Grow(AppendStore& store, HolmeKimTally& tally, uint64_t nodes, bool second_thread,
            const Pause& pause);

  // How many blocks of nodes a second thread has attached or sketched.
  uint64_t helped_blocks() const { return helped_blocks_; }

 private:
  // What one thread needs to attach a block of nodes.
  struct alignas(64) Worker {
    Worker(uint32_t m, Vectors vectors) : guesses(m), finder(m, vectors), swaps(m) {}

    Guesses guesses;
    TriangleFinder finder;
    std::vector<uint32_t> swaps;
  };

  template <class Lists, uint32_t kM>
  class Call;

  Coin triad_;
  RandomSource source_;
  Vectors vectors_;
  Worker worker_;  // Its guesses outlast a call.
  uint64_t helped_blocks_ = 0;
};

}  // namespace triadic
