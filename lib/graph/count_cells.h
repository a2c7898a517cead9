// Each node's degree and triangles in a cell of a few bits, and their spectrum. As in the
// append-only store, every node from m on has m links of its own, which its cell does not count.
//
//   a word of five cells   | 4 spare | 12 | 12 | 12 | 12 | 12 |
//   a cell                 | triangles | younger neighbours |
//
// A cell of all ones says that the node has outgrown it, and is in a hash table. Gains commute, so
// any number of threads may make them at once.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "graph/node_map.h"
#include "platform/cpu.h"
#include "spectrum/spectrum.h"

namespace triadic {

struct CellLayout {
  uint32_t cell_bits() const { return 64 / cells_per_word; }

  uint32_t cells_per_word;  // At least 2.
  uint32_t degree_bits;     // The rest of the cell holds the triangles.
};

class CountCells {
 public:
  static constexpr uint64_t kTalliedCells = 4096;

  // One thread's changes to the spectrum.
  struct alignas(64) Side {
    explicit Side(MemoryBudget& budget) : changes(budget), steps(budget, kTalliedCells) {}

    Spectrum changes;
    Buffer<uint32_t> steps;  // By cell: how many nodes left it by gaining a neighbour and no more.
    uint64_t stepped_cells = 0;  // No such cell is this high.
    uint32_t top_degree = 0;
  };

  // Without nodes.
  CountCells(uint32_t m, CellLayout layout, MemoryBudget& budget);

  // With `large` of the nodes outgrowing their cells.
  static double EstimateBytes(CellLayout layout, uint64_t nodes, double large);
  static constexpr uint64_t kSideBytes = 256 << 10;

  CellLayout layout() const { return layout_; }
  uint64_t size() const { return size_; }
  uint64_t large_count() const { return large_.size(); }
  const Spectrum& spectrum() const { return spectrum_; }

  NodeCounts Of(WideId node) const {
    const auto [word, shift] = PlaceOf(node);
    return Decode(node, *word >> shift & full_);
  }
  // Gives each node from `first` a byte. That of a plain node, which has no triangles and few
  // younger neighbours, is twice their number. For the others it calls code_of(node, counts).
  template <class CodeOf>
  void ReadCodes(WideId first, std::span<char> codes, const CodeOf& code_of) const;

  void Reserve(uint64_t nodes) { words_.Reserve(nodes / layout_.cells_per_word + 1); }
  // These add nodes, for which there must be room. If one throws, this is of no further use. The
  // second takes an even code for a plain node, and calls counts_of(node, code) for the others.
  void Append(NodeCounts counts);
  template <class CountsOf>
  void AppendCodes(std::span<const char> codes, const CountsOf& counts_of);

  // To attach nodes, call Prepare, which is all that can fail. Then call Attach, then make the
  // gains, and last call Gather. A thread uses the side of its number.
  void Prepare(uint64_t nodes, unsigned threads);
  void Attach(uint64_t nodes);
  void Prefetch(WideId node) const { Prefetch(node, PlaceOf(node)); }
  void Gain(WideId node, uint32_t degree, uint32_t triangles, unsigned side);
  // The same for nodes that each gain a neighbour, and the triangles beside it.
  void GainNeighbors(std::span<const WideId> nodes, const uint32_t* triangles, unsigned side);
  void Gather();

 private:
  // Threads share the rows from this degree on, which are many and seldom touched.
  static constexpr uint32_t kFirstSharedRow = 4096;

  static constexpr uint32_t kPlainCodes = 127;

  // A node that has outgrown its cell. The degree is 0 until it has been moved in.
  struct Large {
    NodeCounts counts() const { return {degree, triangles}; }

    uint32_t is_locked;
    uint32_t degree;
    uint64_t triangles;
  };
  struct Place {
    uint64_t* word;
    uint32_t shift;
  };

  Place PlaceOf(WideId node) const {
    const uint64_t word = Below(node, reciprocal_);
    return {&words_[word],
            static_cast<uint32_t>(node - word * layout_.cells_per_word) * cell_bits_};
  }
  static Place After(Place place, uint32_t cell_bits) {
    if (place.shift + 2 * cell_bits > 64) return {place.word + 1, 0};
    return {place.word, place.shift + cell_bits};
  }
  // The oldest nodes have mostly outgrown their cells, which all threads then only read.
  void Prefetch(WideId node, Place place) const {
    if (node < size_ >> 11) return triadic::Prefetch(place.word);
    PrefetchToWrite(place.word);
  }
  uint64_t PlainCells() const { return std::min<uint64_t>(kPlainCodes, most_younger_); }

