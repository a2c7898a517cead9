#include "models/holme_kim/holme_kim.h"

#include <atomic>
#include <numeric>

#include "models/holme_kim/stored_view.h"
#include "parallel/alternation.h"
#include "parallel/precomputer.h"

namespace triadic {
namespace {

uint32_t FullBlock(uint32_t m) { return std::max(1U, Sketch::kMostPicks / m); }

// In a small network, the nodes of a long block would too often spoil each other's guesses.
uint32_t BlockAt(uint64_t nodes, uint32_t m) {
  return static_cast<uint32_t>(std::clamp<uint64_t>(nodes / 64, 1, FullBlock(m)));
}

// The rule itself, for a node whose picks the look-ahead could not give. It is kept out of line,
// since it would crowd the registers of a loop that seldom needs it.
template <class Lists, uint32_t kM>
[[gnu::noinline]] void PickByRule(const AppendStore& store, const RandomSource& source, Coin triad,
                                  Picks picks, uint32_t* swaps) {
  PickInStore<Lists>(store, store.records<kM>(), {source, store.node_count()}, triad, picks, swaps);
}

template <class Lists>
void LinkToAllStarters(AppendStore& store) {
  std::vector<NodeId> starters(store.m());
  std::iota(starters.begin(), starters.end(), 0);
  const std::vector<uint32_t> no_gains(store.m());
  store.Attach<Lists>(store.records(), starters.data(), no_gains.data(), 0);
}

}  // namespace

// One call to Grow.
template <class Lists, uint32_t kM>
class HolmeKim::Call {
 public:
  Call(HolmeKim& model, AppendStore& store, HolmeKimTally& tally, uint64_t nodes,
       const Pause& pause)
      : model_(model), store_(store), tally_(tally), nodes_(nodes), pause_(pause) {}

  void Run(bool second_thread) {
    constexpr uint64_t kEdgesWorthAThread = 100'000;
    const uint32_t m = store_.m();
    Worker& worker = model_.worker_;
    while (GoesOn()) {
      const uint64_t now = store_.node_count();
      if (now == m) {
        LinkToAllStarters<Lists>(store_);
        continue;
      }
      if (!worker.guesses.Covers(now)) {
        const uint32_t size = BlockAt(now, m);
        worker.guesses.Reserve(size, m);
        if (size == FullBlock(m) && now * m >= kEdgesWorthAThread &&
            (nodes_ - now) * m >= kEdgesWorthAThread && std::exchange(second_thread, false)) {
          if constexpr (kIsLight) {
            if (nodes_ * m < kMostCachedEdges) return RunWithSketchingThread();
          }
          return RunInTurns();
        }
        Guess(worker, now, size, now);
      }
      AttachGuessed(worker);
    }
  }

 private:
  // With so little to do for each node, and a network that one core's cache largely holds, taking
  // turns loses more by moving records between the cores than it gains.
  static constexpr uint64_t kMostCachedEdges = 15'000'000;
  static constexpr bool kIsLight = kM != kAnyM && std::is_same_v<Lists, ChainedLists>;

  // Calls the pause if that is due, and says whether to attach more nodes.
  bool GoesOn() {
    const uint64_t now = store_.node_count();
    if (now == stop_ && now < nodes_) stop_ = std::min(pause_(), nodes_);
    return now < stop_;
  }

  // The second thread only draws sketches, which rest on links that never change.
  void RunWithSketchingThread() {
    const uint32_t size = FullBlock(store_.m());
    const uint64_t first = store_.node_count();
    const Records<kM> records = store_.records<kM>();
    Worker& worker = model_.worker_;
    std::array<PagesAhead, 2> pages = store_.PagesUpTo(nodes_);
    alignas(64) std::atomic<uint64_t> known = first;
    Precomputer<Sketch> sketches(
        worker.guesses.sketch(), [&, records, first, size](uint64_t block, Sketch& sketch) {
          Draw(sketch, records, first + block * size, size, known.load(std::memory_order_acquire));
          for (PagesAhead& array : pages) array.Reach(sketch.first);
        });
    while (GoesOn()) {
      if (const uint64_t now = store_.node_count(); !worker.guesses.Covers(now)) {
        known.store(now, std::memory_order_release);
        if (sketches.Take((now - first) / size, worker.guesses.sketch())) {
          ++model_.helped_blocks_;
          worker.guesses.sketch().Fetch(records.m());
          Complete(worker, now);
        } else {
          Guess(worker, now, size, now);
        }
      }
      AttachGuessed(worker);
    }
  }

