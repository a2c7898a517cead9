#pragma once

#include <cstdint>
#include <span>

#include "absl/functional/function_ref.h"
#include "models/holme_kim/anchors.h"
#include "models/lean/link_finder.h"

namespace triadic {

// Calls found(index, early, late, kind) for each triangle that the nodes from `first` close. They
// have these targets, and two of their picks are the other corners. `anchors` is scratch space for
// m entries, and LinkFinder describes `prefetch`.
template <class Prefetcher, class Found>
void VisitTriangles(const Links& links, LinkFinder& finder, WideId first,
                    std::span<const WideId> targets, std::span<uint32_t> anchors,
                    const Prefetcher& prefetch, const Found& found) {
  uint32_t anchored = UINT32_MAX;
  const auto classify = [&](uint32_t index, uint32_t early, uint32_t late) {
    if (std::exchange(anchored, index) != index) {
      const WideId* const own = &targets[index * links.m()];
      const Links::Rule& rule = links.RuleOf(first + index);
      FindAnchors({rule.source, first + index}, rule.triad, anchors,
                  [&](uint32_t a, uint32_t b) { return links.AreAdjacent(own[a], own[b]); });
    }
    found(index, early, late, KindOf(anchors, early, late));
  };
  finder.FindTriangles(links, targets.data(), targets.size() / links.m(), prefetch,
                       absl::FunctionRef<void(uint32_t, uint32_t, uint32_t)>(classify));
}

}  // namespace triadic
