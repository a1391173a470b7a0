#pragma once

#include <glad/gl.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace petri::gl {

namespace driver {
struct Context;
}

/// An OpenGL 4.5 core context, current on at most one thread at a time.
class Context {
 public:
  Context() = default;
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  virtual ~Context() = default;

  virtual void make_current() = 0;
  /// Leaves the calling thread without a context.
  virtual void release() = 0;
};

/// A context that needs no display.
class HeadlessContext final : public Context {
 public:
  /// Makes it current and loads OpenGL. Throws MachineError if the machine has no OpenGL 4.5.
  /// `device` is a number or part of a name, as find_device takes it, or empty for the preferred one.
  explicit HeadlessContext(std::string_view device = {}, bool debug = false);
  /// On the first of these displays that has OpenGL 4.5.
  HeadlessContext(const std::vector<void*>& displays, bool debug);

  /// Another context, not yet current, that shares this one's textures, buffers and programs.
  std::unique_ptr<Context> make_shared() const;

  void make_current() override;
  void release() override;

 private:
  HeadlessContext(void* display, const driver::Context& share, bool debug);

  void* display_ = nullptr;
  std::shared_ptr<driver::Context> context_;
  bool debug_;
};

/// The current context's device, such as "NVIDIA H100 80GB HBM3/PCIe/SSE2", and its driver's version.
std::string device_name();
std::string driver_version();
/// Whether the device is the CPU standing in for a graphics card.
bool is_software();

/// Collects the current context's errors and undefined behaviour for as long as it lives.
class DebugLog {
 public:
  DebugLog();
  DebugLog(const DebugLog&) = delete;
  DebugLog& operator=(const DebugLog&) = delete;
  ~DebugLog();

  const std::vector<std::string>& errors() const { return errors_; }

 private:
  mutable std::vector<std::string> errors_;  // Written by the driver's callback.
};

}  // namespace petri::gl
