#include "engine/timeline.h"

#include <iterator>
#include <utility>

namespace triadic {

void Timeline::AddAll(std::span<Report> reports) {
  if (reports.empty()) return;
  uint64_t bytes = 0;
  for (Report& report : reports) {
    report.rows.shrink_to_fit();
    bytes += kLeastReportBytes + std::span(report.rows).size_bytes() +
             std::span(report.counters).size_bytes() + std::span(report.followed).size_bytes();
  }
  budget_.RequireSmall(bytes, "keeping the reports");

  reports_.insert(reports_.end(), std::move_iterator(reports.begin()),
                  std::move_iterator(reports.end()));
  last_ = reports_.back().t;
  budget_.Charge(bytes);
  bytes_ += bytes;
}

void Timeline::TakeOver(Timeline& other) noexcept {
  reports_ = std::move(other.reports_);
  last_ = other.last_;
  budget_.Charge(bytes_ = other.bytes_);
  other.Drop();
}

void Timeline::Drop() {
  reports_ = std::vector<Report>();
  budget_.Refund(std::exchange(bytes_, 0));
}

}  // namespace triadic
