#include "graph/count_cells.h"

#include <thread>

#include "base/error.h"

namespace triadic {

CountCells::CountCells(uint32_t m, CellLayout layout, MemoryBudget& budget)
    : m_(m),
      layout_(layout),
      cell_bits_(layout.cell_bits()),
      reciprocal_(UINT64_MAX / layout.cells_per_word + 1),
      full_((uint64_t{1} << cell_bits_) - 1),
      most_younger_((uint64_t{1} << layout.degree_bits) - 1),
      most_triangles_(full_ >> layout.degree_bits),
      words_(budget),
      large_(budget),
      spectrum_(budget) {}

double CountCells::EstimateBytes(CellLayout layout, uint64_t nodes, double large) {
  const uint64_t words = nodes / layout.cells_per_word + 1;
  return static_cast<double>(RawBuffer::Footprint(words * sizeof(uint64_t))) +
         NodeMap<Large>::EstimateBytes(large);
}

uint64_t CountCells::Enter(WideId node, NodeCounts counts) {
  const uint64_t cell = Pack(node, counts);
  if (cell == full_) {
    large_.Reserve(large_.size() + 1);
    large_.FindOrAdd(node) = {0, counts.degree, counts.triangles};
  }
  spectrum_.Reserve(counts.degree);
  spectrum_.Add(counts.degree, counts.triangles);
  top_degree_ = std::max(top_degree_, counts.degree);
  return cell;
}

void CountCells::Append(NodeCounts counts) {
  const auto [word, shift] = PlaceOf(size_);
  *word |= Enter(size_, counts) << shift;
  ++size_;
}

void CountCells::Prepare(uint64_t nodes, unsigned threads) {
  const uint64_t top_degree = std::max(top_degree_, m_) + nodes;
  if (top_degree > UINT32_MAX) Fail(Fault::kOverflow, "a node's degree could pass 2^32 - 1");
  Reserve(size_ + nodes);
  large_.Reserve(std::min(large_.size() + nodes * (m_ + 1), size_ + nodes));
  spectrum_.Reserve(top_degree);
  while (sides_.size() < threads) sides_.emplace_back(words_.budget());
  for (Side& side : std::span(sides_).first(threads)) {
    side.changes.Reserve(std::min<uint64_t>(top_degree, kFirstSharedRow - 1));
  }
}

void CountCells::Attach(uint64_t nodes) {
  spectrum_.AddWithoutTriangles(m_, nodes);
  size_ += nodes;
}

void CountCells::Gain(WideId node, uint32_t degree, uint32_t triangles, unsigned side) {
  const auto [address, shift] = PlaceOf(node);
  const std::atomic_ref word(*address);
  for (uint64_t seen = word.load(std::memory_order_relaxed);;) {
    const uint64_t cell = seen >> shift & full_;
    const NodeCounts from = Unpack(node, cell);
    const NodeCounts to = {from.degree + degree, from.triangles + triangles};
    const uint64_t next = Pack(node, to);
    if (next == full_) [[unlikely]] {
      return GainLarge(node, degree, triangles, side);
    }
    if (word.compare_exchange_weak(seen, seen ^ (cell ^ next) << shift,
                                   std::memory_order_relaxed)) {
      return Move(from, to, side);
    }
  }
}

// An atomic write waits for all before it, so the usual gain does little else.
void CountCells::GainNeighbors(std::span<const WideId> nodes, const uint32_t* triangles,
                               unsigned side) {
  constexpr size_t kBurst = 64;
  std::array<Place, kBurst> places;  // NOLINT(*-member-init): written before it is read.
  uint32_t* const steps = sides_[side].steps.data();
  const uint64_t full = full_;
  const uint64_t most_younger = most_younger_;
  uint64_t stepped = 0;
  for (size_t first = 0; first < nodes.size(); first += kBurst) {
    const size_t count = std::min(kBurst, nodes.size() - first);
    for (size_t at = 0; at < count; ++at) {
      places[at] = PlaceOf(nodes[first + at]);
      Prefetch(nodes[first + at], places[at]);
    }
    for (size_t at = 0; at < count; ++at) {
      const std::atomic_ref word(*places[at].word);
      uint64_t seen = word.load(std::memory_order_relaxed);
      const uint64_t cell = seen >> places[at].shift & full;
      const bool is_usual = triangles[first + at] == 0 && nodes[first + at] >= m_ &&
                            cell < kTalliedCells && (cell & most_younger) + 1 < most_younger;
      if (is_usual && word.compare_exchange_weak(seen, seen + (uint64_t{1} << places[at].shift),
                                                 std::memory_order_relaxed)) [[likely]] {
        ++steps[cell];
        stepped |= cell + 1;
      } else {
        Gain(nodes[first + at], 1, triangles[first + at], side);
      }
    }
  }
  sides_[side].stepped_cells |= stepped;
}

void CountCells::GainLarge(WideId node, uint32_t degree, uint32_t triangles, unsigned side) {
  Large& large = large_.FindOrAdd(node);
  const std::atomic_ref lock(large.is_locked);
  while (lock.exchange(1, std::memory_order_acquire) != 0) std::this_thread::yield();
  NodeCounts from = large.counts();
  if (from.degree == 0) {
    const auto [word, shift] = PlaceOf(node);
    const uint64_t seen =
        std::atomic_ref(*word).fetch_or(full_ << shift, std::memory_order_relaxed);
    from = Unpack(node, seen >> shift & full_);
  }
  const NodeCounts to = {large.degree = from.degree + degree,
                         large.triangles = from.triangles + triangles};
  lock.store(0, std::memory_order_release);
  Move(from, to, side);
}

void CountCells::MoveShared(NodeCounts from, NodeCounts to) {
  const std::scoped_lock lock(spectrum_lock_);
  spectrum_.Remove(from.degree, from.triangles);
  spectrum_.Add(to.degree, to.triangles);
  top_degree_ = std::max(top_degree_, to.degree);
}

void CountCells::Gather() {
  for (Side& side : sides_) {
    const uint64_t cells = std::min(kTalliedCells, std::exchange(side.stepped_cells, 0));
    for (uint64_t cell = 0; cell < cells; ++cell) {
      if (side.steps[cell] == 0) continue;
      const NodeCounts from = Unpack(m_, cell);
      spectrum_.RaiseDegree(from, std::exchange(side.steps[cell], 0));
      top_degree_ = std::max(top_degree_, from.degree + 1);
    }
    if (side.top_degree == 0) continue;
    spectrum_.TakeOver(side.changes, side.top_degree);
    top_degree_ = std::max(top_degree_, std::exchange(side.top_degree, 0));
  }
}

}  // namespace triadic
