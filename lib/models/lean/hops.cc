#include "models/lean/hops.h"

#include <array>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace triadic {
namespace {

#if defined(__x86_64__)

#define TRIADIC_AVX2 [[gnu::target("avx2,bmi,bmi2,popcnt,prfchw")]]

using Words = uint64_t __attribute__((vector_size(32)));
using Halves = uint32_t __attribute__((vector_size(32)));

constexpr uint32_t kChunk = 64;  // Vectors in each loop, whose results stay in the nearest cache.
constexpr uint64_t kLow = UINT32_MAX;

TRIADIC_AVX2 inline Words All(uint64_t word) { return Words{word, word, word, word}; }

TRIADIC_AVX2 inline Words Load(const void* from) {
  return Words(_mm256_loadu_si256(static_cast<const __m256i_u*>(from)));
}
TRIADIC_AVX2 inline void Store(void* to, Words words) {
  _mm256_storeu_si256(static_cast<__m256i_u*>(to), __m256i(words));
}

// The products of the low halves.
TRIADIC_AVX2 inline Words Times32(Words a, Words b) {
  return Words(_mm256_mul_epu32(__m256i(a), __m256i(b)));
}
TRIADIC_AVX2 inline Words HighHalves(Words a) {
  return Words(_mm256_shuffle_epi32(__m256i(a), 0xf5));
}

// The product of a and b is high * 2^64 + middle * 2^32 + low, of which the last two have 32 bits
// that count.
struct Product {
  Words high;
  Words middle;
  Words low;
};

TRIADIC_AVX2 inline Product Multiply(Words a, Words b) {
  const Words low = Times32(a, b);
  const Words one = Times32(HighHalves(a), b) + (low >> 32);
  const Words other = Times32(a, HighHalves(b)) + (one & kLow);
  return {Times32(HighHalves(a), HighHalves(b)) + (one >> 32) + (other >> 32), other, low};
}

// StepDraws::Word, from its counter.
TRIADIC_AVX2 inline Words Mix(Words counter) {
  const Product product = Multiply(counter, counter ^ StepDraws::kMask);
  const auto low = _mm256_blend_epi32(__m256i(product.low), __m256i(product.middle << 32), 0xaa);
  return product.high ^ Words(low);
}

// The keys of the nodes' draws.
TRIADIC_AVX2 inline Words Keys(const RandomSource& source, Words nodes) {
  const Words stride = All(StepDraws::kStride);
  const Words crossed =
      Times32(HighHalves(nodes), stride) + Times32(nodes, All(StepDraws::kStride >> 32));
  return Mix(Times32(nodes, stride) + (crossed << 32) + source.steps().key()) ^ source.whitening();
}

// A bit for each word that may come up true, by its high half.
TRIADIC_AVX2 inline uint32_t MayToss(Coin coin, Words words) {
  const auto below = Halves(words) <= static_cast<uint32_t>(coin.largest_true() >> 32);
  return _mm256_movemask_pd(__m256d(below));
}

// HolmeKimDraws::WideEnd, from its word, as landings.
TRIADIC_AVX2 inline Words Land(Words words, Words nodes, uint64_t m) {
  const Product product = Multiply(words, nodes - m);
  const Words ends = All(2 * m);
  const Words end = (Times32(product.middle, ends) + (Times32(product.low, ends) >> 32)) >> 32;
  return (product.high + m) << Landing::kEndBits | end;
}

// How far a draw's counter lies from its node's key.
constexpr uint64_t kToCoin = HolmeKimDraws::CoinAddress(0) * StepDraws::kStride;
constexpr uint64_t kToEnd = HolmeKimDraws::EndAddress(0) * StepDraws::kStride;
constexpr uint64_t kPerPick = HolmeKimDraws::CoinAddress(1) * StepDraws::kStride - kToCoin;

// The hops of a chunk that must be taken again.
class Retakes {  // NOLINT(*-member-init): a hop is written before it is read.
 public:
  void Add(uint32_t hop) { hops_[size_++] = hop; }
  void AddLanes(uint32_t vector, uint32_t lanes) {
    for (; lanes != 0; lanes &= lanes - 1) Add(vector * kHopLanes + std::countr_zero(lanes));
  }
  template <class Retake>
  void Drain(uint32_t count, const Retake& retake) {
    for (const uint32_t hop : std::span(hops_).first(std::exchange(size_, 0))) {
      if (hop < count) retake(hop);
    }
  }

