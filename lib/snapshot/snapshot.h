// Saving, loading and cloning whole engines. docs/snapshots.md describes the format.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "base/bytes.h"
#include "engine/engine.h"
#include "platform/file_system.h"

namespace triadic {

// The newest that it reads. A snapshot has the lowest version that can hold it.
inline constexpr uint32_t kFormatVersion = 2;

// Writes and commits.
void Save(const Engine& engine, Sink& sink);

// Of the options, only the scopes engine and load count. Errors call the source `name`.
std::unique_ptr<Engine> Load(Source& source, const Options& options,
                             absl::string_view name = "the snapshot");
std::unique_ptr<Engine> LoadFile(const std::string& path, const Options& options,
                                 const FileSystem& system = FileSystem::Real());

std::unique_ptr<Engine> Clone(const Engine& engine);

}  // namespace triadic
