#include "engine/outline.h"

#include "base/error.h"

namespace triadic {

Outline::Outline(const Options& options, Contents contents)
    : Engine(options, TimeUnit(options)), contents_(std::move(contents)) {
  for (const DegreeRow& row : contents_.present.rows) {
    node_count_ += row.nodes;
    edge_count_ += row.nodes * row.degree;
  }
  edge_count_ /= 2;
}

void Outline::Refuse() {
  Fail(Fault::kInvalidArgument, "this needs the network; load the snapshot without outline");
}

std::vector<Warning> Outline::warnings() const {
  std::vector<Warning> all = Engine::warnings();
  all.insert(all.end(), contents_.warnings.begin(), contents_.warnings.end());
  return all;
}

bool Outline::IsAbsent(size_t followed) const {
  return followed < contents_.present.followed.size() && !contents_.present.followed[followed];
}

}  // namespace triadic
