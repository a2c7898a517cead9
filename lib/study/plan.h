// What a sweep grows. Its jobs are numbered by run and then by combination of parameters, so the
// tables of successive shards, laid end to end, are the table of the whole.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/growth.h"
#include "study/groups.h"
#include "study/packed_rows.h"

namespace triadic {

// What each growth gave at all its sizes, by the number of its job.
using FinishedJobs = std::map<uint64_t, PackedRows>;

class Plan {
 public:
  // Checks every combination, and draws a seed if the options have none. `initial` is the network
  // that the option of that name gives, if it has been read already.
  Plan(absl::string_view table_name, const Options& options, std::shared_ptr<const Engine> initial);

  uint64_t job_count() const { return runs_ * combinations_.size(); }
  std::span<const uint64_t> sizes() const { return sizes_; }
  const Engine* initial() const { return initial_.get(); }

  // The memory of the plan itself, with its initial network.
  uint64_t bytes() const { return bytes_; }
  // The most memory that one job takes.
  uint64_t job_bytes() const { return job_bytes_; }
  // The most memory that a row takes while it is packed, and in the table that Rows gives.
  uint64_t PackedRowBytes() const;
  uint64_t TableRowBytes() const { return table_row_bytes_; }

  uint64_t seed() const { return seed_; }
  void set_seed(uint64_t seed) { seed_ = seed; }

  std::string Describe(uint64_t job) const;
  // The job's growth, at its start.
  std::unique_ptr<Growth> Start(uint64_t job, const Resources& resources) const;
  Table Measure(const Growth& growth) const;

  // Each job's model, parameters, seed and run.
  Table Labels(std::span<const uint64_t> jobs) const;
  // The jobs' measurements, with their labels on each row.
  Table Rows(const FinishedJobs& finished, std::span<const uint64_t> jobs) const;
  // The reverse of Rows. Throws Fault::kIncompatible for rows that this sweep would not write if it
  // had this seed.
  FinishedJobs Recognize(const NamedTable& input, uint64_t seed) const;

 private:
  uint64_t RunOf(uint64_t job) const { return first_run_ + job / combinations_.size(); }
  std::unique_ptr<Growth> StartOnTrial(uint64_t combination, const Resources& resources) const;
  void AddCombination(Options combination, ModelParameters parameters, const Resources& resources);
  void TabulateLabels();
  // The job's row of `labels`, with its seed and run, as often as `count` says.
  template <class Count>
  Table RepeatLabels(const Table& labels, std::span<const uint64_t> jobs, const Count& count) const;
  std::optional<uint64_t> CombinationOf(const NamedTable& input, const Group& group) const;
  std::optional<uint64_t> JobOf(uint64_t combination, const Group& group, const RunRows& run) const;

  std::string table_name_;
  Table pattern_;  // The columns that Measure gives.
  std::shared_ptr<const Engine> initial_;
  std::string initial_name_;
  std::string initial_digest_;
  std::vector<Options> combinations_;
  std::map<ModelParameters, uint64_t> combination_numbers_;
  std::vector<uint64_t> steps_per_size_;  // Of each combination.
  Table parameters_;                      // A row for each combination.
  Table labels_;                          // The same, with the digest of any initial network.
  std::vector<uint64_t> sizes_;
  uint64_t runs_ = 0;
  uint64_t first_run_ = 0;
  uint64_t seed_;
  uint64_t bytes_ = 0;
  uint64_t job_bytes_ = 0;
  uint64_t largest_combination_ = 0;  // The one that takes those.
  uint64_t table_row_bytes_ = 0;
};

}  // namespace triadic
