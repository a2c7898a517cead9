#pragma once

#include <functional>
#include <optional>

#include "api.h"
#include "output.h"
#include "progress.h"
#include "request.h"
#include "signals.h"

namespace triadic::cli {

// Drives one engine in short steps, between which come signals, checkpoints, reports and progress.
class Job {
 public:
  static constexpr double kStepSeconds = 0.1;

  struct Kind {
    decltype(&triadic_growth_new) make = nullptr;
    decltype(&triadic_checkpoint_growth) resume = nullptr;
    bool is_live = false;  // Its input cannot be read again, so a failure keeps the reports so far.
    std::function<bool()> was_misread = nullptr;  // If so, those are not worth keeping.
  };

  struct Progress {
    uint64_t done = 0;
    uint64_t total = 0;  // 0 if it is not known.
    bool finished = false;
  };

  // Refuses all that it can before any work is done.
  Job(const Request& request, const Kind& kind);

  triadic_engine* engine() const { return engine_.get(); }
  const triadic_options* options() const { return options_.get(); }

  ExitStatus Run(const std::function<Progress()>& step);

 private:
  Progress Step(const std::function<Progress()>& step);
  // Returns false if it must stop early.
  bool Advance(const std::function<Progress()>& step);

  const Request& request_;
  bool is_live_;
  bool is_resumed_ = false;
  std::function<bool()> was_misread_;
  Handle<triadic_options> options_;
  Output output_;  // Opened first, so that a name such as /dev/fd/3 cannot be one of our own files.
  Handle<triadic_checkpoint> checkpoint_;
  Handle<triadic_engine> engine_;
};

}  // namespace triadic::cli
