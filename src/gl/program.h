#pragma once

#include <string>
#include <string_view>

#include "gl/objects.h"

namespace petri::gl {

/// A "#define NAME value" line, for a prelude.
std::string define(std::string_view name, long long value);

/// Defines NAME(statement), which repeats the statement with the constant `index` from 0 to `count` - 1.
std::string define_each(std::string_view name, std::string_view index, int count);

/// Shaders from files in shaders/, named by their path there. A file has no #version line and may have
/// `#include "path"` lines; the prelude goes before it. Throws MachineError with the driver's log.
class Program : public Object {
 public:
  Program() = default;
  static Program compute(std::string_view file, std::string_view prelude = {});
  static Program graphics(std::string_view vertex_file, std::string_view fragment_file,
                          std::string_view prelude = {});

  void use() const { glUseProgram(id_); }
  /// Runs at least `invocations` of a compute shader whose groups are one-dimensional.
  void run(long long invocations) const;

  /// Setting a uniform that the compiler dropped does nothing.
  GLint uniform(const char* name) const { return glGetUniformLocation(id_, name); }
  void set(const char* name, int x) const { glProgramUniform1i(id_, uniform(name), x); }
  void set(const char* name, int x, int y) const { glProgramUniform2i(id_, uniform(name), x, y); }
  void set(const char* name, float x) const { glProgramUniform1f(id_, uniform(name), x); }
  void set(const char* name, float x, float y) const { glProgramUniform2f(id_, uniform(name), x, y); }
  void set(const char* name, float x, float y, float z, float w) const {
    glProgramUniform4f(id_, uniform(name), x, y, z, w);
  }

 private:
  explicit Program(std::string_view name);
  void attach(GLenum stage, std::string_view file, std::string_view prelude) const;
  void link() const;

  std::string name_;
  int group_size_ = 1;
};

}  // namespace petri::gl
