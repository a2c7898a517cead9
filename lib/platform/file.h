#pragma once

#include <filesystem>
#include <string>

#include "base/bytes.h"
#include "platform/file_system.h"

namespace triadic {

// An open file. Errors speak of it as `name`, which is what the user called it.
class File final : public Source, public Sink {
 public:
  File(const std::filesystem::path& path, int flags, std::string name,
       const FileSystem& system = FileSystem::Real());
  // For reading.
  File(const std::filesystem::path& path, std::string name,
       const FileSystem& system = FileSystem::Real());
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() override;

  int descriptor() const { return descriptor_; }

  size_t Read(std::span<char> buffer) override;
  bool Skip(uint64_t bytes) override;
  void Write(absl::string_view bytes) override;
  void Sync();

  // Throws what errno says, as "cannot <action> <name>: <reason>".
  [[noreturn]] void FailTo(absl::string_view action) const;

 private:
  const FileSystem& system_;
  std::string name_;
  int descriptor_;
};

}  // namespace triadic
