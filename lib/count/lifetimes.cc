#include "count/lifetimes.h"

#include "count/window.h"

namespace triadic {

Lifetimes::Lifetimes(const Insertions& insertions, const Numbering& numbering, OrientedGraph& graph,
                     Steps& steps)
    : renewed(insertions.budget),
      final_ranks(insertions.budget),
      insertions_(insertions),
      window_(*insertions.window),
      numbering_(numbering),
      graph_(graph),
      buckets_(insertions, numbering, true, steps),
      scratch_(insertions.threads) {
  steps.Add([this] { return Prepare(); },
            [this](uint64_t range, unsigned /*worker*/) { Deal(range); });
  steps.Add([this] { return buckets_.count(); },
            [this](uint64_t bucket, unsigned worker) { Build(bucket, scratch_[worker]); });
  steps.Add([this] {
    scratch_.clear();
    scratch_memory_.reset();
  });
}

uint64_t Lifetimes::Prepare() {
  const uint64_t scratch = 40 * buckets_.most_at_once();
  insertions_.budget.Require(scratch + buckets_.entries() * sizeof(Entry), "counting");
  scratch_memory_.emplace(insertions_.budget, scratch);
  graph_.Reserve(numbering_.node_count(), 4 * uint64_t{buckets_.entries()});
  renewed.Reserve(insertions_.events.size());
  final_ranks.Reserve(insertions_.events.size() - window_.oldest().back());
  return insertions_.ranges.size();
}

void Lifetimes::Deal(uint64_t range) const {
  const Interval birth = insertions_.ranges[range].interval;
  const std::span<const uint32_t> oldest = window_.oldest();
  uint32_t* const words = graph_.words();
  size_t death = birth;
  buckets_.Deal(range, [&](Buckets::End end, uint32_t place) {
    while (death < oldest.size() && oldest[death] <= end.event) ++death;
    Buckets::Put(words, place,
                 Entry{2 * end.event + (end.is_source ? 0 : 1), window_.ExpiryOf(end.event),
                       end.other, end.owner, birth, death});
  });
}

void Lifetimes::Sort(uint64_t bucket, Scratch& scratch) const {
  const uint32_t entries = buckets_.start(bucket + 1) - buckets_.start(bucket);
  if (scratch.sorted.size() < entries) scratch.sorted = std::vector<Entry>(entries);
  buckets_.Sort<Entry>(
      graph_.words(), bucket, buckets_.owners(bucket), scratch.ends,
      [](const Entry& entry) { return entry.owner; },
      [sorted = scratch.sorted.data()](const Entry& entry, uint32_t /*place*/, uint32_t index) {
        sorted[index] = entry;
      });
  uint32_t longest = 0;
  for (uint32_t start = 0; const uint32_t end : scratch.ends) {
    longest = std::max(longest, end - std::exchange(start, end));
  }
  if (scratch.ranks.size() < longest) scratch.list = scratch.ranks = std::vector<uint32_t>(longest);
}

// A renewal takes over the birth and the rank of the entry before it, which is left without a life.
void Lifetimes::Follow(std::span<Entry> entries, uint32_t start, Scratch& scratch) const {
  uint32_t* const ranks = scratch.ranks.data();
  uint32_t* const list = scratch.list.data();
  uint32_t degree = 0;
  uint32_t oldest = 0;
  const auto expire_oldest = [&] {
    const uint32_t rank = ranks[oldest++];
    if (rank != kNone) ranks[list[rank] = list[--degree]] = rank;
  };
  const uint32_t first_new_end = 2 * window_.first_new();
  scratch.seen.Open(start, entries.size());
  for (uint32_t index = 0; index < entries.size(); ++index) {
    Entry& entry = entries[index];
    while (entries[oldest].expiry <= entry.end / 2) expire_oldest();
    uint32_t& seen = scratch.seen.Find(
        entry.other, [&](uint32_t place) -> uint32_t { return entries[place - start].other; });
    uint32_t rank = degree;
    if (seen > start + oldest) {
      Entry& before = entries[seen - 1 - start];
      rank = std::exchange(ranks[seen - 1 - start], kNone);
      entry.birth = before.birth;
      before.death = 0;
      if (entry.end % 2 == 0) renewed[entry.end / 2] = 1 + before.end / 2;
    } else {
      ++degree;
      if (entry.end < first_new_end) {
        const EdgeRanks given = window_.Old(entry.end / 2).ranks;
        rank = entry.end % 2 == 0 ? given.at_source : given.at_target;
      }
    }
    list[ranks[index] = rank] = index;
    seen = 1 + start + index;
  }
  const uint32_t first_kept = window_.oldest().back();
  while (oldest < entries.size() && entries[oldest].end / 2 < first_kept) expire_oldest();
  for (; oldest < entries.size(); ++oldest) {
    const uint32_t end = entries[oldest].end;
    final_ranks[end / 2 - first_kept][end % 2] = ranks[oldest];
  }
}

// Leaves out the edges that no report sees, and returns the words written.
uint32_t Lifetimes::WriteLists(std::span<const Entry> entries, uint32_t rank,
                               uint32_t start) const {
  std::array<uint32_t, 2> sizes = {};
  for (const Entry& entry : entries) {
    const uint32_t is_seen = entry.birth < entry.death ? 1 : 0;
    sizes[0] += is_seen & (entry.other < rank ? 1 : 0);
    sizes[1] += is_seen & (entry.other > rank ? 1 : 0);
  }
  graph_.Place(rank, start, sizes[0], sizes[1]);
  const std::array lists = {graph_.Above(rank), graph_.Below(rank)};
  std::array<uint32_t, 2> written = {};
  for (const Entry& entry : entries) {
    if (entry.birth >= entry.death) continue;
    const OrientedGraph::List list = lists[entry.other > rank ? 1 : 0];
    const uint32_t place = written[entry.other > rank ? 1 : 0]++;
    list.ranks[place] = entry.other;
    list.births()[place] = entry.birth;
    list.deaths()[place] = entry.death;
  }
  return graph_.WordsFor(sizes[0]) + graph_.WordsFor(sizes[1]);
}

[[gnu::flatten]] void Lifetimes::Build(uint64_t bucket, Scratch& scratch) const {
  Sort(bucket, scratch);
  uint32_t written = 4 * buckets_.start(bucket);
  uint32_t first = 0;
  for (uint32_t rank = buckets_.first_rank(bucket); const uint32_t end : scratch.ends) {
    const std::span entries(scratch.sorted.data() + first, end - first);
    Follow(entries, buckets_.start(bucket) + std::exchange(first, end), scratch);
    written += WriteLists(entries, rank++, written);
  }
}

}  // namespace triadic
