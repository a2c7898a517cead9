#include "base/moments.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <clocale>
#include <new>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "absl/time/time.h"
#include "base/numbers.h"

namespace triadic {
namespace {

constexpr size_t kNowhere = absl::string_view::npos;
constexpr size_t kMaxDateBytes = 100;

// The two numbers in front of 31/01/2024 or 1-31-2024.
std::optional<std::pair<int64_t, int64_t>> DayAndMonth(absl::string_view text) {
  const absl::string_view start = text.substr(0, 3);
  const size_t mark = std::min(start.find('/'), start.find('-'));
  if (mark == kNowhere) return std::nullopt;
  const absl::string_view rest = text.substr(mark + 1);
  const std::optional<int64_t> first = ParseInteger(text.substr(0, mark));
  const std::optional<int64_t> second = ParseInteger(rest.substr(0, rest.find(text[mark])));
  return first && second ? std::optional(std::pair(*first, *second)) : std::nullopt;
}

// The layout of the day at the start of a date, in absl::ParseTime's terms.
const char* DayFormat(absl::string_view text, DateOrder order) {
  if (absl::ascii_isalpha(text[0]))
    return absl::StrContains(text, ',') ? "%b %d, %E4Y" : "%b %d %E4Y";
  const size_t digits = text.find_first_not_of("0123456789");
  if (digits == kNowhere) return nullptr;
  const char mark = text[digits];
  if (digits == 8) return "%E4Y%m%d";
  if (digits == 4) return mark == '/' ? "%E4Y/%m/%d" : mark == '.' ? "%E4Y.%m.%d" : "%E4Y-%m-%d";
  if (DayAndMonth(text)) {
    if (order == DateOrder::kUnknown) return nullptr;
    if (order == DateOrder::kDayFirst) return mark == '/' ? "%d/%m/%E4Y" : "%d-%m-%E4Y";
    return mark == '/' ? "%m/%d/%E4Y" : "%m-%d-%E4Y";
  }
  return mark == '.' ? "%d.%m.%E4Y" : mark == '-' ? "%d-%b-%E4Y" : "%d %b %E4Y";
}

std::optional<Time> ParseDecimalTime(absl::string_view text) {
  if (!IsNumber(text)) return std::nullopt;
  // 1,234 may be a thousand and more.
  const size_t comma = text.find(',');
  if (comma <= 3 && text.size() == comma + 4 && text[0] != '0') {
    return std::nullopt;
  }
  const std::string number = WithDecimalPoint(text);
  if (const std::optional<Time> exact = ParseScaled(number, kTimeDecimals)) return exact;
  // A small double, printed in full, has more decimals than a time keeps.
  const std::optional<Int128> finer = ParseScaled(number, 2 * kTimeDecimals);
  if (!finer) return std::nullopt;
  return (*finer + (*finer < 0 ? -kTimeUnit : kTimeUnit) / 2) / kTimeUnit;
}

// The number in text[at] to text[at + digits], if it is below `limit`.
std::optional<unsigned> FieldAt(absl::string_view text, size_t at, size_t digits, unsigned limit) {
  unsigned value = 0;
  const char* const end = text.data() + at + digits;
  const bool is_whole = std::from_chars(text.data() + at, end, value).ptr == end;
  return is_whole && value < limit ? std::optional(value) : std::nullopt;
}

std::optional<int64_t> SecondsOfDay(absl::string_view text) {
  const auto year = FieldAt(text, 0, 4, 10'000);
  const auto month = FieldAt(text, 5, 2, 13);
  const auto day = FieldAt(text, 8, 2, 32);
  if (!year || !month || !day) return std::nullopt;
  return SecondsToDay(*year, *month, *day);
}

std::optional<Time> ParseDate(absl::string_view text, DateOrder order) {
  if (text.size() < 7 || text.size() > kMaxDateBytes) return std::nullopt;
  if (!absl::ConsumeSuffix(&text, " UTC")) absl::ConsumeSuffix(&text, " GMT");
  const char* day = DayFormat(text, order);
  if (day == nullptr || absl::StrContains(text, "infinite")) return std::nullopt;

  const auto colons = std::ranges::count(text, ':');
  const bool has_t = text.find_first_of("Tt", 8) <= 10 && absl::ascii_isdigit(text[0]);
  std::string format = absl::StrCat(day, has_t ? "%ET" : " ");
  const bool half_day =
      absl::EndsWithIgnoreCase(text, "AM") || absl::EndsWithIgnoreCase(text, "PM");
  if (colons > 0) format += half_day ? "%I:%M" : "%H:%M";
  if (colons == 0 && has_t) format += "%H%M";

  // Abseil leaves the names of months, AM and PM to strptime, which follows the thread's locale.
  static const locale_t english = newlocale(LC_ALL_MASK, "C", nullptr);
  if (english == nullptr) throw std::bad_alloc();
  const absl::Cleanup restore = [host = uselocale(english)] { uselocale(host); };

  for (const char* tail : {":%E*S", ":%E*S %Ez", "", " %Ez", "%E*S", "%E*S%Ez"}) {
    if (colons == 0 && !has_t && *tail != 0) continue;
    absl::Time time;
    if (!absl::ParseTime(absl::StrCat(format, tail, half_day ? " %p" : ""), text, &time, nullptr))
      continue;
    const timespec parts = absl::ToTimespec(time);
    return WholeTime(parts.tv_sec) + parts.tv_nsec * (kTimeUnit / 1'000'000'000);
  }
  return std::nullopt;
}

}  // namespace

std::optional<int64_t> SecondsToDay(int64_t year, int64_t month, int64_t day) {
  const absl::CivilSecond date(year, month, day, 0, 0, 0);
  if (date.month() != month || date.day() != day) return std::nullopt;
  return date - absl::CivilSecond();
}

[[gnu::flatten]] std::optional<int64_t> MomentReader::ReadUsual(absl::string_view text) {
  const bool has_clock = text.size() == 19 || (text.size() == 20 && text[19] == 'Z');
  if ((text.size() != 10 && !has_clock) || text[4] != '-' || text[7] != '-') return std::nullopt;
  if (!std::equal(day_text_.begin(), day_text_.end(), text.begin())) {
    text.copy(day_text_.data(), day_text_.size());
    day_ = SecondsOfDay(text);
  }
  if (!day_) return std::nullopt;
  if (!has_clock) return day_;
  if ((text[10] != 'T' && text[10] != ' ') || text[13] != ':' || text[16] != ':')
    return std::nullopt;
  const auto hour = FieldAt(text, 11, 2, 24);
  const auto minute = FieldAt(text, 14, 2, 60);
  const auto second = FieldAt(text, 17, 2, 60);
  if (!hour || !minute || !second) return std::nullopt;
  return *day_ + (*hour * 3600 + *minute * 60 + *second);
}

DateOrder OrderShownBy(absl::string_view text) {
  const auto numbers = DayAndMonth(text);
  if (!numbers || (numbers->first > 12) == (numbers->second > 12)) return DateOrder::kUnknown;
  return numbers->first > 12 ? DateOrder::kDayFirst : DateOrder::kMonthFirst;
}

bool IsDate(absl::string_view text) {
  return ParseDate(text, DateOrder::kDayFirst) || ParseDate(text, DateOrder::kMonthFirst);
}

std::optional<Moment> ParseMoment(absl::string_view text, DateOrder order) {
  if (const std::optional<int64_t> whole = ParseInteger(text))
    return Moment{WholeTime(*whole), false};
  if (const std::optional<int64_t> seconds = MomentReader().ReadUsual(text))
    return Moment{WholeTime(*seconds), true};
  if (const std::optional<Time> time = ParseDecimalTime(text)) {
    if (*time >= kLatestTime || *time < -kLatestTime) return std::nullopt;
    return Moment{*time, false};
  }
  const std::optional<Time> date =
      ParseDate(text, order == DateOrder::kUnknown ? OrderShownBy(text) : order);
  return date ? std::optional(Moment{*date, true}) : std::nullopt;
}

}  // namespace triadic
