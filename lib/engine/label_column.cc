#include "engine/label_column.h"

#include <algorithm>
#include <array>

#include "base/numbers.h"
#include "platform/cpu.h"

namespace triadic {

Column LabelColumn(const Engine& engine, std::string name, std::span<const WideId> nodes) {
  if (engine.label_column_type() == ColumnType::kInt64) {
    std::vector<int64_t> numbers;
    numbers.reserve(nodes.size());
    for (const WideId node : nodes) numbers.push_back(engine.LabelOf(node).number());
    return {std::move(name), std::move(numbers)};
  }
  // Finding a label and reading its name each miss the cache. In separate loops the misses overlap.
  constexpr size_t kBurst = 64;
  Column column(std::move(name), engine.label_column_type());
  std::array<Label, kBurst> labels;
  for (size_t first = 0; first < nodes.size(); first += kBurst) {
    const size_t count = std::min(kBurst, nodes.size() - first);
    for (size_t index = 0; index < count; ++index)
      labels[index] = engine.LabelOf(nodes[first + index]);
    for (const Label& label : std::span(labels).first(count)) {
      if (label.is_name()) Prefetch(label.name().data());
    }
    for (const Label& label : std::span(labels).first(count)) AppendLabel(column, label);
  }
  return column;
}

void AppendLabel(Column& column, Label label) {
  if (column.type() == ColumnType::kText) {
    column.Append(label.is_name() ? Cell(label.name()) : Cell(label.ToString()));
  } else {
    column.Append(label.is_name() ? Cell(ParseCount(label.name())) : Cell(label.number()));
  }
}

}  // namespace triadic
