// Where bytes go and come from. Failures are thrown.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "absl/strings/string_view.h"

namespace triadic {

class Sink {
 public:
  virtual ~Sink() = default;
  virtual void Write(absl::string_view bytes) = 0;
  // Makes what was written final.
  virtual void Commit() {}
};

class Source {
 public:
  virtual ~Source() = default;
  // Fills some of `buffer` and says how much; 0 means the end.
  virtual size_t Read(std::span<char> buffer) = 0;
  // Passes over that many bytes, unless it could only read them.
  virtual bool Skip(uint64_t /*bytes*/) { return false; }
};

class StringSink final : public Sink {
 public:
  explicit StringSink(std::string& bytes) : bytes_(bytes) {}
  void Write(absl::string_view bytes) override { bytes_.append(bytes.data(), bytes.size()); }

 private:
  std::string& bytes_;
};

// Reads bytes that the caller keeps alive.
class MemorySource final : public Source {
 public:
  explicit MemorySource(absl::string_view bytes) : rest_(bytes) {}
  size_t Read(std::span<char> buffer) override {
    const size_t size = rest_.copy(buffer.data(), buffer.size());
    rest_.remove_prefix(size);
    return size;
  }

 private:
  absl::string_view rest_;
};

}  // namespace triadic
