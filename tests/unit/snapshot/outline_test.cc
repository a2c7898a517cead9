#include <filesystem>

#include "engine/stream.h"
#include "snapshot/opening.h"
#include "support/forgery.h"
#include "support/growths.h"
#include "support/helpers.h"

namespace triadic {
namespace {

const Options& InOutline() {
  static const Options options = {{"outline", "yes"}};
  return options;
}

std::string Tables(const Engine& engine) {
  return Csv(QueryTimeline(engine, "summary", {})) + Csv(QueryTimeline(engine, "spectrum", {})) +
         Csv(Query(engine, "spectrum", {{"bins", "2"}})) + Csv(Query(engine, "parameters", {})) +
         absl::StrCat(engine.storage().name, engine.network().node_count(), " ",
                      engine.network().edge_count());
}

TEST(Outlines, GiveTheTablesOfTheWholeEngine) {
  for (const auto& entry :
       std::filesystem::directory_iterator(TRIADIC_SOURCE_DIR "/tests/golden")) {
    const auto whole = LoadFile(entry.path(), {});
    EXPECT_EQ(Tables(*LoadFile(entry.path(), InOutline())), Tables(*whole)) << entry.path();
    EXPECT_EQ(Tables(*Loaded(Saved(*whole), InOutline())), Tables(*whole)) << entry.path();
  }
}

TEST(Outlines, RefuseWhatNeedsTheNetwork) {
  const auto outline = Loaded(Saved(*Grown(50, 3, 0.5)), InOutline());
  const auto refused = FailsWith(Fault::kInvalidArgument, "without outline");
  for (const char* table : {"nodes", "edges", "neighbors", "fingerprint", "knn", "followed"}) {
    EXPECT_THAT([&] { Query(*outline, table, {{"node", "1"}}); }, refused) << table;
  }
  EXPECT_THAT([&] { Saved(*outline); }, refused);
  EXPECT_THAT([&] { outline->Verify(); }, refused);
  EXPECT_THAT([&] { outline->Configure({{"p", "0"}}); }, refused);
  EXPECT_THAT([&] { MakeStream({}, outline.get()); }, refused);
}

class CountingFileSystem final : public FileSystem {
 public:
  ssize_t Read(int file, void* buffer, size_t size) const override {
    bytes += size;
    return FileSystem::Read(file, buffer, size);
  }

  mutable uint64_t bytes = 0;
};

TEST(Outlines, PassOverMostOfALargeFileButNoticeThatItIsCutShort) {
  const auto growth = Grown(40, 3, 0.5);
  std::vector<snapshot::Record> records = Unframed(Saved(*growth));
  snapshot::Record padding;
  padding.mutable_grown_nodes()->mutable_links()->Resize(1 << 20, 0);
  records.insert(records.begin() + 2, 20, padding);
  const std::string bytes = Framed(records);
  const TemporaryFolder folder;
  WriteFile(folder / "run", bytes);
  const CountingFileSystem system;
  EXPECT_EQ(Tables(*LoadFile(folder / "run", InOutline(), system)), Tables(*growth));
  EXPECT_LT(system.bytes, bytes.size() / 2);
  std::filesystem::resize_file(folder / "run", bytes.size() - 1'000'000);
  EXPECT_THAT([&] { LoadFile(folder / "run", InOutline()); },
              FailsWith(Fault::kBadData, "cut short"));
}

TEST(Outlines, RandomChangesWithGoodChecksumsLoadOrAreRefused) {
  int loaded = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(TRIADIC_SOURCE_DIR "/tests/golden")) {
    const std::string bytes = ReadFile(entry.path());
    for (size_t at = 0; at < bytes.size(); at += 7) {
      std::string changed = bytes;
      changed[at] = static_cast<char>(at % 2 == 0 ? 0xff : at % 5);
      try {
        Tables(*Loaded(Framed(Unframed(changed)), {{"outline", "yes"}, {"memory_limit", "4M"}}));
        ++loaded;
      } catch (const Error& error) {
        EXPECT_THAT(error.what(), testing::HasSubstr("cannot load"));
      }
    }
  }
  EXPECT_GT(loaded, 0);
}

}  // namespace
}  // namespace triadic
