// The one way in which the library uses threads. An executor lives within a call, and so do its
// threads, which keeps the library safe to fork. They take no signals, and if the system refuses
// one, the others do its work.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"

namespace triadic {

class Executor {
 public:
  // A worker is a number below threads(), and 0 is the caller. No two tasks share one at a time.
  using Work = absl::FunctionRef<void(uint64_t task, unsigned worker)>;

  // Counts the caller's thread, and starts no other until there is work for it.
  explicit Executor(unsigned threads) : threads_(threads) {}
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  ~Executor();

  unsigned threads() const { return threads_; }
  // How many it has so far, with the caller's.
  unsigned workers() const { return workers_.size() + 1; }

  // Does the tasks from 0 to count - 1, and rethrows the failure of the first that fails.
  void ForEach(uint64_t count, Work work) {
    ForEachUntil(0, count, work, [] { return false; });
  }

  // The same from `first`, but hands out no more once `should_stop`, which the caller's thread asks
  // after each of its own. Returns the first task that is not done.
  uint64_t ForEachUntil(uint64_t first, uint64_t end, Work work,
                        absl::FunctionRef<bool()> should_stop);

  // Runs `work` beside the caller until the result is destroyed, which asks it to stop and waits.
  // If no thread can be had, the result is not joinable. `work` must not throw.
  static std::jthread Beside(std::function<void(const std::stop_token&)> work) noexcept;

 private:
  struct Loop;

  void AddWorkers(uint64_t wanted) noexcept;
  void Serve(unsigned worker);

  const unsigned threads_;
  bool spins_ = false;  // Only while each thread has a core of its own.
  std::mutex mutex_;
  std::condition_variable changed_;
  Loop* loop_ = nullptr;
  bool is_closing_ = false;
  std::atomic<uint64_t> loops_ = 0;  // These two change under the mutex, and are read in spins.
  std::atomic<unsigned> busy_ = 0;
  std::vector<std::jthread> workers_;
};

}  // namespace triadic