 private:
  std::array<uint32_t, 2 * kChunk * kHopLanes> hops_;
  uint32_t size_ = 0;
};

TRIADIC_AVX2 void FirstHopsInVectors(const Links& links, const Links::Rule rule,
                                     const WideId* nodes, uint32_t count, Landing* landings,
                                     uint32_t stride, bool* has_run) {
  const uint32_t m = links.m();
  const uint32_t vectors = PaddedHops(count) / kHopLanes;
  Words keys[kChunk];
  Words words[kChunk];
  Retakes retakes;
  for (uint32_t at = 0; at < vectors; ++at)
    keys[at] = Keys(rule.source, Load(nodes + at * kHopLanes));
  const auto retake = [&](uint32_t hop, uint32_t slot) {
    landings[slot * stride + hop] = links.Hop(nodes[hop], slot);
    if (has_run != nullptr && links.IsInRun(nodes[hop], slot)) has_run[hop] = true;
  };
  for (uint32_t slot = 0; slot < m; ++slot) {
    for (uint32_t at = 0; at < vectors; ++at) {
      words[at] = Mix(keys[at] + (slot * kPerPick + kToEnd));
      if (slot == 0) continue;
      retakes.AddLanes(at, MayToss(rule.triad, Mix(keys[at] + (slot * kPerPick + kToCoin))));
    }
    for (uint32_t at = 0; at < vectors; ++at) {
      Store(landings + slot * stride + at * kHopLanes,
            Land(words[at], Load(nodes + at * kHopLanes), m));
    }
    retakes.Drain(count, [&](uint32_t hop) { retake(hop, slot); });
  }
  const NodeFilter::View marks = links.irregular().marks();
  for (uint32_t hop = 0; hop < count; ++hop) {
    if (!marks.MayHold(nodes[hop])) [[likely]]
      continue;
    for (uint32_t slot = 0; slot < m; ++slot) {
      if (links.irregular().MayBeMarked(nodes[hop], slot)) retake(hop, slot);
    }
  }
}

TRIADIC_AVX2 void NextHopsInVectors(const Links& links, const Links::Rule rule, Landing* landings,
                                    uint32_t count) {
  const uint32_t m = links.m();
  const NodeFilter::View marks = links.irregular().marks();
  const uint32_t vectors = PaddedHops(count) / kHopLanes;
  Words counters[kChunk];
  Retakes retakes;
  for (uint32_t at = 0; at < vectors; ++at) {
    const Words from = Load(landings + at * kHopLanes);
    const Words slots = (from & ((1U << Landing::kEndBits) - 1)) >> 1;
    counters[at] = Keys(rule.source, from >> Landing::kEndBits) + Times32(slots, All(kPerPick)) +
                   (Times32(slots, All(kPerPick >> 32)) << 32);
  }
  for (uint32_t at = 0; at < vectors; ++at) {
    retakes.AddLanes(at, MayToss(rule.triad, Mix(counters[at] + kToCoin)));
    counters[at] = Mix(counters[at] + kToEnd);
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < kHopLanes; ++lane) {
      const Landing from = landings[at * kHopLanes + lane];
      if (!marks.MayHold(from.node())) [[likely]]
        continue;
      if (links.irregular().MayBeMarked(from.node(), from.slot()))
        retakes.Add(at * kHopLanes + lane);
    }
  }
  for (uint32_t at = 0; at < vectors; ++at) {
    const Words from = Load(landings + at * kHopLanes);
    Store(landings + at * kHopLanes, Land(counters[at], from >> Landing::kEndBits, m));
    counters[at] = from;
  }
  retakes.Drain(count, [&](uint32_t hop) {
    const auto from = std::bit_cast<Landing>(uint64_t{counters[hop / kHopLanes][hop % kHopLanes]});
    landings[hop] = links.Hop(from.node(), from.slot());
  });
}

