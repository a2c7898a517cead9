#include "unit/faults/scenes.h"

#include <cmath>
#include <random>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"

namespace triadic {
namespace {

using Names = std::vector<const char*>;
using Pairs = std::vector<std::pair<const char*, const char*>>;

OptionsHandle OptionsFrom(Director& director, const Pairs& settings) {
  triadic_options* options = nullptr;
  director.Do([&] { return triadic_options_new(&options); });
  for (const auto& setting : settings) {
    director.Do([&] { return triadic_options_set(options, setting.first, setting.second); });
  }
  return {options, triadic_options_free};
}

template <class Make, class... Arguments>
EngineHandle EngineFrom(Director& director, Make make, Arguments... arguments) {
  triadic_engine* engine = nullptr;
  director.Do([&] { return make(arguments..., &engine); });
  return {engine, triadic_engine_free};
}

// A writer is spent by a failure, so writing is repeated as a whole.
triadic_status Write(const triadic_table* table, const char* path) {
  triadic_writer* writer = nullptr;
  triadic_status status = triadic_writer_to_path(path, nullptr, &writer);
  if (status == TRIADIC_OK) status = triadic_writer_append(writer, table);
  if (status == TRIADIC_OK) status = triadic_writer_finish(writer);
  triadic_writer_free(writer);
  return status;
}

std::string Bytes(const triadic_table* table) {
  const auto append = [](void* text, const void* bytes, uint64_t size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
    return 0;
  };
  std::string text;
  triadic_writer* writer = nullptr;
  EXPECT_THAT(triadic_writer_to_callback(append, &text, nullptr, &writer), IsOk());
  EXPECT_THAT(triadic_writer_append(writer, table), IsOk());
  triadic_writer_free(writer);
  return text;
}

std::string Tables(Director& director, triadic_engine* engine, const Names& names,
                   decltype(&triadic_query) query = triadic_query) {
  std::string text;
  for (const char* name : names) {
    triadic_table* table = nullptr;
    director.Do([&] { return query(engine, name, nullptr, &table); }, engine);
    text += Bytes(table);
    triadic_table_free(table);
  }
  return text;
}

EngineHandle Grown(Director& director, const Pairs& settings, uint64_t n) {
  EngineHandle engine =
      EngineFrom(director, triadic_growth_new, OptionsFrom(director, settings).get());
  for (const uint64_t size : {n / 2, n}) {
    director.Do([&] { return triadic_grow_to(engine.get(), size); }, engine.get());
  }
  return engine;
}

Scene Growing(const std::string& name, const Pairs& settings, uint64_t n) {
  return {name, [=](Director& director, const TemporaryFolder& /*folder*/) {
            const EngineHandle engine = Grown(director, settings, n);
            return Tables(director, engine.get(), {"summary"}, triadic_timeline) +
                   Tables(director, engine.get(), {"fingerprint"});
          }};
}

std::vector<int64_t> RandomPairs(size_t count, int64_t nodes) {
  std::mt19937_64 random(1);
  std::vector<int64_t> ends(2 * count);
  for (int64_t& end : ends) end = static_cast<int64_t>(random() % nodes);
  return ends;
}

// A repeated batch repeats some events, which changes counters but not the network.
std::string NetworkOf(Director& director, triadic_engine* stream) {
  director.Do([&] { return triadic_verify(stream); }, stream);
  return Tables(director, stream, {"fingerprint"});
}

Scene Streaming(size_t count, int64_t nodes) {
  return {
      "Streaming", [=](Director& director, const TemporaryFolder& /*folder*/) {
        const EngineHandle handle = EngineFrom(director, triadic_stream_new, nullptr);
        triadic_engine* stream = handle.get();
        const std::vector<int64_t> pairs = RandomPairs(count, nodes);
        director.Do([&] { return triadic_add_edges(stream, pairs.data(), nullptr, count); },
                    stream);
        director.Do([&] { return triadic_remove_edges(stream, pairs.data(), nullptr, count / 4); },
                    stream);
        director.Do([&] { return triadic_attach(stream, INT64_MAX, pairs.data(), 40); }, stream);
        director.Do([&] { return triadic_remove_node(stream, pairs.back()); }, stream);
        return NetworkOf(director, stream);
      }};
}

// Few nodes keep the allocations few.
Scene CountingInBulk(const std::string& name, const Pairs& settings) {
  return {name, [=](Director& director, const TemporaryFolder& /*folder*/) {
            const EngineHandle handle =
                EngineFrom(director, triadic_stream_new, OptionsFrom(director, settings).get());
            triadic_engine* stream = handle.get();
            const std::vector<int64_t> pairs = RandomPairs(4200, 30);
            for (const uint64_t count : {100, 4200}) {
              director.Do([&] { return triadic_add_edges(stream, pairs.data(), nullptr, count); },
                          stream);
            }
            director.Do([&] { return triadic_remove_node(stream, pairs.back()); }, stream);
            return NetworkOf(director, stream);
          }};
}

Scene Reading(const std::string& name, const std::string& file, const Pairs& settings = {}) {
  return {name, [=](Director& director, const TemporaryFolder& folder) {
            const std::string path = folder / "network";
            if (!std::filesystem::exists(path)) WriteFile(path, file);
            const OptionsHandle options = OptionsFrom(director, settings);
            // Times cannot go back, so the file is read again into a new stream.
            EngineHandle stream(nullptr, triadic_engine_free);
            director.Do([&] {
              triadic_engine* engine = nullptr;
              const triadic_status status = triadic_stream_new(options.get(), &engine);
              stream.reset(engine);
              return status != TRIADIC_OK
                         ? status
                         : triadic_read(engine, path.c_str(), options.get(), nullptr);
            });
            return NetworkOf(director, stream.get());
          }};
}

std::string EdgeList(size_t count, int64_t nodes, const char* prefix) {
  const std::vector<int64_t> ends = RandomPairs(count, nodes);
  std::string file;
  for (size_t row = 0; row < count; ++row) {
    absl::StrAppend(&file, prefix, ends[2 * row], " ", prefix, ends[2 * row + 1], " ", row * 7 % 50,
                    "\n");
  }
  return file;
}

Scene GrowingOn(const std::string& name, const char* model) {
  return {name, [=](Director& director, const TemporaryFolder& folder) {
            const std::string path = folder / "initial";
            WriteFile(path, EdgeList(12, 8, "n"));
            return Growing(name, {{"model", model}, {"initial", path.c_str()}, {"seed", "1"}}, 80)
                .play(director, folder);
          }};
}

std::string Querying(Director& director, const TemporaryFolder& /*folder*/) {
  return Tables(director, CGrowth({{"p", "0.5"}, {"seed", "1"}}, 20).get(),
                {"spectrum", "nodes", "edges", "parameters", "mechanisms", "knn"});
}

Scene Rereading(const std::string& name, const char* file) {
  return {name, [=](Director& director, const TemporaryFolder& folder) {
            const std::string path = folder / file;
            const TableHandle written = CQuery(CGrowth({{"seed", "1"}}, 6), "parameters");
            director.Do([&] { return Write(written.get(), path.c_str()); });
            triadic_table* table = nullptr;
            director.Do([&] { return triadic_table_read(path.c_str(), &table); });
            return Bytes(TableHandle(table, triadic_table_free).get());
          }};
}

Scene Saving(const std::string& name, const char* model, bool as_stream, uint64_t n) {
  return {name, [=](Director& director, const TemporaryFolder& folder) {
            Director calm;
            EngineHandle engine =
                Grown(calm, {{"model", model}, {"seed", "1"}, {"per_decade", "1"}}, n);
            if (as_stream)
              engine = EngineFrom(director, triadic_stream_from, engine.get(), nullptr);
            const std::string path = folder / "run.snap";
            director.Do([&] { return triadic_save_to_path(engine.get(), path.c_str()); },
                        engine.get());
            engine = EngineFrom(director, triadic_load_from_path, path.c_str(), nullptr);
            engine = EngineFrom(director, triadic_clone, engine.get());
            return Tables(calm, engine.get(), {"summary", "fingerprint"});
          }};
}

std::string SaveAndLoad(Director& director, const TemporaryFolder& folder, EngineHandle engine) {
  EXPECT_THAT(Bytes(CQuery(engine, "storage").get()), testing::HasSubstr("lean"));
  const std::string path = folder / "run.snap";
  director.Do([&] { return triadic_save_to_path(engine.get(), path.c_str()); }, engine.get());
  engine = EngineFrom(director, triadic_load_from_path, path.c_str(), nullptr);
  return Tables(director, engine.get(), {"summary", "fingerprint"});
}

// The first half fits in the full store, and the rest does not.
std::string ChangingOver(Director& director, const TemporaryFolder& folder) {
  const Pairs settings = {
      {"m", "3"}, {"p", "0.1"}, {"seed", "1"}, {"threads", "2"}, {"memory_limit", "9M"}};
  return SaveAndLoad(director, folder, Grown(director, settings, 180'000));
}

// It ends back in the full store, where a large p sends it.
std::string GrowingLean(Director& director, const TemporaryFolder& folder) {
  const char* const path = TRIADIC_SOURCE_DIR "/tests/golden/v2-lean-looking-ahead.snap";
  const EngineHandle engine = EngineFrom(director, triadic_load_from_path, path, nullptr);
  director.Do([&] { return triadic_grow_to(engine.get(), 300); }, engine.get());
  std::string tables =
      SaveAndLoad(director, folder, EngineFrom(director, triadic_clone, engine.get()));
  const OptionsHandle change = COptions({{"p", "1"}});
  director.Do([&] { return triadic_configure(engine.get(), change.get()); }, engine.get());
  director.Do([&] { return triadic_grow_to(engine.get(), 400); }, engine.get());
  return tables + Tables(director, engine.get(), {"fingerprint"});
}

std::string Study(Director& director, const char* name, const Pairs& settings,
                  const std::string& input) {
  const OptionsHandle options = OptionsFrom(director, settings);
  triadic_study* study = nullptr;
  director.Do([&] { return triadic_study_new(name, nullptr, options.get(), &study); });
  if (!input.empty()) director.Do([&] { return triadic_study_add_file(study, input.c_str()); });
  director.Do([&] { return triadic_study_run(study, INFINITY, nullptr, nullptr); });
  triadic_table* table = nullptr;
  director.Do([&] { return triadic_study_result(study, &table); });
  triadic_study_free(study);
  return Bytes(TableHandle(table, triadic_table_free).get());
}

std::string Sweeping(Director& director, const TemporaryFolder& /*folder*/) {
  return Study(director, "sweep", {{"n", "4"}, {"m", "2"}, {"runs", "2"}, {"seed", "1"}}, "");
}

// A sweep that has failed is made anew, and goes on from the runs that it kept.
std::string SweepingToAFile(Director& director, const TemporaryFolder& folder) {
  const OptionsHandle options = COptions({{"n", "4"}, {"m", "2"}, {"runs", "1"}, {"seed", "1"}});
  const std::string path = folder / "runs.csv";
  director.Do([&] {
    triadic_study* sweep = nullptr;
    triadic_status status = triadic_study_new("sweep", nullptr, options.get(), &sweep);
    if (status == TRIADIC_OK) status = triadic_sweep_to_path(sweep, path.c_str(), nullptr);
    if (status == TRIADIC_OK) status = triadic_study_run(sweep, INFINITY, nullptr, nullptr);
    triadic_study_free(sweep);
    return status;
  });
  return ReadFile(path);
}

Scene Analysing(const char* study, const std::string& name) {
  return {name, [=](Director& director, const TemporaryFolder& folder) {
            WriteFile(folder / "runs.csv",
                      "run,t,k,nodes,clustering\n0,9,2,30,0.5\n0,9,4,20,0.26\n0,9,8,20,0.15\n");
            return Study(director, study, {{"k_min", "2"}, {"alpha", "1"}}, folder / "runs.csv");
          }};
}

}  // namespace

std::vector<Scene> SmallScenes() {
  using namespace std::string_literals;
  return {
      Growing("HolmeKim", {{"p", "0.5"}, {"seed", "1"}, {"every", "100"}, {"follow", "0"}}, 300),
      {"Lean", GrowingLean},
      Growing("ManyLinks", {{"m", "9"}, {"p", "1"}, {"seed", "1"}}, 300),
      Growing("Quenched", {{"p", "0.5"}, {"quenched", "uniform"}, {"seed", "1"}}, 100),
      Growing("Offset", {{"p", "0.5"}, {"a", "-2"}, {"beta", "1"}, {"seed", "1"}}, 100),
      Growing("Deletion", {{"p", "0.5"}, {"deletion", "1.5"}, {"seed", "1"}}, 100),
      Growing("KlemmEguiluz", {{"model", "klemm-eguiluz"}, {"mu", "0.3"}, {"seed", "1"}}, 100),
      Growing("RavaszBarabasi", {{"model", "ravasz-barabasi"}, {"seed", "1"}}, 130),
      Growing("Dgm", {{"model", "dgm"}, {"seed", "1"}}, 130),
      Growing("WattsStrogatz",
              {{"model", "watts-strogatz"}, {"n", "100"}, {"p", "0.5"}, {"seed", "1"}}, 100),
      GrowingOn("Initial", "holme-kim"),
      GrowingOn("Rewiring", "rewire"),
      Streaming(400, 40),
      CountingInBulk("InBulk", {{"threads", "1"}}),
      CountingInBulk("InBulkWithReports", {{"threads", "1"}, {"at", "1000,3000"}, {"follow", "1"}}),
      CountingInBulk("InBulkInAWindow", {{"threads", "1"}, {"window", "600"}, {"at", "1000"}}),
      Reading("Names", EdgeList(5, 4, "a long name of node "), {{"source", "6"}, {"target", "12"}}),
      Reading("UnsortedWindow", EdgeList(10, 6, ""), {{"time", "3"}, {"window", "20"}}),
      Reading("Gzip",
              absl::HexStringToBytes("1f8b0800000000000003335430e2325230e60200f5f12b9608000000")),
      Reading("Utf16", "\xFF\xFE\xE9\0\t\0b\0\r\0\n\0"s),
      Reading("MatrixMarket", "%%MatrixMarket matrix coordinate pattern general\n3 3 1\n2 1\n"),
      Reading("Pajek", "*Vertices 3\n*Edges\n1 2\n"),
      Reading("Gml", "graph [ node [ id 1 ] edge [ source 1 target 2 ] ]"),
      Reading("GraphMl",
              "<graphml><graph><node id='a'/><edge source='a' target='b'/></graph></graphml>"),
      {"Querying", Querying},
      Rereading("Csv", "table.csv"),
      Rereading("Json", "table.json"),
      Saving("SavingAGrowth", "holme-kim", false, 30),
      Saving("SavingAModel", "klemm-eguiluz", false, 30),
      Saving("SavingAStream", "holme-kim", true, 30),
      {"Sweeping", Sweeping},
      {"SweepingToAFile", SweepingToAFile},
      Analysing("average", "Averaging"),
      Analysing("fit", "Fitting"),
  };
}

std::vector<Scene> LargeScenes() {
  std::vector<Scene> scenes = {
      Growing("RareTriads", {{"p", "0.01"}, {"seed", "1"}}, 150'000),
      {"LeanChangeover", ChangingOver},
      Growing("CertainTriads", {{"p", "1"}, {"seed", "1"}}, 150'000),
      Growing("Deletion", {{"p", "0.5"}, {"deletion", "1"}, {"seed", "1"}}, 10'000),
      Streaming(40'000, 100'000),
      Reading("Reading", EdgeList(30'000, 3000, ""), {{"time", "3"}}),
      Saving("Saving", "holme-kim", false, 70'000),
  };
  for (Scene& scene : scenes) scene.is_large = true;
  return scenes;
}

}  // namespace triadic
