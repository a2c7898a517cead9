#include "study/plan.h"

#include <algorithm>
#include <numeric>

#include "base/format.h"
#include "base/random.h"
#include "engine/initial_mark.h"
#include "query/queries.h"
#include "snapshot/opening.h"

namespace triadic {
namespace {

// There is a limit because a sweep holds its rows in memory.
constexpr uint64_t kMostJobs = 10'000'000;
// What a combination takes for its options, its parameters, its entry in a map and its labels.
constexpr uint64_t kCombinationBytes = 1800;
// Up to this many combinations are made first, and their memory is checked with that of a run.
constexpr uint64_t kFewCombinations = 500;

constexpr const char* kDigestColumn = "initial_digest";

// Ignores the columns of parameters, since a sweep has only those that its own models take.
bool HaveSameNames(const Table& one, const Table& other) {
  const auto names = [](const Table& table) {
    std::vector<std::string> kept;
    for (const Column& column : table.columns()) {
      const std::string& name = column.name();
      if (name != kDigestColumn && std::ranges::count(ParameterNames(), name) == 0)
        kept.push_back(name);
    }
    return kept;
  };
  return names(one) == names(other);
}

[[noreturn]] void Refuse(const NamedTable& input, absl::string_view why) {
  Fail(Fault::kIncompatible, input.name, " is not of this sweep: ", why);
}

size_t LongestText(const Column& column) {
  const auto* texts = std::get_if<Texts>(&column.values());
  size_t longest = 0;
  for (size_t row = 0; texts != nullptr && row < texts->size(); ++row) {
    longest = std::max(longest, (*texts)[row].size());
  }
  return longest;
}

// Empty columns like the table's. Growing them instead would need their memory three times over.
std::vector<Column> ColumnsWithRoom(const Table& pattern, uint64_t rows) {
  std::vector<Column> columns;
  for (const Column& column : pattern.columns()) {
    std::visit(
        [&]<class Values>(const Values& like) {
          Values values;
          if constexpr (std::is_same_v<Values, Texts>) {
            values.offsets.reserve(rows + 1);
            values.bytes.reserve(rows * (like.bytes.size() / std::max<size_t>(1, like.size()) + 1));
          } else {
            values.reserve(rows);
          }
          columns.emplace_back(column.name(), std::move(values));
        },
        column.values());
  }
  return columns;
}

}  // namespace

Plan::Plan(absl::string_view table_name, const Options& options,
           std::shared_ptr<const Engine> initial)
    : table_name_(table_name),
      initial_(std::move(initial)),
      seed_(options.Has("seed") ? options.Count("seed") : DrawSeed()) {
  if (options.Has("run")) options.Refuse("run", "left out of a sweep, which takes first_run");
  if (options.Has("n")) sizes_ = ListedCounts(options, "n", 1, INT64_MAX);
  const std::vector<Options> combinations = Combinations(options);
  runs_ = options.Count("runs", 1, kMostJobs / combinations.size());
  first_run_ = options.Count("first_run", 0, UINT64_MAX - runs_);
  bytes_ = combinations.size() * kCombinationBytes + std::span(sizes_).size_bytes();
  if (combinations.size() > kFewCombinations) {
    MemoryBudget budget;
    budget.set_limit(Resources(options).memory_limit);
    budget.Require(bytes_, absl::StrCat("a sweep of ", combinations.size(), " combinations"));
  }
  if (options.Has("initial")) {
    initial_name_ = std::string(options.Text("initial"));
    if (initial_ == nullptr) initial_ = OpenNetwork(initial_name_, options);
    // The prefix keeps spreadsheets from taking it for a number.
    initial_digest_ = ShortFormat("xxh3:%016x", NetworkDigest(*initial_));
    bytes_ += initial_->budget().used();
  }
  // Each combination is started once below, while the plan holds its own memory.
  Resources resources(options);
  resources.memory_limit -= std::min(resources.memory_limit, bytes_);

  // Among several models, each takes the parameters that it has.
  const bool trims = options.List("model").size() > 1;
  for (const Options& listed : combinations) {
    Options combination = trims ? GrowthRule::Trimmed(listed) : listed;
    const GrowthRule rule(combination);
    ModelParameters parameters;
    for (const auto& [name, text] : rule.parameters()) parameters.Set(name, text);
    if (!combination_numbers_.contains(parameters)) {
      AddCombination(std::move(combination), std::move(parameters), resources);
    } else if (!trims) {
      Fail(Fault::kInvalidArgument, "the parameters list ", parameters.Describe(), " twice");
    }
  }
  if (initial_ == nullptr) {
    StartOnTrial(largest_combination_, resources)->RequireRoom(sizes_.back(), "a run to");
  }
  TabulateLabels();
}

// Without an initial network it starts small, so the limit is left to a refusal that names its
// size.
std::unique_ptr<Growth> Plan::StartOnTrial(uint64_t combination, const Resources& resources) const {
  std::unique_ptr<Growth> growth = Start(combination, initial_ ? resources : Resources(Options()));
  growth->Configure({{"memory_limit", absl::StrCat(resources.memory_limit)}});
  return growth;
}

void Plan::AddCombination(Options combination, ModelParameters parameters,
                          const Resources& resources) {
  combination_numbers_.emplace(std::move(parameters), combinations_.size());
  combinations_.push_back(std::move(combination));
  const std::unique_ptr<Growth> growth = StartOnTrial(combinations_.size() - 1, resources);
  steps_per_size_.push_back(growth->TimeAt(1));
  if (sizes_.empty() && growth->end() == 0) Fail(Fault::kInvalidArgument, "n must be given");
  if (sizes_.empty()) sizes_ = {growth->end()};
  // A store that would leave no room for the rows is not the one to count on.
  constexpr uint64_t kRoughRowBytes = 512;
  const uint64_t rows = runs_ * sizes_.size() * combinations_.size() * kRoughRowBytes;
  const uint64_t limit = resources.memory_limit;
  growth->Configure({{"memory_limit", absl::StrCat(rows < limit ? limit - rows : limit)}});
  for (const uint64_t size : {sizes_.front(), sizes_.back()}) {
    const uint64_t bytes = growth->EstimateBytes(size);
    if (bytes > job_bytes_) largest_combination_ = combinations_.size() - 1;
    job_bytes_ = std::max(job_bytes_, bytes);
  }
  Table pattern = Query(*growth, table_name_, {{"count", "0"}, {"node", "0"}});
  if (pattern.Find("t") == nullptr) {
    Fail(Fault::kInvalidArgument, "table must be one with a t column, not '", table_name_, "'");
  }
  if (combinations_.size() > 1 && !HaveSameNames(pattern, pattern_)) {
    Fail(Fault::kInvalidArgument, "the models differ in the columns of table ", table_name_);
  }
  pattern_ = std::move(pattern);
}

void Plan::TabulateLabels() {
  std::vector<ModelParameters> rows(combinations_.size());
  for (const auto& [parameters, number] : combination_numbers_) rows[number] = parameters;
  labels_ = parameters_ = ParameterTable(rows);
  if (parameters_.Find("initial") != nullptr) {
    Column digests(kDigestColumn, ColumnType::kText);
    for (const ModelParameters& row : rows) {
      digests.Append(IsNull(row["initial"]) ? Cell(std::nullopt) : initial_digest_);
    }
    labels_.AddColumn(std::move(digests));
  }
  table_row_bytes_ = 2 * sizeof(uint64_t);  // The seed and the run.
  for (const Table* table : {&labels_, &pattern_}) {
    // A value or an offset, and the mark of a null.
    for (const Column& column : table->columns()) table_row_bytes_ += 9 + LongestText(column);
  }
}

uint64_t Plan::PackedRowBytes() const {
  return pattern_.columns().size() * PackedRows::kMostCellBytes;
}

std::string Plan::Describe(uint64_t job) const {
  const auto combination = std::ranges::find_if(combination_numbers_, [&](const auto& entry) {
    return entry.second == job % combinations_.size();
  });
  return absl::StrCat("run ", RunOf(job), " (", combination->first.Describe(), ")");
}

std::unique_ptr<Growth> Plan::Start(uint64_t job, const Resources& resources) const {
  Options options = combinations_[job % combinations_.size()];
  options.Set("seed", absl::StrCat(seed_));
  options.Set("run", absl::StrCat(RunOf(job)));
  resources.WriteTo(options);
  return MakeGrowth(options, options.Has("initial") ? initial_.get() : nullptr);
}

Table Plan::Measure(const Growth& growth) const {
  RowCopier rows(pattern_);
  rows.Add(Query(growth, table_name_, {}));
  return std::move(rows).Finish();
}

template <class Count>
Table Plan::RepeatLabels(const Table& labels, std::span<const uint64_t> jobs,
                         const Count& count) const {
  const uint64_t rows =
      std::transform_reduce(jobs.begin(), jobs.end(), uint64_t{0}, std::plus(), count);
  Table table;
  for (Column& column : ColumnsWithRoom(labels, rows)) {
    const Column& source = labels.Get(column.name());
    for (const uint64_t job : jobs) {
      const Value value = ValueAt(&source, job % combinations_.size());
      for (uint64_t left = count(job); left > 0; --left) AppendValue(column, value);
    }
    table.AddColumn(std::move(column));
  }
  std::vector<uint64_t> runs;
  runs.reserve(rows);
  for (const uint64_t job : jobs) runs.insert(runs.end(), count(job), RunOf(job));
  table.AddColumn({"seed", std::vector<uint64_t>(rows, seed_)});
  table.AddColumn({"run", std::move(runs)});
  return table;
}

Table Plan::Labels(std::span<const uint64_t> jobs) const {
  return RepeatLabels(parameters_, jobs, [](uint64_t /*job*/) { return uint64_t{1}; });
}

Table Plan::Rows(const FinishedJobs& finished, std::span<const uint64_t> jobs) const {
  Table table =
      RepeatLabels(labels_, jobs, [&](uint64_t job) { return finished.at(job).row_count(); });
  std::vector<Column> columns = ColumnsWithRoom(pattern_, table.row_count());
  for (const uint64_t job : jobs) finished.at(job).CopyTo(columns);
  for (Column& column : columns) table.AddColumn(std::move(column));
  return table;
}

// The initial network of a row is recognised by its digest, or by its name if the row has none.
std::optional<uint64_t> Plan::CombinationOf(const NamedTable& input, const Group& group) const {
  ModelParameters parameters = group.parameters;
  for (const RunRows& run : group.runs) {
    const Value digest = ValueAt(input.table.Find(kDigestColumn), run.rows.front());
    if (IsNull(digest) || initial_ == nullptr) continue;
    if (digest != Value(initial_digest_)) {
      Refuse(input, absl::StrCat(
                        "its runs started from another network than ", initial_name_,
                        " now gives, as if the file had changed or were read with other options"));
    }
    parameters.Set("initial", initial_name_);
  }
  const auto found = combination_numbers_.find(parameters);
  return found == combination_numbers_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<uint64_t> Plan::JobOf(uint64_t combination, const Group& group,
                                    const RunRows& run) const {
  const auto* number = std::get_if<long double>(&run.run);
  if (number == nullptr || *number < first_run_ || *number >= first_run_ + runs_ ||
      *number != std::floor(*number)) {
    return std::nullopt;
  }
  const double t = NumberOf(group.t);
  const auto end_of = [&](uint64_t size) {
    return static_cast<double>(size * steps_per_size_[combination]);
  };
  if (std::isnan(t) || !std::ranges::binary_search(sizes_, t, {}, end_of)) return std::nullopt;
  return (static_cast<uint64_t>(*number) - first_run_) * combinations_.size() + combination;
}

FinishedJobs Plan::Recognize(const NamedTable& input, uint64_t seed) const {
  if (!HaveSameNames(input.table, Rows({}, {}))) Refuse(input, "its columns differ");
  FinishedJobs found;
  std::map<uint64_t, size_t> sizes_found;
  for (const Group& group : GroupRows(std::span(&input, 1))) {
    const std::optional<uint64_t> combination = CombinationOf(input, group);
    for (const RunRows& run : group.runs) {
      const bool fits = combination && run.seed == Value(static_cast<long double>(seed));
      const std::optional<uint64_t> job = fits ? JobOf(*combination, group, run) : std::nullopt;
      if (!job) Refuse(input, absl::StrCat("it has ", group.Describe(run)));
      if (++sizes_found[*job] > sizes_.size()) {
        Fail(Fault::kBadData, input.name, ": ", Describe(*job), " is given twice");
      }
      RowCopier rows(pattern_);
      rows.Add(input.table, run.rows);
      found[*job].Append(std::move(rows).Finish());
    }
  }
  for (auto& [job, rows] : found) {
    if (sizes_found[job] < sizes_.size()) Refuse(input, "its runs lack some of the sizes");
    rows.ShrinkToFit();
  }
  return found;
}

}  // namespace triadic
