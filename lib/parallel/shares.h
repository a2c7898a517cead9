#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <vector>

#include "parallel/executor.h"

namespace triadic {

// Hands out tasks so that each worker takes the same stretch of them in every loop, and finds its
// data in its own cache. One that is through with its stretch helps the others.
class Shares {
 public:
  // Only this can fail.
  void Reserve(unsigned workers) {
    if (shares_.size() < workers) shares_ = std::vector<Share>(workers);
  }

  // As Executor::ForEach. It must have room for a worker at least.
  void ForEach(Executor& executor, uint64_t count, Executor::Work work) {
    const uint64_t parts = std::min<uint64_t>({shares_.size(), executor.threads(), count});
    for (uint64_t part = 0; part < parts; ++part) {
      shares_[part].next.store(count * part / parts, std::memory_order_relaxed);
      shares_[part].end = count * (part + 1) / parts;
    }
    executor.ForEach(count, [&](uint64_t /*turn*/, unsigned worker) {
      for (uint64_t part = worker % parts;; part = (part + 1) % parts) {
        const uint64_t task = shares_[part].next.fetch_add(1, std::memory_order_relaxed);
        if (task < shares_[part].end) return work(task, worker);
      }
    });
  }

 private:
  struct alignas(64) Share {
    std::atomic<uint64_t> next = 0;
    uint64_t end = 0;
  };

  std::vector<Share> shares_;
};

}  // namespace triadic
