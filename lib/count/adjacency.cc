#include "count/adjacency.h"

#include <atomic>
#include <numeric>

namespace triadic {

Adjacency::Adjacency(const Insertions& insertions, const Numbering& numbering, OrientedGraph& graph,
                     Steps& steps)
    : insertions_(insertions),
      numbering_(numbering),
      graph_(graph),
      buckets_(insertions, numbering, graph.has_lifetimes(), steps),
      loops_(insertions.ranges.size()),
      scratch_(insertions.threads),
      is_repeat_(insertions.budget),
      is_kept_(insertions.budget) {
  steps.Add([this] { return Prepare(); },
            [this](uint64_t range, unsigned /*worker*/) { Deal(range); });
  steps.Add([this] { return buckets_.count(); },
            [this](uint64_t bucket, unsigned worker) {
              Sort(bucket, scratch_[worker]);
              WriteLists(bucket, scratch_[worker]);
            });
  steps.Add([this] { SumUp(); });
}

uint64_t Adjacency::Prepare() {
  const uint64_t scratch = 24 * buckets_.most_at_once();
  insertions_.budget.Require(scratch + buckets_.entries() * sizeof(Entry), "counting");
  scratch_memory_.emplace(insertions_.budget, scratch);
  graph_.Reserve(numbering_.node_count(), 2 * uint64_t{buckets_.entries()});
  is_repeat_.Reserve(buckets_.entries() / 64 + 1);
  for (Scratch& each : scratch_) each.repeats_by_interval.resize(insertions_.intervals);
  return insertions_.ranges.size();
}

void Adjacency::Deal(uint64_t range) {
  const Insertions::Range events = insertions_.ranges[range];
  buckets_.Deal(range, [&, words = graph_.words()](Buckets::End end, uint32_t place) {
    Buckets::Put(words, place, Entry{end.other, end.owner, events.interval});
  });
  if (buckets_.links(range) == events.end - events.first) return;
  loops_[range] =
      std::count_if(&insertions_.events[events.first], &insertions_.events[events.end - 1] + 1,
                    [](Edge event) { return event.source == event.target; });
}

// By counting, into two parts per node: its neighbours of lower rank, and the others.
void Adjacency::Sort(uint64_t bucket, Scratch& scratch) const {
  const uint32_t first = buckets_.start(bucket);
  const uint32_t end = buckets_.start(bucket + 1);
  const uint32_t base = buckets_.first_rank(bucket);
  const auto part_of = [&](Entry entry) {
    return 2 * entry.owner + (entry.other > base + entry.owner ? 1 : 0);
  };
  if (scratch.sorted.size() < end - first) {
    scratch.sorted = std::vector<Sorted>(end - first);
    if (graph_.has_lifetimes())
      scratch.births = scratch.intervals = std::vector<Interval>(end - first);
  }
  buckets_.Sort<Entry>(
      graph_.words(), bucket, size_t{2} * buckets_.owners(bucket), scratch.ends, part_of,
      [sorted = scratch.sorted.data()](Entry entry, uint32_t place, uint32_t index) {
        sorted[index] = {entry.other, place};
      });
  for (uint32_t place = first; graph_.has_lifetimes() && place < end; ++place) {
    scratch.intervals[place - first] = Buckets::Get<Entry>(graph_.words(), place).interval;
  }
}

// Returns the number of distinct neighbours.
uint32_t Adjacency::WriteList(std::span<const Sorted> entries, uint32_t start, uint32_t first_place,
                              Scratch& scratch) const {
  const bool has_lifetimes = graph_.has_lifetimes();
  uint32_t* const words = graph_.words();
  uint32_t written = start;
  scratch.seen.Open(start, entries.size());
  for (const auto [other, place] : entries) {
    const Interval interval = has_lifetimes ? scratch.intervals[place - first_place] : 0;
    uint32_t& seen = scratch.seen.Find(other, [words](uint32_t at) { return words[at]; });
    if (seen > start) {
      std::atomic_ref(is_repeat_[place / 64])
          .fetch_or(uint64_t{1} << place % 64, std::memory_order_relaxed);
      ++scratch.repeats_by_interval[interval];
      continue;
    }
    if (has_lifetimes) scratch.births[written - start] = interval;
    words[written++] = other;
    seen = written;
  }
  const OrientedGraph::List list = {words + start, written - start};
  if (has_lifetimes) std::copy_n(scratch.births.data(), list.size, list.births());
  return list.size;
}

[[gnu::flatten]] void Adjacency::WriteLists(uint64_t bucket, Scratch& scratch) const {
  const uint32_t first = buckets_.start(bucket);
  uint32_t written = 2 * first;
  uint32_t next = 0;
  const auto write = [&](uint32_t end) {
    if (next == end) return 0U;
    const std::span entries(&scratch.sorted[next], end - next);
    const uint32_t size = WriteList(entries, written, first, scratch);
    written += graph_.WordsFor(size);
    next = end;
    return size;
  };
  for (size_t owner = 0; owner < buckets_.owners(bucket); ++owner) {
    const uint32_t start = written;
    const uint32_t above = write(scratch.ends[2 * owner]);
    const uint32_t below = write(scratch.ends[2 * owner + 1]);
    graph_.Place(buckets_.first_rank(bucket) + owner, start, above, below);
  }
}

void Adjacency::SumUp() {
  totals_.resize(insertions_.intervals);
  for (size_t range = 0; range < loops_.size(); ++range) {
    Totals& totals = totals_[insertions_.ranges[range].interval];
    totals.edges += buckets_.links(range);
    totals.loops += loops_[range];
  }
  Totals before;
  for (size_t interval = 0; interval < totals_.size(); ++interval) {
    uint64_t repeats = 0;
    for (const Scratch& each : scratch_) repeats += each.repeats_by_interval[interval];
    if (graph_.has_lifetimes()) repeats /= 2;
    Totals& totals = totals_[interval];
    before = totals = {before.edges + totals.edges - repeats, before.loops + totals.loops,
                       before.repeats + repeats};
  }
  scratch_.clear();
  scratch_memory_.reset();
}

// Dealing once more tells which entry each event became.
void Adjacency::FindKept(uint64_t range) {
  const auto [first, end, interval] = insertions_.ranges[range];
  if (totals_.back().repeats == 0) {
    for (uint32_t index = first; index < end; ++index) {
      is_kept_[index] = Insertions::IsLink(insertions_.events[index]) ? 1 : 0;
    }
  } else {
    buckets_.Deal(range, [&](Buckets::End entry, uint32_t place) {
      is_kept_[entry.event] = ~is_repeat_[place / 64] >> place % 64 & 1;
    });
  }
  kept_[range] = std::reduce(&is_kept_[first], &is_kept_[end], uint64_t{0});
}

void Adjacency::AddGathering(Buffer<Edge>& edges, Steps& steps) {
  const auto prepare = [this, &edges] {
    if (totals_.back().edges == insertions_.events.size()) return size_t{0};
    is_kept_.Reserve(insertions_.events.size());
    edges.Reserve(totals_.back().edges + 1);
    kept_.resize(insertions_.ranges.size());
    return kept_.size();
  };
  steps.Add(prepare, [this](uint64_t range, unsigned /*worker*/) { FindKept(range); });
  const auto place_ranges = [this] {
    std::exclusive_scan(kept_.begin(), kept_.end(), kept_.begin(), uint64_t{0});
    return kept_.size();
  };
  steps.Add(place_ranges, [this, &edges](uint64_t range, unsigned /*worker*/) {
    const uint64_t end = range + 1 < kept_.size() ? kept_[range + 1] : totals_.back().edges;
    for (uint64_t index = insertions_.ranges[range].first, to = kept_[range]; to < end; ++index) {
      edges[to] = insertions_.events[index];
      to += is_kept_[index];
    }
  });
}

}  // namespace triadic
