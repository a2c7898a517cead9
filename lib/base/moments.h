// Points in time as people and programs write them: numbers and dates.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "base/time.h"

namespace triadic {

struct Moment {
  Time time;
  bool is_date;  // Then it counts seconds since 1970-01-01 UTC.
};

// How to read 01/02/2024.
enum class DateOrder : uint8_t { kUnknown, kDayFirst, kMonthFirst };

// The order that a date such as 31/01/2024 or 1/31/2024 proves.
DateOrder OrderShownBy(absl::string_view text);

// From 1970-01-01 to the start of that day, if the calendar has it.
std::optional<int64_t> SecondsToDay(int64_t year, int64_t month, int64_t day);

// Whether it is a date in either order.
bool IsDate(absl::string_view text);

// Reads the dates that fill long logs, 2024-01-31 or 2024-01-31T12:00:00Z, much faster than
// absl::ParseTime. It remembers the last day, which the next date most often shares.
class MomentReader {
 public:
  // In seconds since 1970.
  std::optional<int64_t> ReadUsual(absl::string_view text);

 private:
  std::array<char, 10> day_text_ = {};
  std::optional<int64_t> day_;  // In seconds.
};

// A number within the range of 64-bit integers, or a date. Without an order, a date that needs one
// must prove it.
std::optional<Moment> ParseMoment(absl::string_view text, DateOrder order = DateOrder::kUnknown);

}  // namespace triadic
