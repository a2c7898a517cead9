#include "input/time_unit.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "absl/strings/ascii.h"
#include "base/error.h"
#include "base/moments.h"
#include "base/numbers.h"

namespace triadic {
namespace {

bool IsDateWithoutDashes(Time time) {
  if (!IsWhole(time) || time < WholeTime(18'000'101) || time > WholeTime(21'001'231)) return false;
  const int64_t digits = WholePart(time);
  return SecondsToDay(digits / 10'000, digits / 100 % 100, digits % 100).has_value();
}

}  // namespace

// Whole lengths are taken out first, so that no product can overflow.
Time Period::MultipleAfter(Time time) const {
  const Time rest = time % length;
  const Time steps = ((rest + 1) * parts + length - 1) / length;
  return time - rest + steps * length / parts;
}

SpanOption::SpanOption(const Options& options, absl::string_view name)
    : text(absl::StripAsciiWhitespace(options.Text(name))),
      amount(options.Span(name)),
      is_duration(!ParseScaled(text, kTimeDecimals)) {
  if (!is_duration) text = FormatTime(amount);
}

TimeUnit::TimeUnit(const Options& options) {
  if (!options.Has("time_unit")) return;
  constexpr std::array<absl::string_view, 5> kNames = {"s", "ms", "us", "ns", "d"};
  constexpr std::array<int64_t, 5> kPerSecond = {1, 1000, 1'000'000, 1'000'000'000, 1};
  const size_t choice = options.Choice("time_unit", {"s", "ms", "us", "ns", "d"});
  name_ = kNames[choice];
  per_second_ = kPerSecond[choice];
  if (name_ == "d") seconds_ = 86'400;
}

Period TimeUnit::Measure(const SpanOption& span) const {
  if (!span.is_duration) return {span.amount};
  if (span.amount >= kLatestTime / per_second_) {
    Fail(Fault::kInvalidArgument, span.text, " is too long for time_unit ", name_);
  }
  const int64_t common = std::gcd(static_cast<int64_t>(span.amount % seconds_), seconds_);
  return {span.amount * per_second_ / common, seconds_ / common};
}

Time TimeUnit::OfDate(Time seconds) const {
  if (seconds_ > 1) {
    Fail(Fault::kInvalidArgument,
         "at must list numbers with time_unit d, as programs count days from different dates");
  }
  if (std::max(seconds, -seconds) >= kLatestTime / per_second_) {
    Fail(Fault::kInvalidArgument, FormatTime(seconds, Clock::kDate),
         " is out of range for time_unit ", name_);
  }
  return seconds * per_second_;
}

void RefuseSubseconds(TimeRange times) {
  for (const Time time : {times.first, times.last}) {
    if (time < kTooManySeconds && time > -kTooManySeconds) continue;
    Fail(Fault::kBadData, "the time ", FormatTime(time), " looks like milliseconds or less, but ",
         "would be taken for seconds; say what it counts with time_unit: s, ms, us or ns");
  }
}

void RefuseDays(TimeRange times, Time duration) {
  const bool are_dates =
      duration > 0 && IsDateWithoutDashes(times.first) && IsDateWithoutDashes(times.last);
  if (times.last - times.first >= duration && !are_dates) return;
  const auto refuse_within = [&](int64_t least, int64_t most, const char* kind, const char* cure) {
    if (times.first < WholeTime(least) || times.last > WholeTime(most)) return;
    Fail(Fault::kBadData, "the times ", FormatTime(times.first), " to ", FormatTime(times.last),
         " look like ", kind, ", but would be taken for seconds; ", cure,
         ", or give time_unit s if they are seconds");
  };
  refuse_within(1800, 2100, "years", "give window and every as plain numbers");
  refuse_within(10'000, 60'000, "days or a spreadsheet's serial dates", "give time_unit d");
  refuse_within(180'001, 210'012, "months", "write them like 2024-01-01");
  refuse_within(18'000'101, 21'001'231, "dates without dashes", "write them like 2024-01-31");
}

}  // namespace triadic
