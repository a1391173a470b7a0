#include "gl/context.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>

#include "gl/devices.h"
#include "life/error.h"

namespace petri::gl {
namespace {

EGLContext create_context(EGLDisplay display, EGLContext share, bool debug) {
  if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) return EGL_NO_CONTEXT;
  // Not every driver can report a reset, and the others still run Petri.
  for (const EGLint on_reset : {EGL_LOSE_CONTEXT_ON_RESET, EGL_NO_RESET_NOTIFICATION}) {
    // clang-format off
    const std::array<EGLint, 11> attributes{
        EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_CONTEXT_OPENGL_DEBUG, debug,
        EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, on_reset, EGL_NONE};
    // clang-format on
    if (EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, share, attributes.data()))
      return context;
  }
  return EGL_NO_CONTEXT;
}

MachineError no_opengl() {
  return MachineError(
      "OpenGL 4.5 is not available; install a graphics driver or Mesa (libegl-mesa0), or use --engine cpu");
}

std::string gl_string(GLenum name) {
  return reinterpret_cast<const char*>(glGetString(name));
}

}  // namespace

HeadlessContext::HeadlessContext(std::string_view device, bool debug)
    : HeadlessContext(displays_for(device), debug) {}

HeadlessContext::HeadlessContext(const std::vector<void*>& displays, bool debug) : debug_(debug) {
  for (EGLDisplay display : displays) {
    display_ = display;
    context_ = create_context(display, EGL_NO_CONTEXT, debug);
    if (context_) break;
  }
  if (!context_) throw no_opengl();
  make_current();
  if (!GLAD_GL_VERSION_4_5 && !gladLoadGL(eglGetProcAddress)) throw no_opengl();
}

HeadlessContext::HeadlessContext(void* display, void* share, bool debug)
    : display_(display), context_(create_context(display, share, debug)), debug_(debug) {
  if (!context_) throw no_opengl();
}

// The display stays initialised, since the process's other contexts use the same one.
HeadlessContext::~HeadlessContext() {
  if (eglGetCurrentContext() == context_) release();
  eglDestroyContext(display_, context_);
}

std::unique_ptr<Context> HeadlessContext::make_shared() const {
  return std::unique_ptr<Context>(new HeadlessContext(display_, context_, debug_));
}

void HeadlessContext::make_current() {
  eglBindAPI(EGL_OPENGL_API);
  if (!eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_)) throw no_opengl();
}

void HeadlessContext::release() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

std::string device_name() {
  return gl_string(GL_RENDERER);
}

std::string driver_version() {
  return gl_string(GL_VERSION);
}

bool is_software() {
  const std::string name = device_name();
  return name.starts_with("llvmpipe") || name.starts_with("softpipe");
}

DebugLog::DebugLog() {
  glEnable(GL_DEBUG_OUTPUT);
  glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
  glDebugMessageCallback(
      [](GLenum, GLenum type, GLuint, GLenum, GLsizei, const GLchar* message, const void* log) {
        if (type != GL_DEBUG_TYPE_ERROR && type != GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR) return;
        static_cast<const DebugLog*>(log)->errors_.emplace_back(message);
      },
      this);
}

DebugLog::~DebugLog() {
  glDebugMessageCallback(nullptr, nullptr);
}

}  // namespace petri::gl
