#include <algorithm>
#include <array>

#include "query/neighbor_degrees.h"
#include "query/queries.h"
#include "query/replay.h"
#include "spectrum/bins.h"
#include "table/values.h"

namespace triadic {
namespace {

using enum ColumnType;

// A pass over the network that extends one of the cheap tables. A caller who asks for no rows
// wants only the columns, and is spared the pass.
class Pass {
 public:
  Pass(const Engine& engine, const Options& options)
      : engine_(engine),
        bins_(ChosenBins(options)),
        wants_rows_(!options.Has("count") || options.Count("count") > 0),
        rows_(engine.network().spectrum().Rows()) {}

  bool wants_rows() const { return wants_rows_; }
  std::span<const DegreeRow> rows() const { return rows_; }
  uint32_t max_degree() const { return rows_.empty() ? 0 : rows_.back().degree; }

  // The degrees in each row of the spectrum table.
  std::vector<std::span<const DegreeRow>> Bins() const {
    std::vector<std::span<const DegreeRow>> bins;
    for (auto row = rows_.begin(); row != rows_.end() && wants_rows_;) {
      const uint64_t last = bins_ ? BinOf(row->degree, *bins_).last : row->degree;
      const auto end = std::ranges::upper_bound(rows_, last, {}, &DegreeRow::degree);
      bins.emplace_back(std::exchange(row, end), end);
    }
    return bins;
  }

  // Those of the named columns that a cheap table has.
  Table Columns(absl::string_view table_name, std::initializer_list<const char*> names) const {
    Options options;
    if (bins_) options.Set("bins", absl::StrCat(*bins_));
    const Table all = Query(engine_, table_name, options);
    Table table;
    for (const char* name : names) {
      const Column* column = all.Find(name);
      if (column != nullptr) table.AddColumn(wants_rows_ ? *column : Column(name, column->type()));
    }
    return table;
  }

  std::vector<uint64_t> NeighborDegrees() const {
    if (!wants_rows_) return {};
    return NeighborDegreeSums(engine_, max_degree());
  }

 private:
  const Engine& engine_;
  std::optional<uint32_t> bins_;
  bool wants_rows_;
  std::vector<DegreeRow> rows_;
};

Table MechanismsOf(const Engine& engine, const Options& options) {
  const auto* growth = dynamic_cast<const AppendGrowth*>(&engine);
  if (growth == nullptr) {
    Fail(Fault::kInvalidArgument,
         "only a growth by the plain Holme-Kim rule has a mechanisms table");
  }
  RequireRepeatableDraws(*growth);
  const Pass pass(engine, options);
  std::vector<MechanismCounts> by_degree;
  if (pass.wants_rows()) by_degree = MechanismsByDegree(*growth, pass.max_degree());

  Table table =
      pass.Columns("spectrum", {"t", "k", "k_min", "k_max", "nodes", "triangles", "clustering"});
  for (size_t mechanism = 0; mechanism < kMechanismNames.size(); ++mechanism) {
    Column column(std::string(kMechanismNames[mechanism]), kInt64);
    for (const std::span<const DegreeRow> bin : pass.Bins()) {
      uint64_t triangles = 0;
      for (const DegreeRow& row : bin) triangles += by_degree[row.degree][mechanism];
      column.Append(triangles);
    }
    table.AddColumn(std::move(column));
  }
  return table;
}

Table KnnOf(const Engine& engine, const Options& options) {
  const Pass pass(engine, options);
  const std::vector<uint64_t> sums = pass.NeighborDegrees();
  Table knn = {{"knn", kFloat64}};
  for (const std::span<const DegreeRow> bin : pass.Bins())
    knn.AddRow({IfFinite(MeanKnn(bin, sums))});
  return SideBySide(pass.Columns("spectrum", {"t", "k", "k_min", "k_max", "nodes"}), knn);
}

Table AssortativityOf(const Engine& engine, const Options& options) {
  const Pass pass(engine, options);
  Table table = {
      {"assortativity", kFloat64}, {"neighbor_degree", kFloat64}, {"mean_knn", kFloat64}};
  if (pass.wants_rows()) {
    const std::vector<uint64_t> sums = pass.NeighborDegrees();
    const Mixing mixing = MixingOf(pass.rows(), sums);
    table.AddRow({IfFinite(mixing.assortativity), IfFinite(mixing.neighbor_degree),
                  IfFinite(MeanKnn(pass.rows(), sums))});
  }
  return SideBySide(pass.Columns("summary", {"t"}), table);
}

constexpr auto kQueries = std::to_array<QueryInfo>({
    {"mechanisms", "whole", MechanismsOf, "a growth's triangles by degree and by how they arose"},
    {"knn", "whole", KnnOf, "the mean degree of neighbours, by degree or by bin"},
    {"assortativity", "whole", AssortativityOf, "the correlation of degrees across edges"},
});

}  // namespace

std::span<const QueryInfo> StudyQueries() { return kQueries; }

}  // namespace triadic