  uint32_t OwnLinks(WideId node) const { return node < m_ ? 0 : m_; }
  NodeCounts Unpack(WideId node, uint64_t cell) const {
    return {static_cast<uint32_t>(OwnLinks(node) + (cell & most_younger_)),
            cell >> layout_.degree_bits};
  }
  NodeCounts Decode(WideId node, uint64_t cell) const {
    return cell == full_ ? large_.Find(node)->counts() : Unpack(node, cell);
  }
  // The cell for these counts, which is all ones if they do not fit.
  uint64_t Pack(WideId node, NodeCounts counts) const {
    const uint64_t younger = counts.degree - OwnLinks(node);
    const bool fits = younger <= most_younger_ && counts.triangles <= most_triangles_;
    return fits ? younger | counts.triangles << layout_.degree_bits : full_;
  }

  // Enters a new node in the spectrum, and if need be in the table. Returns its cell.
  uint64_t Enter(WideId node, NodeCounts counts);
  [[gnu::noinline]] void GainLarge(WideId node, uint32_t degree, uint32_t triangles, unsigned side);
  [[gnu::noinline]] void MoveShared(NodeCounts from, NodeCounts to);
  void Move(NodeCounts from, NodeCounts to, unsigned side) {
    if (to.degree >= kFirstSharedRow) [[unlikely]] {
      return MoveShared(from, to);
    }
    Side& own = sides_[side];
    own.changes.Remove(from.degree, from.triangles);
    own.changes.Add(to.degree, to.triangles);
    own.top_degree = std::max(own.top_degree, to.degree);
  }

  uint32_t m_;
  CellLayout layout_;
  uint32_t cell_bits_;
  uint64_t reciprocal_;  // 2^64 / cells_per_word, rounded up.
  uint64_t full_;
  uint64_t most_younger_;
  uint64_t most_triangles_;
  Buffer<uint64_t> words_;
  std::vector<Side> sides_;
  uint64_t size_ = 0;
  alignas(64) NodeMap<Large> large_;
  alignas(64) std::mutex spectrum_lock_;
  uint32_t top_degree_ = 0;
  Spectrum spectrum_;
};

template <class CodeOf>
void CountCells::ReadCodes(WideId first, std::span<char> codes, const CodeOf& code_of) const {
  // Writing a char could change any member, for all that the compiler knows.
  const uint64_t full = full_;
  const uint64_t plain = PlainCells();
  const uint32_t bits = cell_bits_;
  Place place = PlaceOf(first);
  for (size_t at = 0; at < codes.size(); ++at, place = After(place, bits)) {
    const uint64_t cell = *place.word >> place.shift & full;
    codes[at] =
        static_cast<char>(cell < plain ? 2 * cell : code_of(first + at, Decode(first + at, cell)));
  }
}

template <class CountsOf>
void CountCells::AppendCodes(std::span<const char> codes, const CountsOf& counts_of) {
  const WideId first = size_;
  const uint64_t plain = first < m_ ? 0 : PlainCells();
  const uint32_t bits = cell_bits_;
  std::array<uint64_t, kPlainCodes> nodes{};
  Place place = PlaceOf(first);
  for (size_t at = 0; at < codes.size(); ++at, place = After(place, bits)) {
    const auto code = static_cast<uint8_t>(codes[at]);
    uint64_t cell = code / 2;
    if (code % 2 == 0 && cell < plain) [[likely]] {
      ++nodes[cell];
    } else {
      cell = Enter(first + at, counts_of(first + at, code));
    }
    *place.word |= cell << place.shift;
  }
  size_ += codes.size();
  for (uint32_t younger = 0; younger < plain; ++younger) {
    if (nodes[younger] == 0) continue;
    spectrum_.Reserve(m_ + younger);
    spectrum_.AddWithoutTriangles(m_ + younger, nodes[younger]);
    top_degree_ = std::max(top_degree_, m_ + younger);
  }
}

}  // namespace triadic
