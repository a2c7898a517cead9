#include "progress.h"

#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace triadic::cli {
namespace {

std::string Span(double seconds) {
  const auto whole = std::llround(seconds);
  return absl::StrFormat("%d:%02d:%02d", whole / 3600, whole / 60 % 60, whole % 60);
}

double Share(uint64_t part, uint64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

ProgressDisplay::ProgressDisplay(bool quiet, uint64_t start, uint64_t total,
                                 std::function<std::string()> describe)
    : quiet_(quiet),
      is_terminal_(isatty(STDERR_FILENO) == 1),
      start_(start),
      total_(total),
      describe_(std::move(describe)) {}

std::string ProgressDisplay::Words(uint64_t done, double seconds) const {
  std::vector<std::string> parts;
  if (done < total_)
    parts.push_back(absl::StrFormat("%.0f%%", std::floor(100 * Share(done, total_))));
  if (done < total_ && done > start_) {
    parts.push_back(Span(std::ceil(seconds * Share(total_ - done, done - start_))) + " left");
  }
  if (describe_) parts.push_back(describe_());
  return absl::StrJoin(parts, ", ");
}

void ProgressDisplay::Update(uint64_t done) {
  constexpr int kWidth = 20;
  constexpr double kFirstAfterSeconds = 0.3;
  const double seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
  if (quiet_ || (total_ > 0 && done >= total_)) return;
  if (!is_terminal_) {
    const auto minutes = static_cast<int64_t>(seconds / 60);
    if (std::exchange(minutes_logged_, minutes) == minutes) return;
    absl::FPrintF(stderr, "after %s: %s\n", Span(seconds), Words(done, seconds));
  } else if (total_ > 0 && seconds >= kFirstAfterSeconds) {
    // Wrapping is off meanwhile, since a line that wrapped could not be drawn over.
    absl::FPrintF(stderr, "\r\033[?7l[%-*s] %s\033[K\033[?7h", kWidth,
                  std::string(static_cast<size_t>(Share(done, total_) * kWidth), '#'),
                  Words(done, seconds));
    drawn_ = true;
  }
}

void ProgressDisplay::Clear() {
  if (std::exchange(drawn_, false)) std::fputs("\r\033[K", stderr);
}

}  // namespace triadic::cli
