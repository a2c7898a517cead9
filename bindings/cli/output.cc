#include "output.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "signals.h"

namespace triadic::cli {
namespace {

int32_t WriteToStandardOutput(void* /*context*/, const void* bytes, uint64_t size) {
  for (uint64_t done = 0; done < size;) {
    const ssize_t written =
        write(STDOUT_FILENO, static_cast<const char*>(bytes) + done, size - done);
    if (written < 0) return errno;
    done += written;
  }
  return 0;
}

std::string KindOf(const std::string& table) {
  const Table tables(triadic_catalog, "tables");
  std::vector<std::string> names;
  for (uint64_t row = 0; row < tables.rows(); ++row) {
    if (names.emplace_back(tables.Show("name", row)) == table) return tables.Show("kind", row);
  }
  throw Failure(
      TRIADIC_INVALID_ARGUMENT,
      absl::StrCat("table must be one of ", absl::StrJoin(names, ", "), ", not '", table, "'"));
}

// Neither the table nor the checkpoint may replace an input, or the other.
void RefuseOverwriting(const Request& request) {
  std::vector<std::string> outputs = {request.has_output_file() ? request.output : "/dev/stdout"};
  if (!request.checkpoint.empty()) {
    Check(triadic_check_output(request.checkpoint.c_str(), outputs.front().c_str()));
    outputs.push_back(request.checkpoint);
  }
  std::vector<std::string> inputs = request.inputs;
  if (request.settings.contains("initial")) inputs.push_back(request.settings.at("initial"));
  for (const std::string& output : outputs) {
    for (const std::string& input : inputs)
      Check(triadic_check_output(output.c_str(), input.c_str()));
  }
}

uint64_t ReportCount(triadic_engine* engine) {
  uint64_t count = 0;
  Check(triadic_report_count(engine, &count));
  return count;
}

std::string ChosenTable(const Request& request) {
  if (!request.table.empty()) return request.table;
  return request.settings.contains("follow") ? "followed" : "spectrum";
}

}  // namespace

Handle<triadic_writer> OpenWriter(const Request& request) {
  const auto options = MakeOptions(request.settings);
  RefuseOverwriting(request);
  if (request.has_output_file()) {
    return Make<triadic_writer>(triadic_writer_to_path, request.output.c_str(), options.get());
  }
  if (const int flags = fcntl(STDOUT_FILENO, F_GETFL);
      flags < 0 || (flags & O_ACCMODE) == O_RDONLY) {
    throw Failure(TRIADIC_IO_ERROR, "cannot write: standard output is closed; name a file with -o");
  }
  return Make<triadic_writer>(triadic_writer_to_callback, WriteToStandardOutput, nullptr,
                              options.get());
}

Output::Output(const Request& request)
    : request_(request),
      options_(MakeOptions(request.settings)),
      table_(ChosenTable(request)),
      kind_(KindOf(table_)),
      writer_(OpenWriter(request)) {
  for (const char* option : {"at", "every", "per_decade"}) {
    if (kind_ == "timed" || !request.settings.contains(option)) continue;
    throw Failure(TRIADIC_INVALID_ARGUMENT,
                  absl::StrCat("the ", table_, " table takes no schedule; leave out ", option));
  }
}

Table Output::Page(triadic_engine* engine, uint64_t first, uint64_t count) {
  Check(triadic_options_set(options_.get(), "first", absl::StrCat(first).c_str()));
  Check(triadic_options_set(options_.get(), "count", absl::StrCat(count).c_str()));
  return Table(kind_ == "timed" ? triadic_timeline : triadic_query, engine, table_.c_str(),
               options_.get());
}

void Output::CheckTable(triadic_engine* engine) {
  resumed_reports_ = ReportCount(engine);
  try {
    Page(engine, 0, 0);
  } catch (const Failure& failure) {
    if (failure.status != TRIADIC_NOT_FOUND) throw;  // The node may yet arrive.
  }
}

void Output::WriteReports(triadic_engine* engine, uint64_t count) {
  constexpr uint64_t kPageReports = 64;
  for (uint64_t first = 0; first < count; first += kPageReports) {
    has_reports_ = true;
    const Table page = Page(engine, first, std::min(kPageReports, count - first));
    Check(triadic_writer_append(writer_.get(), page.get()));
  }
}

void Output::Drain(triadic_engine* engine) {
  WriteReports(engine, ReportCount(engine));
  Check(triadic_drop_reports(engine));
}

void Output::Salvage(triadic_engine* engine) {
  // Reports that came from a checkpoint are safe there, and may be fewer than the file has.
  if (resumed_reports_ > 0 && ReportCount(engine) == resumed_reports_) return;
  Drain(engine);
  if (has_reports_) Check(triadic_writer_finish(writer_.get()));
}

void Output::Finish(triadic_engine* engine) {
  // A recount may need far more memory than the growth did, and that must not cost the table.
  const triadic_status verified = request_.verify ? triadic_verify(engine) : TRIADIC_OK;
  const bool is_too_large = verified == TRIADIC_OUT_OF_MEMORY || verified == TRIADIC_OVERFLOW;
  const std::string why = is_too_large ? triadic_last_error() : "";
  if (!is_too_large) Check(verified);
  if (kind_ == "timed") {
    WriteReports(engine, ReportCount(engine) + 1);
  } else {
    constexpr uint64_t kPageRows = 1 << 13;
    for (uint64_t first = 0;; first += kPageRows) {
      CheckForStop();
      const Table page = Page(engine, first, kind_ == "paged" ? kPageRows : UINT64_MAX);
      Check(triadic_writer_append(writer_.get(), page.get()));
      if (kind_ != "paged" || page.rows() < kPageRows) break;
    }
  }
  Check(triadic_writer_finish(writer_.get()));
  if (is_too_large) throw Failure(verified, "the table is written, but not verified: " + why);
}

}  // namespace triadic::cli
