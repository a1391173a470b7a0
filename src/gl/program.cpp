#include "gl/program.h"

#include <fmt/format.h>

#include <array>
#include <sstream>

#include "life/error.h"
#include "life/geometry.h"
#include "system/embedded.h"

namespace petri::gl {
namespace {

using DriverLog = std::array<char, 1024>;

std::string with_includes(std::string_view file) {
  constexpr std::string_view directive = "#include \"";
  std::istringstream lines{std::string(embedded_file(fmt::format("shaders/{}", file)))};
  std::string source;
  for (std::string line; std::getline(lines, line);) {
    source += line.starts_with(directive)
                  ? with_includes(line.substr(directive.size(), line.rfind('"') - directive.size()))
                  : line + '\n';
  }
  return source;
}

[[noreturn]] void fail_build(std::string_view name, const DriverLog& log) {
  throw MachineError(fmt::format("the graphics driver rejected the shader {} ({:?}); update the driver", name,
                                 std::string_view(log.data())));
}

}  // namespace

std::string define(std::string_view name, long long value) {
  return fmt::format("#define {} {}\n", name, value);
}

std::string define_each(std::string_view name, std::string_view index, int count) {
  std::string body;
  for (int value = 0; value < count; ++value)
    body += fmt::format("{{ const int {} = {}; statement; }} ", index, value);
  return fmt::format("#define {}(statement) {{ {}}}\n", name, body);
}

Program::Program(std::string_view name) : Object([](GLuint id) { glDeleteProgram(id); }), name_(name) {
  id_ = glCreateProgram();
}

Program Program::compute(std::string_view file, std::string_view prelude) {
  Program program(file);
  program.attach(GL_COMPUTE_SHADER, file, prelude);
  program.link();
  std::array<GLint, 3> group{};
  glGetProgramiv(program.id_, GL_COMPUTE_WORK_GROUP_SIZE, group.data());
  program.group_size_ = group[0];
  return program;
}

Program Program::graphics(std::string_view vertex_file, std::string_view fragment_file,
                          std::string_view prelude) {
  Program program(fragment_file);
  program.attach(GL_VERTEX_SHADER, vertex_file, prelude);
  program.attach(GL_FRAGMENT_SHADER, fragment_file, prelude);
  program.link();
  return program;
}

void Program::run(long long invocations) const {
  use();
  glDispatchCompute(static_cast<GLuint>(ceil_div(invocations, group_size_)), 1, 1);
}

void Program::attach(GLenum stage, std::string_view file, std::string_view prelude) const {
  const std::string source = fmt::format("#version 450 core\n{}\n{}", prelude, with_includes(file));
  const char* text = source.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(id_, shader);
  glDeleteShader(shader);  // It lasts as long as the program that it is attached to.
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled) return;
  DriverLog log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  fail_build(file, log);
}

void Program::link() const {
  glLinkProgram(id_);
  GLint linked = GL_FALSE;
  glGetProgramiv(id_, GL_LINK_STATUS, &linked);
  if (linked) return;
  DriverLog log{};
  glGetProgramInfoLog(id_, log.size(), nullptr, log.data());
  fail_build(name_, log);
}

}  // namespace petri::gl
