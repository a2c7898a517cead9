#include "studies.h"

#include <iostream>
#include <utility>

#include "output.h"
#include "progress.h"
#include "signals.h"
#include "summary.h"

namespace triadic::cli {

template <>
void Release(triadic_study* handle) {
  triadic_study_free(handle);
}

namespace {

Handle<triadic_study> MakeStudy(const Request& request, const char* name, const char* table) {
  return Make<triadic_study>(triadic_study_new, name, table, MakeOptions(request.settings).get());
}

void AddInputs(const Request& request, triadic_study* study) {
  for (const std::string& path : request.inputs) Check(triadic_study_add_file(study, path.c_str()));
}

// Returns false if a signal stopped it.
bool RunToTheEnd(const Request& request, triadic_study* study) {
  constexpr double kStepSeconds = 0.25;
  uint64_t done = 0;
  uint64_t total = 0;
  Check(triadic_study_run(study, 0, &done, &total));
  WarnOfInput(study);
  ProgressDisplay bar(request.quiet, done, total);
  for (; done < total; bar.Update(done)) {
    if (StopRequested()) triadic_study_cancel(study);
    const triadic_status status = triadic_study_run(study, kStepSeconds, &done, &total);
    if (status == TRIADIC_CANCELLED) return false;
    Check(status);
  }
  return true;
}

void Write(const Table& table, triadic_writer* writer) {
  Check(triadic_writer_append(writer, table.get()));
  Check(triadic_writer_finish(writer));
}

// A row of a table of fits, for people.
void ShowFit(const Table& fits, uint64_t row) {
  const char* separator = "";
  for (const char* name : {"input", "m", "p", "t"}) {
    if (!fits.Has(name)) continue;
    const std::string value = fits.Show(name, row);
    if (!value.empty()) std::cerr << std::exchange(separator, ", ") << name << ' ' << value;
  }
  if (*separator != '\0') std::cerr << ": ";
  separator = "";
  if (!fits.Show("alpha", row).empty()) {
    std::cerr << "C = " << fits.Show("amplitude", row) << " k^-(" << fits.Show("alpha", row)
              << ") + " << fits.Show("offset", row);
    separator = "; ";
  }
  const std::string k_star = fits.Show("k_star", row);
  std::cerr << separator << (k_star.empty() ? fits.Show("note", row) : "k* = " + k_star) << '\n';
}

}  // namespace

ExitStatus Sweep(const Request& request) {
  const auto sweep = MakeStudy(request, "sweep", request.table.c_str());
  Handle<triadic_writer> standard_output;
  uint8_t keeps = 0;
  if (!request.has_output_file()) {
    standard_output = OpenWriter(request);
  } else {
    Check(triadic_sweep_to_path(sweep.get(), request.output.c_str(), &keeps));
  }
  AddInputs(request, sweep.get());

  const StopSignals signals(nullptr);
  const auto pending = [&] { return Table(triadic_sweep_pending, sweep.get()); };
  if (const Table runs = pending(); runs.rows() > 0 && !request.quiet) {
    std::cerr << "seed " << runs.Show("seed") << ", " << runs.rows() << " runs to grow\n";
  }
  bool finished = false;
  try {
    finished = RunToTheEnd(request, sweep.get());
  } catch (const Failure& failure) {
    if (standard_output && failure.status == TRIADIC_OUT_OF_MEMORY) {
      const Table runs(triadic_study_result, sweep.get());
      if (runs.rows() > 0) Write(runs, standard_output.get());
    }
    throw;
  }
  if (standard_output) Write(Table(triadic_study_result, sweep.get()), standard_output.get());
  if (finished) return kDone;
  if (keeps == 0) CheckForStop();
  std::cerr << "stopped with " << pending().rows()
            << " runs to grow; the same command goes on from those in " << request.output
            << ".partial\n";
  return kStoppedEarly;
}

ExitStatus Analyze(const Request& request, const char* name, const char* table) {
  constexpr uint64_t kMostFitsShown = 12;
  const auto study = MakeStudy(request, name, table);
  const auto writer = OpenWriter(request);
  AddInputs(request, study.get());
  RunToTheEnd(request, study.get());
  const Table result(triadic_study_result, study.get());
  Write(result, writer.get());
  if (!request.quiet && request.table == "fits" && result.rows() <= kMostFitsShown) {
    for (uint64_t row = 0; row < result.rows(); ++row) ShowFit(result, row);
  }
  return kDone;
}

}  // namespace triadic::cli
