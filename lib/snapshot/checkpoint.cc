#include "snapshot/checkpoint.h"

#include <algorithm>
#include <exception>

#include "absl/cleanup/cleanup.h"
#include "engine/general_growth.h"
#include "engine/stream.h"
#include "platform/output_file.h"
#include "platform/same_file.h"
#include "snapshot/opening.h"
#include "snapshot/snapshot.h"

namespace triadic {
namespace {

namespace fs = std::filesystem;

double RoughBytes(const Engine& engine) { return static_cast<double>(engine.RoughSnapshotBytes()); }

// Takes the start of a snapshot, and then ends the save by throwing.
class TrialSink final : public Sink {
 public:
  struct Full : std::exception {};

  explicit TrialSink(File& file) : file_(file) {}

  double bytes() const { return static_cast<double>(bytes_); }

  void Write(absl::string_view bytes) override {
    if (bytes_ + bytes.size() > kMostBytes) throw Full();
    file_.Write(bytes);
    bytes_ += bytes.size();
  }

 private:
  static constexpr uint64_t kMostBytes = 16 << 20;

  File& file_;
  uint64_t bytes_ = 0;
};

}  // namespace

Checkpoint::Checkpoint(std::string path, const Options& options, const FileSystem& system,
                       Timer timer)
    : timer_(std::move(timer)),
      path_(std::move(path)),
      system_(system),
      interval_(options.Seconds("checkpoint_every")),
      time_limit_(options.Has("time_limit") ? std::optional(options.Seconds("time_limit"))
                                            : std::nullopt),
      lock_(path_, ".triadic-lock", system) {
  if (fs::exists(path_) && !fs::is_regular_file(path_)) {
    Fail(Fault::kIo, "the checkpoint ", path_, " is not a regular file");
  }
  OpenOutput(path_, system_);
}

template <class Kind>
std::unique_ptr<Engine> Checkpoint::LoadAs(Options options) const {
  options.Unset("outline");
  std::unique_ptr<Engine> engine = LoadFile(path_, options, system_);
  if (dynamic_cast<Kind*>(engine.get()) == nullptr) {
    Fail(Fault::kIncompatible, "the checkpoint ", path_, " holds another kind of engine");
  }
  return engine;
}

void Checkpoint::RefuseOtherRule(const Engine& saved, const Parameters& wanted) const {
  const Parameters rule = saved.rule_parameters();
  for (const auto& [name, value] : wanted) {
    const auto kept = std::ranges::find(rule, name, &Parameters::value_type::first);
    if (kept != rule.end() && kept->second == value) continue;
    Fail(Fault::kIncompatible, "the checkpoint ", path_, " has ",
         kept == rule.end() ? absl::StrCat("no ", name) : absl::StrCat(name, " = ", kept->second),
         ", but ", name, " = ", value, " was asked for");
  }
}

// What the option initial gives now.
struct Checkpoint::Initial {
  explicit Initial(const Options& options) {
    if (!options.Has("initial")) return;
    const std::string name(options.Text("initial"));
    if (std::error_code unknown; !fs::exists(InputPath(name), unknown)) return;
    try {
      const std::unique_ptr<Engine> network = OpenNetwork(name, options);
      digest = NetworkDigest(*network);
      warnings = network->input_warnings();
    } catch (const Error&) {
      failure = std::current_exception();  // It matters only if there is a digest to compare.
    }
  }

