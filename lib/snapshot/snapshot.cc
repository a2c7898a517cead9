#include "snapshot/snapshot.h"

#include "platform/file.h"
#include "snapshot/engine_records.h"
#include "snapshot/frames.h"

namespace triadic {

void Save(const Engine& engine, Sink& sink) {
  // Whoever cancels and then saves means to stop the work, and to keep what it has done.
  const Cancellation::Deferral earlier_request(engine.cancellation());
  FrameWriter frames(sink);
  SaveRecords(engine, frames);
  frames.Flush();
  sink.Commit();
}

std::unique_ptr<Engine> Load(Source& source, const Options& options, absl::string_view name) {
  EngineRestorer restorer(Resources(options), options.Choice("outline", {"no", "yes"}) == 1);
  try {
    ReadFrames(source, restorer);
    return restorer.Finish();
  } catch (const Error& error) {
    if (error.fault() == Fault::kIo) throw;
    // The caller's own options have been checked, so a bad one came from the snapshot.
    const Fault fault = error.fault() == Fault::kInvalidArgument ? Fault::kBadData : error.fault();
    Fail(fault, "cannot load ", name, ": ", error.what());
  }
}

std::unique_ptr<Engine> LoadFile(const std::string& path, const Options& options,
                                 const FileSystem& system) {
  File file(path, path, system);
  return Load(file, options, path);
}

std::unique_ptr<Engine> Clone(const Engine& engine) {
  EngineRestorer restorer(engine.resources(), false);
  SaveRecords(engine, restorer);
  return restorer.Finish();
}

}  // namespace triadic
