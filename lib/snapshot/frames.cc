#include "snapshot/frames.h"

#include <xxhash.h>

#include <cstring>
#include <tuple>

namespace triadic {
namespace {

constexpr absl::string_view kSignature("\x89TRIADIC\r\n\x1a\n", 12);
constexpr uint32_t kMostRecordBytes = 16 << 20;
// So much takes no time that anyone would notice.
constexpr uint64_t kAlwaysChecked = 32 << 20;
constexpr size_t kLengthBytes = sizeof(uint32_t);
constexpr size_t kChecksumBytes = sizeof(uint64_t);

// Reads until `buffer` is full or the source ends.
size_t ReadFully(Source& source, std::span<char> buffer) {
  size_t filled = 0;
  while (filled < buffer.size()) {
    const size_t size = source.Read(buffer.subspan(filled));
    if (size == 0) break;
    filled += size;
  }
  return filled;
}

}  // namespace

bool StartsAsSnapshot(Source& source) {
  std::string head(kSignature.size(), 0);
  ReadFully(source, head);
  return head == kSignature;
}

FrameWriter::FrameWriter(Sink& sink) : sink_(sink), pending_(kSignature) {}

void FrameWriter::Accept(const snapshot::Record& record) {
  const size_t length = record.ByteSizeLong();
  if (length > kMostRecordBytes) Fail(Fault::kOverflow, "a snapshot record would pass 16 MiB");
  const size_t start = pending_.size();
  pending_.resize(start + kLengthBytes + length + kChecksumBytes);
  char* const frame = pending_.data() + start;
  std::memcpy(frame, &length, kLengthBytes);
  std::ignore =
      record.SerializeWithCachedSizesToArray(reinterpret_cast<uint8_t*>(frame + kLengthBytes));
  checksum_ = XXH3_64bits_withSeed(frame, kLengthBytes + length, checksum_);
  std::memcpy(frame + kLengthBytes + length, &checksum_, kChecksumBytes);
  if (pending_.size() >= 1 << 16) Flush();
}

void FrameWriter::Flush() {
  if (!pending_.empty()) sink_.Write(pending_);
  pending_.clear();
}

void ReadFrames(Source& source, RecordSink& records) {
  std::string frame(kSignature.size(), 0);
  const size_t start = ReadFully(source, frame);
  Expect(start > 0, "it is empty");
  Expect(frame.compare(0, start, kSignature.data(), start) == 0, "it is not a triadic snapshot");
  const auto read = [&](size_t from) {
    const std::span<char> rest = std::span(frame).subspan(from);
    Expect(ReadFully(source, rest) == rest.size(), "it is cut short");
  };
  read(start);

  bool closed = false;
  uint64_t checksum = 0;
  uint64_t offset = 0;
  for (uint64_t number = 1; !closed; ++number) {
    const auto expect_whole = [number](bool whole) {
      if (!whole) Fail(Fault::kBadData, "record ", number, " is damaged or out of place");
    };
    const ArenaRecord holder;
    snapshot::Record& record = *holder;
    uint32_t length = 0;
    Expect(ReadFully(source, std::span(frame).first(kLengthBytes)) == kLengthBytes,
           "it is cut short");
    std::memcpy(&length, frame.data(), kLengthBytes);
    expect_whole(length <= kMostRecordBytes);
    frame.resize(kLengthBytes + 1);
    read(kLengthBytes);
    // A record starts with the tag of its one field.
    const int field = static_cast<uint8_t>(frame.back()) >> 3;
    offset += length;
    if (offset > kAlwaysChecked && length > 0 && !records.Wants(field) && source.Skip(length - 1)) {
      frame.resize(kChecksumBytes);
      read(0);
      std::memcpy(&checksum, frame.data(), kChecksumBytes);
      continue;
    }
    frame.resize(kLengthBytes + length + kChecksumBytes);
    read(kLengthBytes + 1);
    checksum = XXH3_64bits_withSeed(frame.data(), kLengthBytes + length, checksum);
    expect_whole(std::memcmp(&checksum, &frame[kLengthBytes + length], kChecksumBytes) == 0 &&
                 record.ParseFromArray(&frame[kLengthBytes], static_cast<int>(length)));
    records.Accept(record);
    closed = record.has_closing();
  }
  Expect(source.Read(frame) == 0, "it goes on after its closing record");
}

}  // namespace triadic
