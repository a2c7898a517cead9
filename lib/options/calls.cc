#include "options/calls.h"

#include <algorithm>
#include <array>
#include <set>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/error.h"
#include "options/catalog.h"

namespace triadic {
namespace {

struct Call {
  absl::string_view name;
  absl::string_view scopes;
  absl::string_view also = {};
  absl::string_view but_not = {};
};

constexpr auto kCalls = std::to_array<Call>({
    {"growth", "growth tracking engine"},
    {"estimate", "growth engine"},
    {"stream", "stream tracking engine", "seed labels"},
    {"read", "read input stream"},
    {"configure", "growth tracking engine", "time_unit labels", "n initial"},
    {"query", "query range"},
    {"draw", "", "node count"},
    {"load", "engine load"},
    {"checkpoint", "checkpoint"},
    {"write", "output"},
    {"sweep", "sweep growth engine output", "", "run"},
    {"average", "", "bins"},
    {"theory", "theory", "n m p bins"},
    {"fit", "fit", "bins"},
    {"scaling", "fit", "bins"},
    {"calibrate", "calibrate growth engine read", "runs time_unit", "p run"},
});

const Call& FindCall(absl::string_view name) {
  const auto* found = std::ranges::find(kCalls, name, &Call::name);
  if (found != kCalls.end()) return *found;
  Fail(Fault::kInvalidArgument, "there is no call or study '", name, "'");
}

bool Lists(absl::string_view words, absl::string_view word) {
  const std::set<absl::string_view> all = absl::StrSplit(words, ' ');
  return all.contains(word);
}

bool Takes(const Call& call, const OptionInfo& option, bool has_initial_file) {
  if (Lists(call.but_not, option.name)) return false;
  const bool is_for_reading = option.scope == "read" || option.name == "time_unit";
  if (has_initial_file && is_for_reading && Lists(call.scopes, "growth")) return true;
  return Lists(call.scopes, option.scope) || Lists(call.also, option.name);
}

}  // namespace

void RefuseUnusedOptions(const Options& options, absl::string_view calls) {
  std::vector<Call> chosen;
  for (const absl::string_view name : absl::StrSplit(calls, ' ')) chosen.push_back(FindCall(name));
  const bool has_initial_file = options.Has("initial");
  const auto is_taken = [&](const OptionInfo& option) {
    return std::ranges::any_of(
        chosen, [&](const Call& call) { return Takes(call, option, has_initial_file); });
  };

  for (const OptionInfo& option : AllOptions()) {
    if (!options.Has(option.name) || is_taken(option)) continue;
    std::set<absl::string_view> taken;
    for (const OptionInfo& other : AllOptions()) {
      if (is_taken(other)) taken.insert(other.name);
    }
    Fail(Fault::kInvalidArgument, "this call has no option '", option.name, "'; it takes ",
         absl::StrJoin(taken, ", "));
  }
}

}  // namespace triadic