  // The work is cache misses, and a core can wait for only so many at once. So two threads take
  // turns: each guesses a block and finds its triangles while the other attaches the block before.
  void RunInTurns() {
    const uint32_t size = FullBlock(store_.m());
    const uint64_t first = store_.node_count();
    store_.SplitSpectrum();
    Worker second(store_.m(), model_.vectors_);
    second.guesses.Reserve(size, store_.m());
    const std::array workers = {&model_.worker_, &second};
    std::array<PagesAhead, 2> pages = store_.PagesUpTo(nodes_);
    alignas(64) std::atomic<uint64_t> known = first;

    const auto prepare = [&](int thread, uint64_t block) {
      Worker& worker = *workers[thread];
      [[maybe_unused]] const auto pinned = store_.lists<Lists>().Pin();
      Guess(worker, std::min(first + block * size, kMaxNodes - size), size,
            known.load(std::memory_order_acquire));
      RunForThisCpu(model_.vectors_,
                    [&] { worker.guesses.FindTriangles<Lists, kM>(store_, worker.finder); });
    };
    const auto finish = [&](int thread, uint64_t /*block*/) {
      Worker& worker = *workers[thread];
      const uint64_t before = store_.node_count();
      while (worker.guesses.Covers(store_.node_count()) && GoesOn()) AttachGuessed(worker);
      if (thread == 1 && store_.node_count() > before) ++model_.helped_blocks_;
      known.store(store_.node_count(), std::memory_order_release);
      return store_.node_count() == worker.guesses.end() && store_.node_count() < nodes_;
    };
    const auto fault_in = [&](uint64_t block) {
      for (PagesAhead& array : pages) array.Reach(first + block * size);
    };
    Alternation{prepare, finish, fault_in}.Run();
  }

  void Draw(Sketch& sketch, Records<kM> records, uint64_t first, uint32_t size,
            uint64_t known) const {
    RunForThisCpu(model_.vectors_,
                  [&] { sketch.Draw(records, model_.source_, model_.triad_, first, size, known); });
  }

  void Complete(Worker& worker, uint64_t known) const {
    RunForThisCpu(model_.vectors_, [&] {
      worker.guesses.Complete<Lists, kM>(store_, model_.source_, known, worker.swaps.data());
    });
  }

  void Guess(Worker& worker, uint64_t first, uint32_t size, uint64_t known) const {
    Draw(worker.guesses.sketch(), store_.records<kM>(), first, size, known);
    Complete(worker, known);
  }

  // Attaches nodes up to the end of the block, or to the next pause.
  void AttachGuessed(Worker& worker) {
    RunForThisCpu(model_.vectors_,
                  [&] { Attach(worker, store_, tally_, std::min(stop_, worker.guesses.end())); });
  }

  void Attach(Worker& worker, AppendStore& store, HolmeKimTally& tally, uint64_t end) const {
    const Records<kM> records = store.records<kM>();
    const uint32_t m = records.m();
    Guesses& guesses = worker.guesses;
    const int side = &worker == &model_.worker_ ? 0 : 1;
    for (uint64_t now = store.node_count(); now < end; ++now) {
      const Picks picks = guesses.picks(now, m);
      uint32_t* const gains = guesses.gains(now, m);
      guesses.PrefetchAhead<Lists>(store, records, now);

      bool guessed = guesses.Holds<Lists>(records, now);
      Closed closed = guessed ? guesses.closed(now) : Closed{.distinct = false};
      for (; !closed.distinct; guessed = false) {
        if (!guessed) {
          PickByRule<Lists, kM>(store, model_.source_, model_.triad_, picks, worker.swaps.data());
        }
        closed = worker.finder.Find(records, picks.targets, picks.preferential, gains);
      }
      store.Attach<Lists>(records, picks.targets, gains, closed.triangles, side);

      uint32_t triad_picks = m;
      for (uint32_t pick = 0; pick < m; ++pick) triad_picks -= picks.preferential[pick];
      tally.triad_picks += triad_picks;
      tally.pa_pa += closed.between_marked;
      tally.secondary += closed.triangles - closed.between_marked - triad_picks;
    }
  }

  HolmeKim& model_;
  AppendStore& store_;
  HolmeKimTally& tally_;
  uint64_t nodes_;
  const Pause& pause_;
  uint64_t stop_ = store_.node_count();
};

HolmeKim::HolmeKim(uint32_t m, double p, RandomSource source, Vectors vectors)
    : triad_(p), source_(source), vectors_(vectors), worker_(m, vectors) {}

InLists HolmeKim::BestInLists(uint32_t m, double p) {
  // Only runs of triad picks read in-lists, and a node starts about (m - 2) p^2 of them.
  constexpr double kBreakEven = 0.01;
  return (m - 2.0) * p * p < kBreakEven ? InLists::kChained : InLists::kIndexed;
}

void HolmeKim::Grow(AppendStore& store, HolmeKimTally& tally, uint64_t nodes, bool second_thread,
                    const Pause& pause) {
  WithFixedM(store.m(), [&]<uint32_t kM>() {
    if (store.in_lists() == InLists::kChained) {
      Call<ChainedLists, kM>(*this, store, tally, nodes, pause).Run(second_thread);
    } else {
      Call<IndexedLists, kM>(*this, store, tally, nodes, pause).Run(second_thread);
    }
  });
}

}  // namespace triadic
