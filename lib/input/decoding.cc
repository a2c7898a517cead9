#include "input/decoding.h"

#include <iconv.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <new>

#include "absl/strings/match.h"
#include "base/error.h"

namespace triadic {
namespace {

constexpr size_t kChunkBytes = 1 << 16;

struct ByteOrderMark {
  absl::string_view bytes;
  const char* encoding;
};

constexpr auto kMarks = std::to_array<ByteOrderMark>({{"\xEF\xBB\xBF", "UTF-8"},
                                                      {{"\xFF\xFE\0\0", 4}, "UTF-32LE"},
                                                      {{"\0\0\xFE\xFF", 4}, "UTF-32BE"},
                                                      {"\xFF\xFE", "UTF-16LE"},
                                                      {"\xFE\xFF", "UTF-16BE"}});

// A source whose next bytes can be seen before they are read.
class Lookahead final : public Source {
 public:
  explicit Lookahead(Source& source) : source_(source) {}

  // Enough of the start to tell gzip or a byte-order mark.
  absl::string_view Start() {
    while (held().size() < 4 && Extend()) {
    }
    return held();
  }
  absl::string_view held() const { return absl::string_view(held_).substr(used_); }
  void Drop(size_t size) { used_ += size; }

  bool Extend() {
    held_.erase(0, std::exchange(used_, 0));
    held_.append(chunk_.data(), ReadSource(chunk_));
    return !ended_;
  }

  size_t Read(std::span<char> buffer) override {
    if (held().empty()) return ReadSource(buffer);
    const size_t size = held().copy(buffer.data(), buffer.size());
    Drop(size);
    return size;
  }

 private:
  // A terminal would wait again if it were read after its end.
  size_t ReadSource(std::span<char> buffer) {
    const size_t size = ended_ ? 0 : source_.Read(buffer);
    ended_ = size == 0;
    return size;
  }

  Source& source_;
  std::vector<char> chunk_ = std::vector<char>(kChunkBytes);
  std::string held_;
  size_t used_ = 0;
  bool ended_ = false;
};

class Gunzip final : public Source {
 public:
  explicit Gunzip(Lookahead& source) : source_(source) {
    if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip() override { inflateEnd(&stream_); }

  size_t Read(std::span<char> buffer) override {
    stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream_.avail_out = buffer.size();
    while (true) {
      // Tapes and some tools fill the last block with zeros.
      while (!in_member_ && !source_.held().empty() && source_.held()[0] == '\0') source_.Drop(1);
      if (in_member_ || !source_.held().empty()) Inflate();
      if (stream_.avail_out < buffer.size()) return buffer.size() - stream_.avail_out;
      if (!source_.held().empty() || source_.Extend()) continue;
      if (in_member_) Fail(Fault::kBadData, "the gzip data are cut short");
      return 0;
    }
  }

 private:
  void Inflate() {
    const absl::string_view packed = source_.held();
    stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data()));
    stream_.avail_in = packed.size();
    const uInt room = stream_.avail_out;
    const int status = inflate(&stream_, Z_NO_FLUSH);
    source_.Drop(packed.size() - stream_.avail_in);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    // The text above the damage goes out first; the next call finds the damage again.
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR &&
        stream_.avail_out == room) {
      Fail(Fault::kBadData, "the gzip data are damaged: ", absl::NullSafeStringView(stream_.msg));
    }
    in_member_ = status != Z_STREAM_END;
    if (!in_member_) inflateReset(&stream_);
  }

  Lookahead& source_;
  z_stream stream_{};
  bool in_member_ = false;
};

class ToUtf8 final : public Source {
 public:
  ToUtf8(Lookahead& source, const char* encoding)
      : source_(source), encoding_(encoding), converter_(iconv_open("UTF-8", encoding)) {
    if (reinterpret_cast<intptr_t>(converter_) == -1) {
      if (errno == ENOMEM) throw std::bad_alloc();
      Fail(Fault::kBadData, "this system cannot convert the encoding ", encoding);
    }
  }
  ToUtf8(const ToUtf8&) = delete;
  ToUtf8& operator=(const ToUtf8&) = delete;
  ~ToUtf8() override { iconv_close(converter_); }

  size_t Read(std::span<char> buffer) override {
    char* out = buffer.data();
    size_t room = buffer.size();
    do {
      char* in = const_cast<char*>(source_.held().data());
      size_t left = source_.held().size();
      const bool invalid =
          iconv(converter_, &in, &left, &out, &room) == static_cast<size_t>(-1) && errno == EILSEQ;
      source_.Drop(source_.held().size() - left);
      if (room < buffer.size()) return buffer.size() - room;
      if (invalid) Fail(Fault::kBadData, "the text is not valid ", encoding_);
    } while (source_.Extend());
    if (!source_.held().empty()) Fail(Fault::kBadData, "the ", encoding_, " text is cut short");
    return 0;
  }

 private:
  Lookahead& source_;
  const char* encoding_;
  iconv_t converter_;
};

template <class Stage, class... Arguments>
Stage& AddStage(std::vector<std::unique_ptr<Source>>& stages, Arguments&... arguments) {
  return static_cast<Stage&>(*stages.emplace_back(std::make_unique<Stage>(arguments...)));
}

}  // namespace

void DecodedSource::Open() {
  const auto last = [&]() -> Lookahead& { return static_cast<Lookahead&>(*stages_.back()); };
  if (stages_.empty()) AddStage<Lookahead>(stages_, source_);
  if (!gzipped_ && absl::StartsWith(last().Start(), "\x1F\x8B")) {
    AddStage<Lookahead>(stages_, AddStage<Gunzip>(stages_, last()));
    gzipped_ = true;
  }
  const absl::string_view start = last().Start();
  for (const ByteOrderMark& mark : kMarks) {
    if (!encoding_.empty() || !absl::StartsWith(start, mark.bytes)) continue;
    last().Drop(mark.bytes.size());
    encoding_ = mark.encoding;
  }
  const char* const encoding = encoding_.c_str();
  if (!encoding_.empty() && encoding_ != "UTF-8") AddStage<ToUtf8>(stages_, last(), encoding);
  opened_ = true;
}

size_t DecodedSource::Read(std::span<char> buffer) {
  if (!opened_) Open();
  return stages_.back()->Read(buffer);
}

}  // namespace triadic
