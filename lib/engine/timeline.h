#pragma once

#include <optional>
#include <span>
#include <vector>

#include "platform/memory_budget.h"
#include "spectrum/report.h"

namespace triadic {

// The reports that an engine holds, in order of time, counted against its memory.
class Timeline {
 public:
  // The list of reports may be half empty.
  static constexpr uint64_t kLeastReportBytes = 2 * sizeof(Report);

  explicit Timeline(MemoryBudget& budget) : budget_(budget) {}

  std::span<const Report> reports() const { return reports_; }
  uint64_t bytes() const { return bytes_; }

  // The time of the latest report, which dropping does not forget.
  std::optional<Time> last() const { return last_; }
  void set_last(std::optional<Time> last) { last_ = last; }

  void Add(Report report) { AddAll({&report, 1}); }
  // Moves them in, all or none.
  void AddAll(std::span<Report> reports);
  void Drop();
  // Moves in all that the other holds. This one must be new.
  void TakeOver(Timeline& other) noexcept;

 private:
  MemoryBudget& budget_;
  std::vector<Report> reports_;
  uint64_t bytes_ = 0;
  std::optional<Time> last_;
};

}  // namespace triadic