  std::optional<uint64_t> digest;
  std::vector<std::string> warnings;
  std::exception_ptr failure;
};

bool Checkpoint::CheckInitial(const Engine& saved, const Options& options,
                              const Initial& initial) const {
  const auto* growth = dynamic_cast<const GeneralGrowth*>(&saved);
  if (growth == nullptr || growth->initial_mark().network == 0) return false;
  if (initial.failure) std::rethrow_exception(initial.failure);
  const InitialMark& mark = growth->initial_mark();
  if (initial.digest == mark.network) return true;
  if (initial.digest) {
    Fail(Fault::kIncompatible, "the checkpoint ", path_, " started from another network than ",
         options.Text("initial"),
         " now gives: the file has changed, or is read with other options");
  }
  const uint64_t reading = ReadingDigest(options);
  if (reading == mark.reading || (!options.Has("initial") && reading == ReadingDigest({}))) {
    return false;
  }
  Fail(Fault::kIncompatible, "the checkpoint ", path_,
       " read its initial network with other options");
}

Checkpoint::Progress Checkpoint::ProgressOf(const Engine& engine) {
  return {engine.now(), engine.counters(), engine.storage().steps_ahead};
}

std::unique_ptr<Engine> Checkpoint::Watch(std::unique_ptr<Engine> engine) {
  resumed_at_ = ProgressOf(*engine);
  return engine;
}

std::unique_ptr<Engine> Checkpoint::ResumeGrowth(const Options& options) {
  if (options.Has("initial")) RefuseToOverwrite(path_, std::string(options.Text("initial")));
  if (!fs::exists(path_)) return Watch(MakeGrowth(options));

  Initial initial(options);  // First, so that the two networks are not in memory together.
  std::unique_ptr<Engine> engine = LoadAs<Growth>(options);
  Options wanted = options;
  if (CheckInitial(*engine, options, initial)) {
    wanted.Unset("initial");  // It may have moved.
    engine->set_input_warnings(std::move(initial.warnings));
  } else if (initial.digest) {
    engine->set_input_warnings({absl::StrCat(
        "the checkpoint ", path_, " has no digest of its initial network, so it goes on with its ",
        "own copy, even if ", options.Text("initial"), " has changed")});
  }
  wanted = wanted.Over(engine->rule_parameters());
  // The model comes first, since another model would refuse the saved parameters as not its own.
  RefuseOtherRule(*engine, GrowthRule::ImpliedByModel(wanted));
  RefuseOtherRule(*engine, GrowthRule(wanted).parameters());
  engine->Retrack(wanted);
  return Watch(std::move(engine));
}

std::unique_ptr<Engine> Checkpoint::ResumeStream(const Options& options) {
  if (!fs::exists(path_)) return Watch(MakeStream(options));
  std::unique_ptr<Engine> engine = LoadAs<Stream>(options);
  RefuseOtherRule(*engine, MakeStream(options.Over(engine->rule_parameters()))->rule_parameters());
  engine->Retrack(options);
  return Watch(std::move(engine));
}

// The trial writes to the lock file, which is on the checkpoint's disk and has no content to lose.
Checkpoint::Timing Checkpoint::TimeTrialSave(const Engine& engine) {
  const double start = timer_();
  const absl::Cleanup empty = [&] { system_.Truncate(lock_.file().descriptor()); };
  TrialSink sink(lock_.file());
  double bytes = RoughBytes(engine);
  try {
    triadic::Save(engine, sink);
  } catch (const TrialSink::Full&) {
    bytes = sink.bytes();
  }
  lock_.file().Sync();
  return {timer_() - start, bytes};
}

bool Checkpoint::IsOutOfTime(const Engine& engine) {
  constexpr double kSecondsToStop = 0.3;  // For one more step, and to exit.
  if (!time_limit_) return false;
  const double deadline = *time_limit_ - kSecondsToStop;
  if (timer_() >= deadline) return true;
  if (!latest_save_) latest_save_ = TimeTrialSave(engine);
  const double growth = std::max(1.0, RoughBytes(engine) / std::max(1.0, latest_save_->bytes));
  return timer_() + 2 * growth * latest_save_->seconds >= deadline;
}

bool Checkpoint::Tick(const Engine& engine) {
  // A run must make progress before it stops, or resuming it again and again would never finish.
  const bool moved = resumed_at_ != ProgressOf(engine);
  const bool may_stop = moved || engine.is_waiting();
  const auto must_stop = [&] { return may_stop && IsOutOfTime(engine); };
  if (timer_() - saved_at_ < interval_ && !must_stop()) return false;
  Save(engine);
  // An estimate from a small save is too high, and this one may show that there is time to go on.
  return must_stop();
}

void Checkpoint::Save(const Engine& engine) {
  const double start = timer_();
  triadic::Save(engine, *OpenOutput(path_, system_));
  saved_at_ = timer_();
  latest_save_ = {saved_at_ - start, RoughBytes(engine)};
}

}  // namespace triadic
