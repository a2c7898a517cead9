#include "spectrum/spectrum.h"

#include <algorithm>
#include <cstring>

namespace triadic {

void Spectrum::Grow(uint64_t degree) {
  const uint64_t bands = degree / kBand + 1;
  rows_[0].Reserve(bands * kBand);
  if (is_split()) rows_[1].Reserve(bands * kBand);
  entered_.Reserve(bands);
  degree_capacity_ = bands * kBand;
}

void Spectrum::Split() { rows_[1].Reserve(degree_capacity_); }

void Spectrum::TakeOver(Spectrum& changes, uint32_t top_degree) {
  for (uint64_t degree = 0; degree <= top_degree; ++degree) {
    rows_[0][degree].sums += changes.rows_[0][degree].sums;
    changes.rows_[0][degree].sums = Sums{};
  }
  std::fill_n(entered_.data(), top_degree / kBand + 1, Band::kEntered);
}

std::vector<DegreeRow> Spectrum::Rows() const {
  std::vector<DegreeRow> rows;
  Band* const end = entered_.data() + degree_capacity_ / kBand;
  for (Band* band = entered_.data(); band != end; ++band) {
    band = static_cast<Band*>(std::memchr(band, static_cast<int>(Band::kEntered), end - band));
    if (band == nullptr) break;
    const size_t before = rows.size();
    const auto first = static_cast<uint32_t>((band - entered_.data()) * kBand);
    for (uint32_t offset = 0; offset < kBand; ++offset) {
      Sums sums = rows_[0][first + offset].sums;
      if (is_split()) sums += rows_[1][first + offset].sums;
      if (sums[0] == 0) continue;
      rows.push_back({first + offset, sums[0], sums[1], sums[2] + (Uint128{sums[3]} << 32)});
    }
    if (rows.size() == before) *band = Band::kEmpty;
  }
  return rows;
}

}  // namespace triadic
