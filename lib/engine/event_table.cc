#include "engine/event_table.h"

#include <cmath>
#include <deque>

#include "base/error.h"
#include "base/moments.h"
#include "base/numbers.h"
#include "engine/backlog.h"
#include "engine/label_column.h"

namespace triadic {
namespace {

[[noreturn]] void FailAt(const Column& column, size_t row, absl::string_view expected) {
  Fail(Fault::kInvalidArgument, column.name(), " in row ", row, " (from 0) must be ", expected);
}

// Reads cells as labels, and keeps alive the text of those that need it.
class LabelReader {
 public:
  Label Read(const Column& column, size_t row) {
    if (column.IsNull(row)) FailAt(column, row, "a node");
    if (const auto* numbers = std::get_if<std::vector<int64_t>>(&column.values())) {
      return Label((*numbers)[row]);
    }
    if (const auto* numbers = std::get_if<std::vector<uint64_t>>(&column.values())) {
      const uint64_t number = (*numbers)[row];
      return number <= INT64_MAX ? Label(static_cast<int64_t>(number))
                                 : Label::FromText(kept_.emplace_back(absl::StrCat(number)));
    }
    const auto* texts = std::get_if<Texts>(&column.values());
    if (texts == nullptr)
      FailAt(column, row, "an integer or text, as a float may have lost digits");
    if ((*texts)[row].size() > kMaxNameBytes) FailAt(column, row, "at most 64 KiB long");
    return Label::FromText((*texts)[row]);
  }

