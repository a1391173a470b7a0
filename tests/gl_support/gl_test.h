#pragma once

#include <gtest/gtest.h>

#include "gl/context.h"

namespace petri::test {

/// A current context whose debug errors fail the running test.
class CheckedContext {
 public:
  ~CheckedContext() {
    for (const std::string& error : log_.errors()) ADD_FAILURE() << "OpenGL: " << error;
  }

  gl::HeadlessContext& get() { return context_; }

 private:
  gl::HeadlessContext context_{std::string_view(), true};
  gl::DebugLog log_;
};

class GlTest : public testing::Test {
 protected:
  gl::HeadlessContext& context() { return context_.get(); }

 private:
  CheckedContext context_;
};

}  // namespace petri::test
