// Grows a sweep's jobs side by side. Threads live only within Work, and the growths that they leave
// half done wait here for the next call.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "base/stopwatch.h"
#include "study/plan.h"

namespace triadic {

class JobRunner {
 public:
  // Takes on every job, and runs as many at once as the threads and the memory allow.
  JobRunner(const Plan& plan, const Resources& resources);

  // From now on, starts only as many growths as fit in this much memory together, but at least one.
  void KeepWithin(uint64_t bytes);

  // Works until nothing is left or about `seconds` have passed. Meanwhile this thread calls
  // `attend` every few milliseconds and at the end; if that throws, the work stops. If the system
  // refuses a thread, this one works for a few milliseconds itself, and returns early.
  void Work(double seconds, const std::function<void()>& attend);

  // The jobs finished since the last call. Safe in `attend`.
  FinishedJobs Deliver();

  // Gives up these jobs, begun or not.
  void Drop(const FinishedJobs& jobs);

  // The sizes of the growths that are under way.
  uint64_t NodesUnderWay() const;
  // How many rows those have given so far, and their bytes. Safe in `attend`.
  std::pair<uint64_t, uint64_t> RowsUnderWay();

 private:
  struct Job {
    uint64_t number;
    bool shares_memory;
    std::unique_ptr<Growth> growth = {};
    size_t sizes_measured = 0;
    PackedRows rows = {};
  };
  struct Finished {
    uint64_t number;
    uint64_t row_count;
    size_t first_cell;
    size_t size;
  };
  // The place of one job that is under way. One thread at a time works on each slot.
  using JobSlot = std::optional<Job>;

  void WorkOnAll(const Stopwatch& stopwatch, double seconds);
  // These run on the slot's thread.
  void WorkOn(JobSlot& slot, const Stopwatch& stopwatch, double seconds);
  bool TakeJob(JobSlot& slot);
  void Restart(Job& job);
  void Advance(JobSlot& slot, double seconds);
  bool PutOffForMemory(JobSlot& slot);

  void Stop();

  const Plan& plan_;
  uint64_t threads_;
  uint64_t at_hand_;  // The machine's memory at the start.

  std::mutex mutex_;  // Guards what follows. Only its own thread changes a slot.
  std::vector<JobSlot> slots_;
  size_t most_jobs_;  // How many may run at once. It falls if memory turns out to be short.
  uint64_t memory_limit_ = MemoryBudget::kUnlimited;
  bool stopping_ = false;
  std::vector<bool> is_waiting_;  // For each job.
  uint64_t first_waiting_ = 0;    // No job before this one is waiting.
  // Finished jobs share one block. Small blocks of their own would lie between the freed parts of
  // growths in the threads' heaps, and keep ten times their size from being used again.
  std::vector<Finished> finished_;
  std::string finished_cells_;
};

}  // namespace triadic
