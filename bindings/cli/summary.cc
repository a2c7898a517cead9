#include "summary.h"

#include <iostream>
#include <set>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace triadic::cli {
namespace {

template <class IsWanted>
void Warn(const Table& warnings, const IsWanted& is_wanted) {
  static std::set<std::string> given;
  for (uint64_t row = 0; row < warnings.rows(); ++row) {
    const std::string text = warnings.Show("text", row);
    if (!is_wanted(warnings.Show("topic", row)) || !given.insert(text).second) continue;
    std::cerr << "warning: " << text << '\n';
  }
}

// A change of draws, or a doubt about an initial network, is worth knowing before a long run. The
// rest is known only at its end.
void Warn(const Request& request, triadic_engine* engine, bool at_end) {
  Warn(Table(triadic_query, engine, "warnings", nullptr), [&](const std::string& topic) {
    return (topic == "draws" || (topic == "input" && request.action == Grow)) != at_end;
  });
}

bool IsAboutInput(const std::string& topic) { return topic == "input"; }

}  // namespace

void WarnOfInput(triadic_engine* engine) {
  Warn(Table(triadic_query, engine, "warnings", nullptr), IsAboutInput);
}

void WarnOfInput(triadic_study* study) { Warn(Table(triadic_study_warnings, study), IsAboutInput); }

void WarnOfInput(triadic_input* input) {
  Warn(Table(triadic_input_describe, input),
       [](const std::string& topic) { return topic == "warning"; });
}

void Introduce(const Request& request, triadic_engine* engine) {
  constexpr size_t kLongest = 40;
  const Table parameters(triadic_query, engine, "parameters", nullptr);
  std::vector<std::string> parts;
  for (uint64_t row = 0; row < parameters.rows(); ++row) {
    const std::string name = parameters.Show("name", row);
    const std::string value = parameters.Show("value", row);
    // Without a drawn seed the run could never be repeated.
    const bool drawn = name == "seed" && request.action == Grow && !request.settings.contains(name);
    if (request.quiet && !drawn) continue;
    parts.push_back(
        absl::StrCat(name, " ", value.substr(0, kLongest), value.size() > kLongest ? "..." : ""));
  }
  if (!parts.empty()) std::cerr << absl::StrJoin(parts, ", ") << '\n';
  Warn(request, engine, false);
}

std::string Whereabouts(triadic_engine* engine) {
  std::string time = "t = " + Table(triadic_query, engine, "summary", nullptr).Show("t");
  const Table storage(triadic_query, engine, "storage", nullptr);
  const std::string pass = storage.Show("pass");
  if (pass.empty()) return time;
  const char* work =
      storage.Show("store") == "lean" ? "looking ahead" : "changing to the lean store";
  return absl::StrCat(time, ", ", work, pass == "0" ? "" : " in pass " + pass, " (",
                      storage.Show("pass_reached"), " of ", storage.Show("pass_end"), " nodes)");
}

void Summarize(const Request& request, triadic_engine* engine) {
  Warn(request, engine, true);
  if (request.quiet) return;
  const Table summary(triadic_query, engine, "summary", nullptr);
  std::cerr << summary.Show("nodes") << " nodes, " << summary.Show("edges") << " edges, "
            << summary.Show("triangles") << " triangles";
  if (const std::string mean = summary.Show("mean_clustering"); !mean.empty()) {
    std::cerr << ", mean clustering " << mean;
  }
  if (Table(triadic_query, engine, "storage", nullptr).Show("store") == "lean") {
    std::cerr << "; in the lean store";
  }
  std::cerr << (request.verify ? "; verified by recount\n" : "\n");

  std::vector<std::string> dropped;
  for (const auto& [counter, fate] : {std::pair("loops", "loops dropped"),
                                      {"repeats", "repeats merged"},
                                      {"absent_removals", "absent removals ignored"},
                                      {"expired", "edges expired"}}) {
    if (!summary.Has(counter) || summary.Show(counter) == "0") continue;
    dropped.push_back(absl::StrCat(fate, ": ", summary.Show(counter)));
  }
  if (!dropped.empty()) std::cerr << absl::StrJoin(dropped, ", ") << '\n';
}

}  // namespace triadic::cli
