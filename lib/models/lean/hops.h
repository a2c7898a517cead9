// Takes many hops at once. Each lands where Links::Hop does.
//
// A hop is a chain of five wide multiplications, too long for a CPU to overlap with the next. So
// with AVX2 each link of the chain is a loop of its own, over four hops at a time. The rare hops
// that meet a triad pick or a mark are then taken again, one by one. After a change of seed all
// hops go one by one, since each must look up its own.
#pragma once

#include <cstdint>
#include <span>

#include "models/lean/links.h"

namespace triadic {

// Arrays of hops have room for a multiple of this many.
inline constexpr uint32_t kHopLanes = 4;
constexpr uint32_t PaddedHops(uint32_t count) {
  return (count + kHopLanes - 1) / kHopLanes * kHopLanes;
}

// From each link of each node. That of node i in slot j lands in landings[j * PaddedHops(count) +
// i]. Sets has_run[i] if node i has a run of triad picks, unless has_run is null.
void TakeFirstHops(const Links& links, Vectors vectors, std::span<const WideId> nodes,
                   Landing* landings, bool* has_run);

// From each of these links, in place.
void TakeNextHops(const Links& links, Vectors vectors, std::span<Landing> landings);

// Copies those of `count` searches that go on to the start of the last two arrays, which may begin
// at or before the first two, and says how many. A search's aim is the landing that it must be
// above.
uint32_t KeepGoing(Vectors vectors, const Landing* landings, const uint64_t* aims, uint32_t count,
                   Landing* kept_landings, uint64_t* kept_aims);

}  // namespace triadic
