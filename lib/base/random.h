// Counter-based random numbers. A draw is a pure function of its address, so there is no state to
// save, and future draws can be looked at early. The mixer folds a 128-bit product, as Wang Yi's
// wyrand does; it is applied once for the step and once for the address within the step.
#pragma once

#include <xxhash.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "base/wide.h"

namespace triadic {

static_assert(std::endian::native == std::endian::little, "hashes read integers as bytes");

// The draws of one step, such as the birth of one node.
class StepDraws {
 public:
  static constexpr uint64_t kStride = 0xa0761d6478bd642f;
  static constexpr uint64_t kMask = 0xe7037ed1a0b428db;

  StepDraws() = default;
  explicit StepDraws(uint64_t key) : key_(key) {}

  uint64_t key() const { return key_; }
  uint64_t Word(uint64_t address) const {
    const uint64_t counter = key_ + address * kStride;
    const Uint128 product = Uint128{counter} * (counter ^ kMask);
    return static_cast<uint64_t>(product >> 64) ^ static_cast<uint64_t>(product);
  }

 private:
  uint64_t key_ = 0;
};

class RandomSource {
 public:
  RandomSource(uint64_t seed, uint64_t run) {
    const std::array<uint64_t, 2> name = {seed, run};
    const XXH128_hash_t key = XXH3_128bits(name.data(), sizeof name);
    steps_ = StepDraws(key.low64);
    whitening_ = key.high64;
  }

  StepDraws steps() const { return steps_; }
  uint64_t whitening() const { return whitening_; }
  StepDraws Step(uint64_t step) const { return StepDraws(steps_.Word(step) ^ whitening_); }

 private:
  StepDraws steps_;
  uint64_t whitening_;
};

// From the system. Small enough to survive a double, and so R, JSON or a spreadsheet.
uint64_t DrawSeed();

// Uniform in [0, bound), to within bound / 2^64.
inline uint64_t Below(uint64_t word, uint64_t bound) {
  return static_cast<uint64_t>((Uint128{word} * bound) >> 64);
}

// Uniform in [0, 1).
inline double Fraction(uint64_t word) { return static_cast<double>(word >> 11) * 0x1p-53; }

// True with a fixed probability; 0 and 1 are exact.
class Coin {
 public:
  explicit Coin(double probability)
      : threshold_(static_cast<uint64_t>(std::ldexp(probability, 63))) {}
  // Whether that many tosses seldom give a single true.
  bool IsRare(uint32_t tosses) const { return threshold_ < (uint64_t{1} << 61) / tosses; }
  bool IsNever() const { return threshold_ == 0; }
  // No word above this one is true.
  uint64_t largest_true() const { return IsNever() ? 0 : 2 * threshold_ - 1; }
  bool Toss(uint64_t word) const { return (word >> 1) < threshold_; }

 private:
  uint64_t threshold_;
};

}  // namespace triadic
