#include "snapshot/engine_records.h"

#include "snapshot/append_growth_records.h"
#include "snapshot/general_growth_records.h"
#include "snapshot/growth_records.h"
#include "snapshot/report_records.h"
#include "snapshot/snapshot.h"
#include "snapshot/stream_records.h"

namespace triadic {
namespace {

void SaveEarlyHistory(History history, RecordSink& sink) {
  while (history.size() > kEpochsPerRecord) {
    const size_t count = std::min(kEpochsPerRecord, history.size() - kEpochsPerRecord);
    const ArenaRecord holder;
    Encode(history.first(count), *(*holder).mutable_early_history()->mutable_history());
    sink.Accept(*holder);
    history = history.subspan(count);
  }
}

}  // namespace

void SaveRecords(const Engine& engine, RecordSink& sink) {
  if (engine.is_outline()) Outline::Refuse();
  const ArenaRecord holder;
  snapshot::Record& record = *holder;
  record.mutable_header()->set_format_version(engine.network().stores_links() ? 1 : 2);
  Encode(engine.CurrentReport(), *record.mutable_header()->mutable_present());
  Encode(engine.parameters(), *record.mutable_header()->mutable_parameters());
  sink.Accept(record);

  if (const auto* growth = dynamic_cast<const Growth*>(&engine)) {
    SaveEarlyHistory(growth->history(), sink);
  }
  if (const auto* growth = dynamic_cast<const AppendGrowth*>(&engine)) {
    SaveRecords(*growth, sink);
  } else if (const auto* general = dynamic_cast<const GeneralGrowth*>(&engine)) {
    SaveRecords(*general, sink);
  } else {
    SaveRecords(dynamic_cast<const Stream&>(engine), sink);
  }

  for (const Report& report : engine.timeline().reports()) {
    engine.cancellation().Poll();
    Encode(report, *record.mutable_report());
    sink.Accept(record);
  }

  snapshot::Closing& closing = *record.mutable_closing();
  if (const std::optional<Time> last = engine.timeline().last()) {
    Encode(*last, *closing.mutable_last_report());
  }
  sink.Accept(record);
}

void EngineRestorer::Accept(const snapshot::Record& record) {
  Expect(!closed_ && record.has_header() == !parameters_, "its records are out of order");
  if (record.has_header()) return AcceptHeader(record.header());
  if (engine_ == nullptr) return AcceptState(record);
  if (record.has_report()) return AcceptReport(record.report());
  if (record.has_closing()) return AcceptClosing(record.closing());
  if (outline_) return outline_->Accept(record);
  kind_->Accept(record);
}

bool EngineRestorer::Wants(int field) const {
  return outline_ == nullptr || engine_ == nullptr || outline_->Wants(field);
}

void EngineRestorer::AcceptHeader(const snapshot::Header& header) {
  if (header.format_version() > kFormatVersion) {
    Fail(Fault::kIncompatible, "it has format version ", header.format_version(),
         " and this release reads up to ", kFormatVersion, "; use a newer triadic");
  }
  Expect(header.format_version() > 0, "it has no format version");
  parameters_ = Decode(header.parameters());
  resources_.WriteTo(*parameters_);
  format_version_ = header.format_version();
  if (is_outline_) outline_ = std::make_unique<OutlineRestorer>(header, resources_.memory_limit);
}

template <class Kind, class State>
void EngineRestorer::Begin(const State& state) {
  auto engine = Kind::Blank(parameters_.value_or(Options()));
  kind_ = std::make_unique<Kind>(*engine, state);
  engine_ = std::move(engine);
}

void EngineRestorer::AcceptState(const snapshot::Record& record) {
  if (record.has_early_history()) return (*early_).MergeFrom(record);
  const ArenaRecord holder;
  const auto with_early_history = [&]<class State>(State& whole,
                                                   const State& state) -> const State& {
    whole.mutable_history()->MergeFrom((*early_).early_history().history());
    whole.MergeFrom(state);
    return whole;
  };
  if (record.has_growth()) {
    Expect(!record.growth().has_lean() || format_version_ >= 2, "its format version is too low");
    return Begin<AppendGrowthRestorer>(
        with_early_history(*(*holder).mutable_growth(), record.growth()));
  }
  if (record.has_general_growth()) {
    return Begin<GeneralGrowthRestorer>(
        with_early_history(*(*holder).mutable_general_growth(), record.general_growth()));
  }
  Expect(record.has_stream() && !(*early_).has_early_history(), "it holds no known kind of engine");
  Begin<StreamRestorer>(record.stream());
}

void EngineRestorer::AcceptReport(const snapshot::Report& message) {
  Report report = Decode(message);
  Expect(report.counters.size() == engine_->counter_names().size() &&
             report.followed.size() == engine_->followed().size(),
         "a report does not fit its engine");
  Expect(report.t > engine_->timeline().last(), "its reports are out of order");
  engine_->timeline().Add(std::move(report));
}

void EngineRestorer::AcceptClosing(const snapshot::Closing& closing) {
  const std::optional<Time> last =
      closing.has_last_report() ? std::optional(Decode(closing.last_report())) : std::nullopt;
  Expect(last >= engine_->timeline().last(), "its reports are out of order");
  engine_->timeline().set_last(last);
  closed_ = true;
}

std::unique_ptr<Engine> EngineRestorer::Finish() {
  Expect(closed_, "it is cut short");
  if (outline_) {
    outline_->Finish();
    std::unique_ptr<Engine> outline =
        outline_->Make(parameters_.value_or(Options()), *engine_, *kind_);
    outline->timeline().TakeOver(engine_->timeline());
    kind_.reset();
    engine_ = std::move(outline);
  } else {
    kind_->Finish();
  }
  Expect(engine_->timeline().last() <= engine_->now(), "a report lies in its future");
  kind_.reset();
  return std::move(engine_);
}

}  // namespace triadic