 private:
  std::deque<std::string> kept_;
};

Moment ReadTime(const Column& column, size_t row) {
  const std::optional<Moment> moment = std::visit(
      [&]<class Values>(const Values& values) -> std::optional<Moment> {
        if constexpr (std::is_same_v<Values, Texts>) {
          return ParseMoment(values[row]);
        } else if constexpr (std::is_same_v<Values, std::vector<double>>) {
          return ParseMoment(FormatReal(values[row]));
        } else {
          return std::in_range<int64_t>(values[row])
                     ? std::optional(Moment{WholeTime(values[row]), false})
                     : std::nullopt;
        }
      },
      column.values());
  if (column.IsNull(row) || !moment) FailAt(column, row, "a number or an ISO date");
  return *moment;
}

bool ReadIsRemoval(const Column& column, size_t row) {
  const auto* signs = std::get_if<std::vector<int64_t>>(&column.values());
  if (signs == nullptr || column.IsNull(row) || (*signs)[row] == 0) {
    FailAt(column, row, "an int64 above 0 to add or below 0 to remove");
  }
  return (*signs)[row] < 0;
}

constexpr uint64_t kPageEvents = 2048;

// Gives the events from `first` up to `end`, on the given worker's thread.
using Pages = absl::FunctionRef<EventSpan(uint64_t first, uint64_t end, unsigned worker)>;

// Applies as many of the events from `first` on as one backlog takes, and returns their number.
uint64_t ApplyInBulk(Stream& stream, uint64_t first, uint64_t count, Pages page_at,
                     Executor& executor) {
  const std::unique_ptr<Backlog> backlog = Backlog::For(stream, count - first, executor);
  const uint64_t round = 32 * kPageEvents * std::min(executor.threads(), 16U);
  while (backlog && first + backlog->size() < count && !backlog->is_mostly_waste()) {
    stream.cancellation().Poll();
    const uint64_t start = first + backlog->size();
    const Blocks pages = {std::min(round, count - start), kPageEvents};
    std::vector<size_t> sizes(pages.count(), kPageEvents);
    sizes.back() = pages.size - pages.first(sizes.size() - 1);
    std::optional<TimeRange> times;
    if (const EventSpan head = page_at(start, start + 1, 0); !head.times.empty()) {
      times = {head.times[0], 0, head.times_are_dates};
      times->last = page_at(start + pages.size - 1, start + pages.size, 0).times[0];
    }
    const auto batch_at = [&](size_t page, unsigned worker) {
      return page_at(start + pages.first(page), start + pages.end(page), worker);
    };
    if (!backlog->Add(stream, {sizes, times, batch_at}, executor)) break;
  }
  if (backlog == nullptr) return 0;
  const uint64_t size = backlog->size();
  for (;; stream.cancellation().Poll()) {
    const Backlog::Outcome outcome =
        backlog->ApplyTo(stream, {INFINITY, stream.timeline()}, executor);
    if (outcome != Backlog::Outcome::kPaused)
      return outcome == Backlog::Outcome::kApplied ? size : 0;
  }
}

// By the cheaper route.
void ApplyPages(Stream& stream, uint64_t count, bool only_inserts, Pages page_at) {
  uint64_t done = 0;
  while (only_inserts && Backlog::Pays(stream, count - done)) {
    Executor executor(stream.resources().threads);
    const uint64_t applied = ApplyInBulk(stream, done, count, page_at, executor);
    done += applied;
    if (applied == 0) break;
  }
  for (; done < count; done += kPageEvents) {
    size_t next = 0;
    stream.Apply(page_at(done, std::min(done + kPageEvents, count), 0), next,
                 {INFINITY, stream.timeline()});
  }
}

}  // namespace

void ApplyPairs(Stream& stream, std::span<const int64_t> pairs, std::span<const int64_t> times,
                EventKind kind) {
  stream.AdmitBatch(times);
  struct alignas(64) Page {
    std::vector<Event> events;
    std::vector<Time> times;
  };
  std::vector<Page> pages(pairs.size() > 2 * kPageEvents ? stream.resources().threads : 1);
  const auto page_at = [&](uint64_t first, uint64_t end, unsigned worker) {
    auto& [events, moments] = pages[worker];
    events.resize(end - first);
    moments.resize(times.empty() ? 0 : events.size());
    for (uint64_t index = first; index < end; ++index) {
      events[index - first] = {Label(pairs[2 * index]), Label(pairs[2 * index + 1]), kind};
      if (!times.empty()) moments[index - first] = WholeTime(times[index]);
    }
    return EventSpan{events, moments};
  };
  ApplyPages(stream, pairs.size() / 2, kind == EventKind::kAddEdge, page_at);
}

void AdvanceToText(Stream& stream, absl::string_view time) {
  const std::optional<Moment> moment = ParseMoment(time);
  if (!moment)
    Fail(Fault::kInvalidArgument, "time must be a number or an ISO date, not '", time, "'");
  stream.AdvanceTo(moment->time, moment->is_date);
}

void ApplyTable(Stream& stream, const Table& table) {
  const Column& sources = table.Get("source");
  const Column* targets = table.Find("target");
  const Column* moments = table.Find("time");
  const Column* signs = table.Find("sign");
  if (table.columns().size() !=
      1U + (targets != nullptr) + (moments != nullptr) + (signs != nullptr)) {
    Fail(Fault::kInvalidArgument,
         "a table of events must have no columns but source, target, time and sign");
  }

  const uint64_t bytes =
      table.row_count() * (sizeof(Event) + (moments == nullptr ? 0 : sizeof(Time)));
  stream.RequireScratch(bytes, "the table of events");
  const MemoryLoan loan = stream.Lend(bytes);
  LabelReader labels;
  std::vector<Event> events(table.row_count());
  std::vector<Time> times;
  if (moments != nullptr) times.reserve(events.size());
  bool dates = false;
  bool only_inserts = true;
  for (size_t row = 0; row < events.size(); ++row) {
    const bool removes = signs != nullptr && ReadIsRemoval(*signs, row);
    only_inserts &= !removes;
    events[row] = {labels.Read(sources, row), Label(),
                   removes ? EventKind::kRemoveNode : EventKind::kAddNode};
    if (targets != nullptr) {
      events[row].target = labels.Read(*targets, row);
      events[row].kind = removes ? EventKind::kRemoveEdge : EventKind::kAddEdge;
    }
    if (moments == nullptr) continue;
    const Moment moment = ReadTime(*moments, row);
    if (row > 0 && moment.is_date != dates) {
      FailAt(*moments, row,
             dates ? "a date, as in the rows before" : "a number, as in the rows before");
    }
    times.push_back(moment.time);
    dates = moment.is_date;
  }
  stream.AdmitBatch<Time>(times, dates);
  const EventSpan all = {events, times, dates};
  ApplyPages(
      stream, events.size(), only_inserts,
      [&](uint64_t first, uint64_t end, unsigned /*worker*/) { return all.Part(first, end); });
}

void AttachTable(Stream& stream, const Table& table) {
  const Column& nodes = table.Get("node");
  if (nodes.size() == 0)
    Fail(Fault::kInvalidArgument, "node must have a row for the node to attach");
  LabelReader reader;
  std::vector<Label> labels(nodes.size());
  for (size_t row = 0; row < labels.size(); ++row) labels[row] = reader.Read(nodes, row);
  stream.Attach(labels.front(), std::span(labels).subspan(1));
}

Table DrawTable(Stream& stream, const Options& options) {
  const uint64_t count = options.Has("count") ? options.Count("count", 0, UINT32_MAX) : 1;
  stream.RequireScratch(count * 32, "the table");
  std::vector<WideId> firsts(count);
  Table table;
  table.set_has_wide_labels(stream.has_wide_labels());
  if (options.Has("node")) {
    const NodeId node = stream.Locate(Label::FromText(options.Text("node")));
    for (WideId& neighbor : firsts) neighbor = stream.DrawNeighbor(node);
    table.AddColumn(LabelColumn(stream, "neighbor", firsts));
    return table;
  }
  std::vector<WideId> seconds(count);
  for (uint64_t row = 0; row < count; ++row) {
    const Edge edge = stream.DrawEdge();
    firsts[row] = edge.source;
    seconds[row] = edge.target;
  }
  table.AddColumn(LabelColumn(stream, "source", firsts));
  table.AddColumn(LabelColumn(stream, "target", seconds));
  return table;
}

}  // namespace triadic
