#include "job.h"

#include <filesystem>
#include <iostream>

#include "summary.h"

namespace triadic::cli {
namespace {

Handle<triadic_checkpoint> OpenCheckpoint(const Request& request, const triadic_options* options) {
  if (request.checkpoint.empty()) return nullptr;
  return Make<triadic_checkpoint>(triadic_checkpoint_open, request.checkpoint.c_str(), options);
}

}  // namespace

Job::Job(const Request& request, const Kind& kind)
    : request_(request),
      is_live_(kind.is_live),
      was_misread_(kind.was_misread),
      options_(MakeOptions(request.settings)),
      output_(request),
      checkpoint_(OpenCheckpoint(request, options())) {
  if (checkpoint_ != nullptr) {
    std::error_code unknown;
    is_resumed_ = std::filesystem::exists(request.checkpoint, unknown);
    engine_ = Make<triadic_engine>(kind.resume, checkpoint_.get(), options());
  } else {
    engine_ = Make<triadic_engine>(kind.make, options());
  }
  output_.CheckTable(engine());
}

Job::Progress Job::Step(const std::function<Progress()>& step) {
  try {
    const Progress progress = step();
    if (checkpoint_ == nullptr) CheckForStop();
    return progress;
  } catch (const Failure&) {
    if (is_live_ && !was_misread_()) {
      output_.Salvage(engine());
      WarnOfInput(engine());
    }
    throw;
  }
}

bool Job::Advance(const std::function<Progress()>& step) {
  std::optional<ProgressDisplay> bar;
  for (;;) {
    const Progress progress = Step(step);
    if (progress.finished) return true;
    if (checkpoint_ == nullptr) {
      if (bar) bar->Clear();
      output_.Drain(engine());
    } else {
      int32_t out_of_time = 0;
      Check(triadic_checkpoint_tick(checkpoint_.get(), engine(), &out_of_time));
      if (out_of_time != 0) return false;
      if (StopRequested()) {
        Check(triadic_checkpoint_save(checkpoint_.get(), engine()));
        return false;
      }
    }
    if (!bar)
      bar.emplace(request_.quiet, progress.done, progress.total,
                  [&] { return Whereabouts(engine()); });
    bar->Update(progress.done);
  }
}

ExitStatus Job::Run(const std::function<Progress()>& step) {
  // With a checkpoint, cancelling could hit the save.
  std::optional<StopSignals> signals(std::in_place, checkpoint_ == nullptr ? engine() : nullptr);
  Introduce(request_, engine());
  if (is_resumed_ && !request_.quiet) {
    std::cerr << "resumed from " << request_.checkpoint << " at " << Whereabouts(engine()) << '\n';
  }
  bool finished = Advance(step);
  if (finished && checkpoint_ != nullptr)
    Check(triadic_checkpoint_save(checkpoint_.get(), engine()));
  // Unless reports are still to be kept, a signal can now end the process without a loss.
  if (!is_live_ || checkpoint_ != nullptr) signals.reset();
  if (checkpoint_ != nullptr) finished = finished && !StopRequested();
  if (finished) {
    output_.Finish(engine());
    Summarize(request_, engine());
    return kDone;
  }
  std::cerr << "stopped at " << Whereabouts(engine()) << "; run the same command to go on from "
            << request_.checkpoint << '\n';
  return kStoppedEarly;
}

}  // namespace triadic::cli
