#include "snapshot/general_growth_records.h"

namespace triadic {

void SaveRecords(const GeneralGrowth& growth, RecordSink& sink) {
  const ModelState& model = growth.state();
  const ArenaRecord holder;
  snapshot::Record& record = *holder;
  snapshot::GeneralGrowthState& state = *record.mutable_general_growth();
  state.set_t(model.t);
  state.set_labelled_nodes(growth.labelled());
  state.set_initial_digest(growth.initial_mark().network);
  state.set_reading_digest(growth.initial_mark().reading);
  state.mutable_notes()->Add(model.variables.begin(), model.variables.end());
  Encode(growth.history(), *state.mutable_history());
  sink.Accept(record);
  SaveGraph(growth, model.store, sink);
}

std::unique_ptr<GeneralGrowth> GeneralGrowthRestorer::Blank(const Options& options) {
  return std::unique_ptr<GeneralGrowth>(new GeneralGrowth(options, GrowthRule(options)));
}

GeneralGrowthRestorer::GeneralGrowthRestorer(GeneralGrowth& blank,
                                             const snapshot::GeneralGrowthState& state)
    : GrowthRestorer(blank, state.history(), state.t()),
      growth_(blank),
      labelled_(state.labelled_nodes()),
      graph_(blank.state_.store, blank.budget_) {
  blank.model_ = blank.rule().model().make(blank.history());
  Expect(state.t() / blank.model_->steps_per_size() <= blank.model_->largest_size(),
         "its time is out of range");
  blank.initial_mark_ = {state.initial_digest(), state.reading_digest()};
  blank.state_.t = state.t();
  blank.state_.variables.assign(state.notes().begin(), state.notes().end());
}

void GeneralGrowthRestorer::Accept(const snapshot::Record& record) {
  GeneralStore& store = growth_.state_.store;
  const auto add_node = [&](Label label) {
    const Slot node = store.AddNode();
    if (node >= labelled_) return Expect(label == growth_.LabelOf(node), "a node is misnumbered");
    Expect(growth_.labels_.Find(label) == kNone, "two nodes have the same label");
    growth_.AddLabel(label);
    if (node + 1 == labelled_) growth_.NumberTheRest();
  };
  Expect(graph_.Accept(record, add_node), "it holds a record that no such growth has");
}

Report GeneralGrowthRestorer::WithoutRows() const {
  Expect(growth_.state_.variables.size() >= growth_.counter_names().size(),
         "its network does not fit its model");
  return {growth_.now(), {}, growth_.counters()};
}

void GeneralGrowthRestorer::Finish() {
  graph_.Finish();
  Expect(growth_.labelled() == labelled_, "some of its nodes are missing");
  Expect(growth_.model_->Accepts(growth_.state_), "its network does not fit its model");
  growth_.Resume();
}

}  // namespace triadic
