#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <iostream>

#include "job.h"
#include "summary.h"

namespace triadic::cli {
namespace {

// Waits for a pipe or a terminal no longer than a step, so that signals and the clock are heeded.
int32_t ReadBriefly(void* descriptor, void* bytes, uint64_t capacity, uint64_t* size) {
  pollfd waiting = {*static_cast<int*>(descriptor), POLLIN, 0};
  if (poll(&waiting, 1, static_cast<int>(1000 * Job::kStepSeconds)) <= 0) return EAGAIN;
  const ssize_t got = read(waiting.fd, bytes, capacity);
  if (got < 0) return errno == EINTR ? EAGAIN : errno;
  *size = got;
  return 0;
}

void Describe(triadic_input* input) {
  const Table description(triadic_input_describe, input);
  for (uint64_t row = 0; row < description.rows(); ++row) {
    if (description.Show("topic", row) == "warning") continue;  // The engine has given it.
    std::cerr << description.Show("topic", row) << ": " << description.Show("text", row) << '\n';
  }
}

bool WasMisread(triadic_input* input) {
  const Table description(triadic_input_describe, input);
  return description.rows() > 0 && description.Show("topic", description.rows() - 1) == "misread";
}

}  // namespace

ExitStatus Stream(const Request& request) {
  const std::string& path = request.inputs.front();
  const bool is_live = path == "-" || std::filesystem::is_other(path);
  int descriptor =
      is_live && path != "-" ? open(path.c_str(), O_RDONLY | O_NONBLOCK) : STDIN_FILENO;
  if (descriptor < 0) {
    throw Failure(TRIADIC_IO_ERROR, "cannot open " + path + ": " + std::strerror(errno));
  }
  Settings settings = request.settings;
  if (!request.checkpoint.empty()) settings["resume"] = "yes";
  const auto options = MakeOptions(settings);
  const auto input =
      is_live ? Make<triadic_input>(triadic_input_from_callback, ReadBriefly, &descriptor,
                                    options.get())
              : Make<triadic_input>(triadic_input_from_path, path.c_str(), options.get());

  Job job(request, {triadic_stream_new, triadic_checkpoint_stream, is_live,
                    [&] { return WasMisread(input.get()); }});
  const ExitStatus status = job.Run([&] {
    Job::Progress progress;
    int32_t finished = 0;
    Check(triadic_read_for(job.engine(), input.get(), Job::kStepSeconds, &finished));
    Check(triadic_input_progress(input.get(), &progress.done, &progress.total));
    progress.finished = finished != 0;
    // A pipe's reports go out before its doubts are settled, so the doubts go first.
    uint64_t reports = 0;
    if (is_live) Check(triadic_report_count(job.engine(), &reports));
    if (reports > 0) WarnOfInput(input.get());
    return progress;
  });
  if (status == kDone && !request.quiet) Describe(input.get());
  return status;
}

}  // namespace triadic::cli
