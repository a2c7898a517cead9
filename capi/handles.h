// What the opaque handles hold.
#pragma once

#include <triadic.h>

#include <atomic>
#include <memory>
#include <system_error>

#include "base/bytes.h"
#include "engine/engine.h"
#include "engine/outline.h"
#include "guard.h"
#include "options/options.h"
#include "table/table.h"

struct triadic_options {
  triadic::Options options;
};

struct triadic_table {
  triadic::Table table;
};

struct triadic_engine {
  std::unique_ptr<triadic::Engine> engine;
  std::atomic<bool> busy = false;
};

namespace triadic::capi {

inline const Options& OptionsOf(const triadic_options* handle) {
  static const Options none;
  return handle == nullptr ? none : handle->options;
}

inline const Table& TableOf(const triadic_table* handle) { return NotNull(handle, "table")->table; }

template <class Make>
triadic_status YieldEngine(triadic_engine** engine, const Make& make) {
  return Yield(engine, "engine", [&] { return new triadic_engine{make()}; });
}

// Sole use of an engine for the length of a call.
class Lease {
 public:
  explicit Lease(triadic_engine* handle) : handle_(NotNull(handle, "engine")) {
    if (handle_->busy.exchange(true, std::memory_order_acquire)) {
      Fail(Fault::kBusy, "the engine is in use by another call");
    }
  }
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease() { handle_->busy.store(false, std::memory_order_release); }

  Engine& operator*() const { return *handle_->engine; }
  Engine* operator->() const { return handle_->engine.get(); }

  template <class Kind>
  Kind& As(const char* kind) const {
    auto* engine = dynamic_cast<Kind*>(handle_->engine.get());
    if (engine == nullptr && handle_->engine->is_outline()) Outline::Refuse();
    if (engine == nullptr) Fail(Fault::kInvalidArgument, "engine must be a ", kind);
    return *engine;
  }

 private:
  triadic_engine* handle_;
};

inline void CheckCallback(int32_t code, const char* action) {
  if (code != 0) Fail(Fault::kIo, "cannot ", action, ": ", std::generic_category().message(code));
}

class CallbackSink final : public Sink {
 public:
  CallbackSink(triadic_write_fn write, void* context)
      : write_(NotNull(write, "write")), context_(context) {}

  void Write(absl::string_view bytes) override {
    CheckCallback(write_(context_, bytes.data(), bytes.size()), "write");
  }

 private:
  triadic_write_fn write_;
  void* context_;
};

class CallbackSource final : public Source {
 public:
  CallbackSource(triadic_read_fn read, void* context)
      : read_(NotNull(read, "read")), context_(context) {}

  size_t Read(std::span<char> buffer) override {
    uint64_t size = 0;
    CheckCallback(read_(context_, buffer.data(), buffer.size(), &size), "read");
    if (size > buffer.size())
      Fail(Fault::kIo, "the read callback claims more than it had room for");
    return size;
  }

 private:
  triadic_read_fn read_;
  void* context_;
};

}  // namespace triadic::capi
