#include "options/catalog.h"

#include <algorithm>
#include <array>

#include "base/error.h"

namespace triadic {
namespace {

constexpr auto kOptions = std::to_array<OptionInfo>({
    {"window", "stream", "span", "",
     "Keep an edge only this long after it was last added, such as 7d"},
    {"time_unit", "stream", "name", "",
     "What times count if they are plain numbers: s, ms, us, ns or d"},
    {"labels", "read", "name", "auto",
     "text keeps ids as written, in text columns; numbers takes 7 and 7.0 for one node"},
    {"resume", "input", "name", "no",
     "yes to pass over the events that the stream has already read"},

    {"at", "tracking", "times", "", "Report at these times, such as 1e3,1e4"},
    {"every", "tracking", "span", "",
     "Report at steps of this, such as 1e4 or 7d; with times, from the first on"},
    {"per_decade", "tracking", "count", "", "Report this many times per decade of t"},
    {"follow", "tracking", "nodes", "", "Nodes to follow, such as 5,100; gives the followed table"},

    {"checkpoint_every", "checkpoint", "duration", "10m", "Time between saves"},
    {"time_limit", "checkpoint", "duration", "",
     "Save and stop before this has passed, such as 2h"},

    {"memory_limit", "engine", "bytes", "", "Refuse to use more memory than this, such as 4G"},
    {"threads", "engine", "count", "",
     "Threads to use, by default one per usable core; the result is the same"},

    {"outline", "load", "flag", "no",
     "Read only the parameters, the summary and the spectrum, which takes no time or memory"},

    {"bins", "query", "count", "", "Bin the spectrum logarithmically, this many bins per decade"},
    {"node", "query", "node", "", "The one node that a nodes or neighbors table is about"},
    {"first", "range", "count", "0", "First row of a nodes or edges table"},
    {"count", "range", "count", "", "Most rows of a nodes or edges table"},

    {"format", "output", "name", "",
     "csv, json (the default for *.json), or raw-csv: no apostrophe before would-be formulas"},
});

}  // namespace

std::span<const OptionInfo> AllOptions() {
  static const std::vector<OptionInfo> all = [] {
    std::vector<OptionInfo> options;
    for (const std::span<const OptionInfo> part :
         {ModelOptions(), std::span<const OptionInfo>(kOptions), ReadOptions(), StudyOptions()}) {
      options.insert(options.end(), part.begin(), part.end());
    }
    return options;
  }();
  return all;
}

const OptionInfo& FindOption(absl::string_view name) {
  const auto found = std::ranges::find(AllOptions(), name, &OptionInfo::name);
  if (found != AllOptions().end()) return *found;
  Fail(Fault::kInvalidArgument, "there is no option '", name, "'");
}

Table OptionTable() {
  Table table;
  for (const char* name : {"name", "scope", "type", "default", "help"}) {
    table.AddColumn({name, ColumnType::kText});
  }
  for (const OptionInfo& option : AllOptions()) {
    table.AddRow({option.name, option.scope, option.type,
                  option.default_text.empty() ? Cell(std::nullopt) : option.default_text,
                  option.help});
  }
  return table;
}

}  // namespace triadic
