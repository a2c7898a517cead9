#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

namespace triadic::cli {

// Shows on standard error how far long work has got: on a terminal as a bar, and in a log as a line
// each minute.
class ProgressDisplay {
 public:
  // `total` is 0 if it is not known. `describe`, if given, says more of where the work stands.
  ProgressDisplay(bool quiet, uint64_t start, uint64_t total,
                  std::function<std::string()> describe = nullptr);
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay() { Clear(); }

  void Update(uint64_t done);
  void Clear();

 private:
  std::string Words(uint64_t done, double seconds) const;

  bool quiet_;
  bool is_terminal_;
  bool drawn_ = false;
  uint64_t start_;
  uint64_t total_;
  std::function<std::string()> describe_;
  int64_t minutes_logged_ = 0;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

}  // namespace triadic::cli
