#pragma once

#include <cstdint>

namespace triadic {

// How a triangle's two older corners were picked.
enum class TriangleKind : uint8_t {
  kDirect,  // An anchor and one of its triad picks.
  kPaPa,    // Two preferential picks.
  kSecondary,
};

struct HolmeKimTally {
  void Add(TriangleKind kind) {
    ++(kind == TriangleKind::kDirect ? triad_picks
       : kind == TriangleKind::kPaPa ? pa_pa
                                     : secondary);
  }
  void operator+=(const HolmeKimTally& other) {
    triad_picks += other.triad_picks;
    pa_pa += other.pa_pa;
    secondary += other.secondary;
  }

  uint64_t triad_picks = 0;  // Each closes one direct triangle.
  uint64_t pa_pa = 0;
  uint64_t secondary = 0;
};

}  // namespace triadic
