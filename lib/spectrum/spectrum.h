// Per-degree sums in integers. A node that moves from (k, n) to (k', n') touches two rows, so the
// sums are exact after every change, and reading them never walks nodes or edges.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/wide.h"
#include "platform/buffer.h"

namespace triadic {

struct NodeCounts {
  uint32_t degree;
  uint64_t triangles;

  bool operator==(const NodeCounts&) const = default;
};

struct DegreeRow {
  uint32_t degree = 0;
  uint64_t nodes = 0;
  uint64_t triangles = 0;  // The sum of n_i.
  Uint128 squares = 0;     // The sum of n_i^2.

  bool operator==(const DegreeRow&) const = default;
};

class Spectrum {
 public:
  explicit Spectrum(MemoryBudget& budget)
      : rows_{Buffer<Row>(budget), Buffer<Row>(budget)}, entered_(budget) {}

  // Must precede the first node of that degree; Add and Remove cannot fail.
  void Reserve(uint64_t degree) {
    if (degree >= degree_capacity_) [[unlikely]] {
      Grow(degree);
    }
  }

  // Rows are the sums of two sides, so that two cores which take turns at changing them need not
  // pass them back and forth. This opens side 1.
  void Split();

  void Add(uint32_t degree, uint64_t triangles, int side = 0) {
    rows_[side][degree].sums += Share(triangles).sums;
    entered_[degree / kBand] = Band::kEntered;
  }

  void Remove(uint32_t degree, uint64_t triangles, int side = 0) {
    rows_[side][degree].sums -= Share(triangles).sums;
  }

  void AddWithoutTriangles(uint32_t degree, uint64_t nodes) {
    rows_[0][degree].sums[0] += nodes;
    entered_[degree / kBand] = Band::kEntered;
  }

  // Gives that many nodes with these counts one more neighbour.
  void RaiseDegree(NodeCounts from, uint64_t nodes) {
    const Sums sums = Share(from.triangles).sums * nodes;
    rows_[0][from.degree].sums -= sums;
    rows_[0][from.degree + 1].sums += sums;
    entered_[(from.degree + 1) / kBand] = Band::kEntered;
  }

  // Moves in the rows up to `top_degree` of a spectrum of changes, which may remove more than it
  // has added. Both must have those rows.
  void TakeOver(Spectrum& changes, uint32_t top_degree);

  // The occupied degrees in rising order.
  std::vector<DegreeRow> Rows() const;

 private:
  // The sums of 1, of n_i, and of the low 32 bits and the rest of n_i^2. Split so, no sum carries
  // into another and an update is one vector addition.
  using Sums = uint64_t __attribute__((vector_size(32)));
  struct Row {
    Sums sums;
  };

  // One node's part in a row. Always inlined, since CPUs differ in how they return a vector.
  [[gnu::always_inline]] static Row Share(uint64_t triangles) {
    const Uint128 square = Uint128{triangles} * triangles;
    return {Sums{1, triangles, static_cast<uint32_t>(square), static_cast<uint64_t>(square >> 32)}};
  }

  // Add marks its band of degrees, and Rows unmarks the bands it finds empty. So reading skips the
  // wide gaps between hubs, and no update branches on whether a row is empty.
  enum class Band : uint8_t { kEmpty, kEntered };
  static constexpr uint32_t kBand = 16;

  void Grow(uint64_t degree);

  bool is_split() const { return rows_[1].capacity() > 0; }

  std::array<Buffer<Row>, 2> rows_;
  Buffer<Band> entered_;
  uint64_t degree_capacity_ = 0;
};

// C_i for a node, or its sum over nodes of one degree. It is 0 below degree 2.
inline double Clustering(uint64_t degree, uint64_t triangles) {
  if (degree < 2) return 0;
  const uint64_t pairs = degree * (degree - 1) / 2;
  return static_cast<double>(triangles) / static_cast<double>(pairs);
}

}  // namespace triadic
