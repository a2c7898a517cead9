#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <tuple>

#include "base/stopwatch.h"
#include "engine/engine.h"
#include "platform/claim.h"

namespace triadic {

// A snapshot file that one run resumes from and keeps saving to, and the clock for doing so.
class Checkpoint {
 public:
  // Gives the seconds since the run began.
  using Timer = std::function<double()>;

  // Locks the file, and refuses it if it could not be written.
  Checkpoint(
      std::string path, const Options& options, const FileSystem& system = FileSystem::Real(),
      Timer timer = [since = Stopwatch()] { return since.seconds(); });

  // The saved engine if the file exists, or else a new one. Options that are not given keep their
  // saved values, and given ones must not contradict them. An initial network is known by its
  // content.
  std::unique_ptr<Engine> ResumeGrowth(const Options& options);
  std::unique_ptr<Engine> ResumeStream(const Options& options);

  // Saves if that is due. Returns true, having saved, if the time limit leaves no time to go on.
  bool Tick(const Engine& engine);

  void Save(const Engine& engine);

 private:
  struct Initial;
  // How long it took to save so many bytes.
  struct Timing {
    double seconds;
    double bytes;
  };

  // The time, the counters, and the steps of looking ahead.
  using Progress = std::tuple<Time, std::vector<uint64_t>, uint64_t>;

  static Progress ProgressOf(const Engine& engine);
  template <class Kind>
  std::unique_ptr<Engine> LoadAs(Options options) const;
  void RefuseOtherRule(const Engine& saved, const Parameters& wanted) const;
  // Returns whether it is sure that the options give the network which the growth started from.
  bool CheckInitial(const Engine& saved, const Options& options, const Initial& initial) const;
  std::unique_ptr<Engine> Watch(std::unique_ptr<Engine> engine);

  Timing TimeTrialSave(const Engine& engine);
  bool IsOutOfTime(const Engine& engine);

  Timer timer_;
  double saved_at_ = 0;
  std::string path_;
  const FileSystem& system_;
  double interval_;
  std::optional<double> time_limit_;
  Claim lock_;
  Progress resumed_at_;
  std::optional<Timing> latest_save_;
};

}  // namespace triadic