// For each set of lanes, the halves of those lanes in order.
constexpr auto kLanesFirst = [] {
  std::array<std::array<uint32_t, 2 * kHopLanes>, 1 << kHopLanes> orders{};
  for (uint32_t lanes = 0; lanes < orders.size(); ++lanes) {
    for (uint32_t half = 0, kept = 0; half < 2 * kHopLanes; ++half) {
      if ((lanes >> half / 2 & 1) != 0) orders[lanes][kept++] = half;
    }
  }
  return orders;
}();

TRIADIC_AVX2 uint32_t KeepGoingInVectors(const Landing* landings, const uint64_t* aims,
                                         uint32_t count, Landing* kept_landings,
                                         uint64_t* kept_aims) {
  uint64_t kept = 0;
  for (uint64_t at = 0; at < count; at += kHopLanes) {
    const auto landed = __m256i(Load(landings + at));
    const auto aimed = __m256i(Load(aims + at));
    const uint32_t lanes =
        _mm256_movemask_pd(__m256d(_mm256_cmpgt_epi64(landed, aimed) & landed << 63));
    const auto order = __m256i(Load(&kLanesFirst[lanes]));
    Store(kept_landings + kept, Words(_mm256_permutevar8x32_epi32(landed, order)));
    Store(kept_aims + kept, Words(_mm256_permutevar8x32_epi32(aimed, order)));
    kept += std::popcount(lanes);
  }
  return kept;
}

#undef TRIADIC_AVX2

#endif

}  // namespace

void TakeFirstHops(const Links& links, [[maybe_unused]] Vectors vectors,
                   std::span<const WideId> nodes, Landing* landings, bool* has_run) {
  const auto count = static_cast<uint32_t>(nodes.size());
  const uint32_t stride = PaddedHops(count);
#if defined(__x86_64__)
  if (const auto& rule = links.covering_rule(); rule && HasAvx2(vectors)) {
    for (uint32_t first = 0; first < count; first += kChunk * kHopLanes) {
      FirstHopsInVectors(links, *rule, &nodes[first], std::min(count - first, kChunk * kHopLanes),
                         landings + first, stride, has_run == nullptr ? nullptr : has_run + first);
    }
    return;
  }
#endif
  for (uint32_t index = 0; index < count; ++index) {
    for (uint32_t slot = 0; slot < links.m(); ++slot) {
      landings[slot * stride + index] = links.Hop(nodes[index], slot);
      if (has_run != nullptr && links.IsInRun(nodes[index], slot)) has_run[index] = true;
    }
  }
}

void TakeNextHops(const Links& links, [[maybe_unused]] Vectors vectors,
                  std::span<Landing> landings) {
#if defined(__x86_64__)
  if (const auto& rule = links.covering_rule(); rule && HasAvx2(vectors)) {
    for (size_t first = 0; first < landings.size(); first += kChunk * kHopLanes) {
      NextHopsInVectors(links, *rule, &landings[first],
                        std::min<size_t>(landings.size() - first, kChunk * kHopLanes));
    }
    return;
  }
#endif
  for (Landing& landing : landings) {
    landing = links.Hop(landing.node(), landing.slot());
  }
}

uint32_t KeepGoing([[maybe_unused]] Vectors vectors, const Landing* landings, const uint64_t* aims,
                   uint32_t count, Landing* kept_landings, uint64_t* kept_aims) {
  uint32_t done = 0;
  uint32_t kept = 0;
#if defined(__x86_64__)
  if (HasAvx2(vectors)) {
    done = count / kHopLanes * kHopLanes;
    kept = KeepGoingInVectors(landings, aims, done, kept_landings, kept_aims);
  }
#endif
  for (; done < count; ++done) {
    const Landing landing = kept_landings[kept] = landings[done];
    const uint64_t aim = kept_aims[kept] = aims[done];
    kept += std::bit_cast<uint64_t>(landing) & (std::bit_cast<uint64_t>(landing) > aim ? 1 : 0);
  }
  return kept;
}

}  // namespace triadic
