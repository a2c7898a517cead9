#include "study/job_runner.h"

#include <algorithm>
#include <chrono>
#include <future>

#include "parallel/executor.h"

namespace triadic {
namespace {

uint64_t WithMargin(uint64_t bytes) { return bytes + bytes / 8; }

}  // namespace

JobRunner::JobRunner(const Plan& plan, const Resources& resources)
    : plan_(plan),
      threads_(resources.threads),
      at_hand_(MeasureMemoryAtHand().bytes),
      most_jobs_(std::min(threads_, plan.job_count())),
      is_waiting_(plan.job_count(), true) {
  constexpr uint64_t kThreadBytes = 72 << 20;  // A stack and a heap, which count under ulimit -v.
  const uint64_t fitting = at_hand_ / (WithMargin(plan.job_bytes()) + kThreadBytes);
  most_jobs_ = std::clamp<uint64_t>(fitting, 1, most_jobs_);
  KeepWithin(resources.memory_limit);
  slots_.resize(most_jobs_);
}

void JobRunner::KeepWithin(uint64_t bytes) {
  const std::lock_guard lock(mutex_);
  memory_limit_ = bytes;
  most_jobs_ = std::clamp<uint64_t>(bytes / WithMargin(plan_.job_bytes()), 1, most_jobs_);
}

bool JobRunner::TakeJob(JobSlot& slot) {
  const std::lock_guard lock(mutex_);
  if (stopping_) return false;
  if (slot) return true;
  while (first_waiting_ < is_waiting_.size() && !is_waiting_[first_waiting_]) ++first_waiting_;
  const size_t under_way = std::ranges::count(slots_, true, &JobSlot::has_value);
  if (first_waiting_ == is_waiting_.size() || under_way >= most_jobs_) return false;

  slot = Job{first_waiting_, most_jobs_ > 1 || under_way > 0};
  is_waiting_[first_waiting_] = false;
  return true;
}

// Starting or freeing a growth takes a while, and is done without the lock.
void JobRunner::Restart(Job& job) {
  Resources share{Options()};
  std::unique_ptr<Growth> growth;
  {
    const std::lock_guard lock(mutex_);
    share.threads = threads_ / most_jobs_;
    // Without a share of the machine, each growth would choose its store as if it were alone.
    share.memory_limit =
        most_jobs_ == 1 ? memory_limit_ : std::min(memory_limit_, at_hand_) / most_jobs_;
    growth = std::move(job.growth);
  }
  growth.reset();
  growth = plan_.Start(job.number, share);
  const std::lock_guard lock(mutex_);
  if (stopping_) growth->cancellation().Request();
  job.growth = std::move(growth);
}

void JobRunner::Advance(JobSlot& slot, double seconds) {
  Job& job = *slot;  // NOLINT(bugprone-unchecked-optional-access): TakeJob filled it.
  if (job.sizes_measured < plan_.sizes().size()) {
    const uint64_t size = plan_.sizes()[job.sizes_measured];
    const auto is_spent = [&](const Growth& growth) {
      return growth.is_sized() && growth.end() != 0 && growth.end() != size;
    };
    if (job.growth == nullptr || is_spent(*job.growth)) Restart(job);
    job.growth->GrowTo(size, seconds);
    if (job.growth->reached() == size) {
      const Table measured = plan_.Measure(*job.growth);
      const std::lock_guard lock(mutex_);
      job.rows.Append(measured);
      ++job.sizes_measured;
    }
  }
  if (job.sizes_measured < plan_.sizes().size()) return;

  std::unique_ptr<Growth> spent;
  const std::lock_guard lock(mutex_);
  const absl::string_view cells = job.rows.cells();
  const size_t first_cell = finished_cells_.size();
  finished_cells_.append(cells.data(), cells.size());
  finished_.push_back({job.number, job.rows.row_count(), first_cell, cells.size()});
  spent = std::move(job.growth);
  slot.reset();
}

// Estimates can be low, and other processes take memory too: then fewer jobs go on at once.
bool JobRunner::PutOffForMemory(JobSlot& slot) {
  const std::lock_guard lock(mutex_);
  if (!slot || !slot->shares_memory) return false;
  most_jobs_ = std::max<size_t>(1, most_jobs_ - 1);
  is_waiting_[slot->number] = true;
  first_waiting_ = std::min(first_waiting_, slot->number);
  slot.reset();
  return true;
}

void JobRunner::WorkOn(JobSlot& slot, const Stopwatch& stopwatch, double seconds) {
  do {
    try {
      if (!TakeJob(slot)) return;
      Advance(slot, std::max(0.0, seconds - stopwatch.seconds()));
    } catch (const Error& error) {
      if (error.fault() == Fault::kCancelled)
        continue;  // Stop asked, in this call or an earlier one.
      if (error.fault() != Fault::kOutOfMemory || !PutOffForMemory(slot)) throw;
    } catch (const std::bad_alloc&) {
      if (!PutOffForMemory(slot)) throw;
    }
  } while (stopwatch.seconds() < seconds);
}

void JobRunner::Stop() {
  const std::lock_guard lock(mutex_);
  stopping_ = true;
  for (JobSlot& slot : slots_) {
    if (slot && slot->growth) slot->growth->cancellation().Request();
  }
}

void JobRunner::WorkOnAll(const Stopwatch& stopwatch, double seconds) {
  Executor(slots_.size()).ForEach(slots_.size(), [&](uint64_t task, unsigned /*worker*/) {
    try {
      WorkOn(slots_[task], stopwatch, seconds);
    } catch (...) {
      Stop();
      throw;
    }
  });
}

// The jobs run beside this thread, so that it can attend however long one of their steps takes.
void JobRunner::Work(double seconds, const std::function<void()>& attend) {
  constexpr std::chrono::duration<double> kRound(0.005);
  const Stopwatch stopwatch;
  stopping_ = false;
  std::packaged_task<void()> work([&] { WorkOnAll(stopwatch, seconds); });
  std::future<void> done = work.get_future();
  const std::jthread thread = Executor::Beside([&](const std::stop_token& /*stop*/) { work(); });
  if (!thread.joinable()) {
    WorkOnAll(stopwatch, std::min(seconds, kRound.count()));
    return attend();
  }
  try {
    while (done.wait_for(kRound) != std::future_status::ready) attend();
  } catch (...) {
    Stop();
    throw;
  }
  done.get();
  attend();
}

FinishedJobs JobRunner::Deliver() {
  const std::lock_guard lock(mutex_);
  FinishedJobs jobs;
  for (const auto& [number, row_count, first_cell, size] : finished_) {
    jobs.try_emplace(number, absl::string_view(finished_cells_).substr(first_cell, size),
                     row_count);
  }
  finished_.clear();
  std::string().swap(finished_cells_);
  return jobs;
}

void JobRunner::Drop(const FinishedJobs& jobs) {
  for (const auto& [number, rows] : jobs) is_waiting_[number] = false;
  std::erase_if(finished_, [&](const Finished& job) { return jobs.contains(job.number); });
  for (JobSlot& slot : slots_) {
    if (slot && jobs.contains(slot->number)) slot.reset();
  }
}

uint64_t JobRunner::NodesUnderWay() const {
  uint64_t nodes = 0;
  for (const JobSlot& slot : slots_) nodes += slot && slot->growth ? slot->growth->reached() : 0;
  return nodes;
}

std::pair<uint64_t, uint64_t> JobRunner::RowsUnderWay() {
  const std::lock_guard lock(mutex_);
  uint64_t rows = 0;
  uint64_t bytes = 0;
  for (const JobSlot& slot : slots_) {
    rows += slot ? slot->rows.row_count() : 0;
    bytes += slot ? slot->rows.bytes() : 0;
  }
  return {rows, bytes};
}

}  // namespace triadic
