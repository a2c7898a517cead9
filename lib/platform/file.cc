#include "platform/file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/error.h"

namespace triadic {

File::File(const std::filesystem::path& path, int flags, std::string name, const FileSystem& system)
    : system_(system), name_(std::move(name)), descriptor_(system.Open(path.c_str(), flags)) {
  if (descriptor_ < 0) FailTo((flags & O_ACCMODE) == O_RDONLY ? "open" : "write");
}

File::File(const std::filesystem::path& path, std::string name, const FileSystem& system)
    : File(path, O_RDONLY, std::move(name), system) {}

File::~File() { close(descriptor_); }

size_t File::Read(std::span<char> buffer) {
  const ssize_t size = TEMP_FAILURE_RETRY(system_.Read(descriptor_, buffer.data(), buffer.size()));
  if (size < 0) FailTo("read");
  return size;
}

bool File::Skip(uint64_t bytes) {
  return lseek(descriptor_, static_cast<off_t>(bytes), SEEK_CUR) >= 0;
}

void File::Write(absl::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t size = TEMP_FAILURE_RETRY(system_.Write(descriptor_, bytes.data(), bytes.size()));
    if (size < 0) FailTo("write");
    bytes.remove_prefix(size);
  }
}

void File::Sync() {
  // EINVAL: this kind of file, such as a folder on some network mounts, has nothing to sync.
  if (TEMP_FAILURE_RETRY(system_.Sync(descriptor_)) != 0 && errno != EINVAL) FailTo("write");
}

void File::FailTo(absl::string_view action) const {
  const int code = errno;
  Fail(Fault::kIo, "cannot ", action, " ", name_, ": ", std::generic_category().message(code));
}

}  // namespace triadic
