#include "query/queries.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "absl/strings/str_join.h"
#include "base/error.h"
#include "base/format.h"
#include "engine/fingerprint.h"
#include "engine/label_column.h"
#include "engine/outline.h"
#include "query/report_tables.h"

namespace triadic {
namespace {

using enum ColumnType;

constexpr size_t kRowsBetweenPolls = 1 << 16;

struct Range {
  uint64_t first;
  uint64_t count;
};

// Those of the rows asked for that exist. Throws if, at `row_bytes` each, they would not fit.
Range ChosenRange(const Engine& engine, const Options& options, uint64_t rows, uint64_t row_bytes) {
  const uint64_t first = std::min(options.Count("first"), rows);
  const uint64_t count =
      std::min(options.Has("count") ? options.Count("count") : rows, rows - first);
  engine.RequireScratch(count * row_bytes, "the table");
  return {first, count};
}

WideId ChosenNode(const Engine& engine, const Options& options) {
  return engine.Locate(Label::FromText(options.Text("node")));
}

using Reports = std::span<const Report>;

Table SpectrumOver(const Engine& engine, Reports reports, const Options& options) {
  return SpectrumTable(reports, ChosenBins(options), engine.clock());
}

Table SummaryOver(const Engine& engine, Reports reports, const Options& /*options*/) {
  return SummaryTable(reports, engine.counter_names(), engine.clock());
}

Table FollowedOver(const Engine& engine, Reports reports, const Options& /*options*/) {
  if (engine.is_outline()) Outline::Refuse();
  if (engine.followed().empty()) Fail(Fault::kInvalidArgument, "the followed table needs follow");
  TimeColumn times(engine.clock());
  Column moments = times.Empty();
  Column nodes("node", engine.label_column_type());
  Table counts = {{"degree", kInt64}, {"triangles", kInt64}, {"clustering", kFloat64}};
  for (const Report& report : reports) {
    for (size_t index = 0; index < report.followed.size(); ++index) {
      const std::optional<NodeCounts>& node = report.followed[index];
      if (!node) continue;
      moments.Append(times.CellOf(report.t));
      AppendLabel(nodes, Label::FromText(engine.followed()[index]));
      counts.AddRow({node->degree, node->triangles, Clustering(node->degree, node->triangles)});
    }
  }
  Table table = {moments, nodes};
  for (const Column& column : counts.columns()) table.AddColumn(column);
  return table;
}

template <auto kOver>
Table AtPresent(const Engine& engine, const Options& options) {
  return kOver(engine, std::array{engine.CurrentReport()}, options);
}

Table NodesOf(const Engine& engine, const Options& options) {
  const Network& network = engine.network();
  Range range = ChosenRange(engine, options, options.Has("node") ? 1 : network.node_count(), 40);
  if (options.Has("node")) range.first = ChosenNode(engine, options);

  std::vector<WideId> nodes(range.count);
  std::iota(nodes.begin(), nodes.end(), range.first);
  std::vector<int64_t> degrees(range.count);
  std::vector<int64_t> triangles(range.count);
  std::vector<double> clustering(range.count);
  for (size_t row = 0; row < range.count; ++row) {
    if (row % kRowsBetweenPolls == kRowsBetweenPolls - 1) engine.cancellation().Poll();
    const NodeCounts counts = network.Counts(nodes[row]);
    degrees[row] = counts.degree;
    triangles[row] = static_cast<int64_t>(counts.triangles);
    clustering[row] = Clustering(counts.degree, counts.triangles);
  }
  Table table;
  table.AddColumn(LabelColumn(engine, "node", nodes));
  table.AddColumn({"degree", std::move(degrees)});
  table.AddColumn({"triangles", std::move(triangles)});
  table.AddColumn({"clustering", std::move(clustering)});
  return table;
}

// Calls visit(source, target) with the labels of each edge, which must all be int64.
template <class Visit>
void VisitNumberedEdges(const Engine& engine, Range range, const Visit& visit) {
  const bool is_numbered = engine.is_numbered();
  engine.network().VisitWideEdges(range.first, range.count, [&](std::span<const WideEdge> page) {
    if (range.count > kRowsBetweenPolls) engine.cancellation().Poll();
    if (is_numbered) {
      for (const auto [source, target] : page) visit(source, target);
      return;
    }
    for (const auto [source, target] : page) {
      visit(engine.LabelOf(source).number(), engine.LabelOf(target).number());
    }
  });
}

Table NumberedEdges(const Engine& engine, Range range) {
  std::vector<int64_t> sources(range.count);
  std::vector<int64_t> targets(range.count);
  size_t row = 0;
  VisitNumberedEdges(engine, range, [&](int64_t source, int64_t target) {
    sources[row] = source;
    targets[row++] = target;
  });
  Table table;
  table.AddColumn({"source", std::move(sources)});
  table.AddColumn({"target", std::move(targets)});
  return table;
}

Table EdgesOf(const Engine& engine, const Options& options) {
  const bool is_numbers = engine.label_column_type() == kInt64;
  const Range range =
      ChosenRange(engine, options, engine.network().edge_count(), is_numbers ? 24 : 32);
  if (is_numbers) return NumberedEdges(engine, range);
  std::vector<WideId> sources;
  std::vector<WideId> targets;
  sources.reserve(range.count);
  targets.reserve(range.count);
  engine.network().VisitWideEdges(range.first, range.count, [&](std::span<const WideEdge> page) {
    for (const WideEdge edge : page) {
      sources.push_back(edge.source);
      targets.push_back(edge.target);
    }
  });
  Table table;
  table.AddColumn(LabelColumn(engine, "source", sources));
  table.AddColumn(LabelColumn(engine, "target", targets));
  return table;
}

Table NeighborsOf(const Engine& engine, const Options& options) {
  const WideId node = ChosenNode(engine, options);
  engine.RequireScratch(uint64_t{engine.network().Counts(node).degree} * 16, "the table");
  // As for the other tables that take a pass, a caller may ask for the columns alone.
  const bool wants_rows = !options.Has("count") || options.Count("count") > 0;
  Table table;
  table.AddColumn(LabelColumn(
      engine, "neighbor", wants_rows ? engine.network().Neighbors(node) : std::vector<WideId>()));
  return table;
}

Table FingerprintOf(const Engine& engine, const Options& options) {
  Table table = {{"fingerprint", kText}};
  if (ChosenRange(engine, options, 1, 0).count == 0) return table;
  table.AddRow({ShortFormat("%016x", Fingerprint(engine))});
  return table;
}

Table ParametersOf(const Engine& engine, const Options& /*options*/) {
  Table table = {{"name", kText}, {"value", kText}};
  for (const auto& [name, value] : engine.parameters()) table.AddRow({name, value});
  return table;
}

Table WarningsOf(const Engine& engine, const Options& /*options*/) {
  Table table = {{"topic", kText}, {"text", kText}};
  for (const auto& [topic, text] : engine.warnings()) table.AddRow({topic, text});
  return table;
}

Table StorageOf(const Engine& engine, const Options& /*options*/) {
  const auto [name, steps_ahead, pass] = engine.storage();
  Table table = {{"store", kText},
                 {"bytes", kInt64},
                 {"pass", kInt64},
                 {"pass_reached", kInt64},
                 {"pass_end", kInt64}};
  const auto of_pass = [&, pass = pass](uint64_t Storage::Pass::* part) {
    return pass ? std::optional((*pass).*part) : std::nullopt;
  };
  table.AddRow({name, engine.budget().used(), of_pass(&Storage::Pass::number),
                of_pass(&Storage::Pass::reached), of_pass(&Storage::Pass::end)});
  return table;
}

constexpr auto kQueries = std::to_array<QueryInfo>({
    {"spectrum", "timed", AtPresent<SpectrumOver>, "C(k), its spread and P(k), by degree or by bin",
     SpectrumOver},
    {"summary", "timed", AtPresent<SummaryOver>, "size, triangles and mean clustering",
     SummaryOver},
    {"followed", "timed", AtPresent<FollowedOver>, "the counts of the followed nodes",
     FollowedOver},
    {"nodes", "paged", NodesOf, "each node's degree, triangles and clustering"},
    {"edges", "paged", EdgesOf, "each edge; in order of birth for a growth"},
    {"neighbors", "whole", NeighborsOf, "the neighbours of one node"},
    {"fingerprint", "whole", FingerprintOf, "a digest of the nodes and edges"},
    {"parameters", "whole", ParametersOf, "the options that define the engine"},
    {"warnings", "whole", WarningsOf, "what to know before trusting the other tables"},
    {"storage", "whole", StorageOf, "the store that holds the network, and its memory"},
});

const std::vector<QueryInfo>& AllQueries() {
  static const std::vector<QueryInfo> all = [] {
    std::vector<QueryInfo> queries(kQueries.begin(), kQueries.end());
    std::ranges::copy(StudyQueries(), std::back_inserter(queries));
    return queries;
  }();
  return all;
}

const QueryInfo& FindQuery(absl::string_view name) {
  const auto found = std::ranges::find(AllQueries(), name, &QueryInfo::name);
  if (found != AllQueries().end()) return *found;
  std::vector<absl::string_view> names;
  for (const QueryInfo& query : AllQueries()) names.push_back(query.name);
  Fail(Fault::kInvalidArgument, "table must be one of ", absl::StrJoin(names, ", "), ", not '",
       name, "'");
}

}  // namespace

std::optional<uint32_t> ChosenBins(const Options& options) {
  if (!options.Has("bins")) return std::nullopt;
  return options.Count("bins", 1, kMostBinsPerDecade);
}

Table Query(const Engine& engine, absl::string_view name, const Options& options) {
  Table table = FindQuery(name).make(engine, options);
  table.set_has_wide_labels(engine.has_wide_labels());
  return table;
}

Table QueryTimeline(const Engine& engine, absl::string_view name, const Options& options) {
  const QueryInfo& query = FindQuery(name);
  if (query.make_over == nullptr)
    Fail(Fault::kInvalidArgument, "the ", name, " table has no timeline");
  const Reports held = engine.timeline().reports();
  const uint64_t total = held.size() + (engine.timeline().last() == engine.now() ? 0 : 1);
  const uint64_t row_bytes = 3 * engine.timeline().bytes() / std::max<size_t>(held.size(), 1);
  const auto [first, count] = ChosenRange(engine, options, total, row_bytes);
  const auto over = [&](Reports reports) {
    Table table = query.make_over(engine, reports, options);
    table.set_has_wide_labels(engine.has_wide_labels());
    return table;
  };
  if (count == 0) return over({});
  if (first + count <= held.size()) return over(held.subspan(first, count));

  std::vector<Report> reports(held.begin() + static_cast<ptrdiff_t>(first), held.end());
  reports.push_back(engine.CurrentReport());
  return over(reports);
}

void ReadEdgePairs(const Engine& engine, uint64_t first, std::span<int64_t> pairs) {
  const uint64_t edges = engine.network().edge_count();
  const uint64_t count = pairs.size() / 2;
  if (first > edges || count > edges - first) {
    Fail(Fault::kInvalidArgument, "first + count must be at most the number of edges, ", edges);
  }
  if (engine.label_column_type() != kInt64) {
    Fail(Fault::kInvalidArgument,
         "some nodes are not int64, or labels is text; ask for the edges table");
  }
  int64_t* out = pairs.data();
  VisitNumberedEdges(engine, {first, count}, [&](int64_t source, int64_t target) {
    *out++ = source;
    *out++ = target;
  });
}

Table QueryTable() {
  Table table = {{"name", kText}, {"kind", kText}, {"help", kText}};
  for (const QueryInfo& query : AllQueries()) table.AddRow({query.name, query.kind, query.help});
  return table;
}

}  // namespace triadic
