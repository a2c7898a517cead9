#include "models/lean/lean_store.h"

#include "models/lean/sizing.h"
#include "parallel/steps.h"

namespace triadic {

LeanStore::LeanStore(History history, CellLayout layout, Context context)
    : context_(context),
      p_(history.back().rule.p),
      links_(history, context.budget),
      counts_(links_.m(), layout, context.budget),
      look_ahead_(links_, context.budget) {}

void LeanStore::SetHistory(History history) {
  links_.SetHistory(history);
  p_ = history.back().rule.p;
  look_ahead_.End(node_count());
}

std::span<LinkFinder> LeanStore::FindersFor(uint64_t tasks, const Executor& executor) {
  // An executor starts no more threads than a loop has tasks, but any that it has may take one.
  const uint64_t workers =
      std::max<uint64_t>(executor.workers(), std::min<uint64_t>(tasks, executor.threads()));
  while (finders_.size() < workers) finders_.emplace_back(m(), context_.vectors, context_.budget);
  while (counters_.size() < workers) counters_.emplace_back(m());
  shares_.Reserve(workers);
  return std::span(finders_).first(workers);
}

void LeanStore::Import(uint64_t count, absl::FunctionRef<NodeCounts(WideId)> counts_of,
                       absl::FunctionRef<const NodeId*(WideId)> links_of, Executor& executor) {
  const WideId end = node_count() + count;
  std::vector<WideId> given(m());
  for (WideId first = std::max<WideId>(node_count(), m()); first < end;) {
    const uint64_t round = LookAhead::RoundNodes(m(), first, executor.threads());
    const Blocks blocks = {std::min(round, end - first), LinkFinder::BatchNodes(m())};
    const std::span<LinkFinder> finders = FindersFor(blocks.count(), executor);
    std::vector<std::vector<WideId>> doubted(blocks.count());
    executor.ForEach(blocks.count(), [&](uint64_t block, unsigned worker) {
      const WideId start = first + blocks.first(block);
      const auto size = static_cast<uint32_t>(blocks.end(block) - blocks.first(block));
      std::vector<WideId> targets(size * m());
      const auto doubts = finders[worker].GuessTargets(links_, start, size, targets.data(), first);
      for (uint32_t index = 0; index < size; ++index) {
        const WideId* const guess = &targets[index * m()];
        if (!doubts[index] && std::equal(guess, guess + m(), links_of(start + index))) continue;
        doubted[block].push_back(start + index);
      }
    });
    for (const std::vector<WideId>& nodes : doubted) {
      for (const WideId node : nodes) {
        if (node == m()) Fail(Fault::kBadData, "its first links are out of order");
        std::copy_n(links_of(node), m(), given.begin());
        links_.Settle(node, given);
      }
    }
    first += blocks.size;
  }
  counts_.Reserve(end);
  while (node_count() < end) counts_.Append(counts_of(node_count()));
}

void LeanStore::Step(WideId stop, WideId goal, HolmeKimTally& tally, Executor& executor) {
  const WideId known = node_count();
  if (look_ahead_.state().horizon <= known)
    look_ahead_.Begin(known, NextHorizon(m(), p_, known, goal));
  const uint64_t round =
      LookAhead::RoundNodes(m(), std::max(known, look_ahead_.state().position), executor.threads());
  const uint32_t task_nodes = LookAhead::TaskNodes(m());
  const std::span<LinkFinder> finders = FindersFor(Blocks{round, task_nodes}.count(), executor);
  if (look_ahead_.IsReady(known)) counts_.Prepare(std::min(round, stop - known), finders.size());
  const std::span<const WideId> targets = look_ahead_.Step(known, stop, executor, finders);
  if (targets.empty()) {
    ++steps_ahead_;
    return;
  }

  // Nothing can fail from here on.
  const Blocks blocks = {targets.size() / m(), task_nodes};
  counts_.Attach(blocks.size);
  shares_.ForEach(executor, blocks.count(), [&](uint64_t block, unsigned worker) {
    const uint64_t first = blocks.first(block);
    Count(known + first, targets.subspan(first * m(), (blocks.end(block) - first) * m()), worker);
  });
  counts_.Gather();
  for (Counter& counter : counters_) tally += std::exchange(counter.tally, {});
  if (node_count() == look_ahead_.state().horizon) look_ahead_.End(node_count());
}

void LeanStore::Count(WideId first, std::span<const WideId> targets, unsigned worker) {
  const uint32_t m = links_.m();
  const auto count = static_cast<uint32_t>(targets.size() / m);
  Counter& counter = counters_[worker];
  const auto add_triangle = [&](uint32_t index, uint32_t early, uint32_t late, TriangleKind kind) {
    ++counter.closed[index];
    ++counter.gains[index * m + early];
    ++counter.gains[index * m + late];
    counter.tally.Add(kind);
  };
  // In one burst, so that their walks through the page tables overlap.
  for (const WideId target : targets) counts_.Prefetch(target);
  finders_[worker].FindTriangles(links_, first, targets, add_triangle);

  counts_.GainNeighbors(targets, counter.gains.data(), worker);
  std::ranges::fill(counter.gains, 0);
  for (uint32_t index = 0; index < count; ++index) {
    if (counter.closed[index] == 0) continue;
    counts_.Gain(first + index, 0, std::exchange(counter.closed[index], 0), worker);
  }
}

}  // namespace triadic
