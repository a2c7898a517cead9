#pragma once

#include <span>
#include <string>

#include "engine/engine.h"
#include "table/table.h"

namespace triadic {

// The nodes under the labels that users know them by.
Column LabelColumn(const Engine& engine, std::string name, std::span<const WideId> nodes);

// `column` must be of a type that can hold the label.
void AppendLabel(Column& column, Label label);

}  // namespace triadic
