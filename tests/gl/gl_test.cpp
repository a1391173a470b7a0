#include "gl_support/gl_test.h"

#include <gtest/gtest-spi.h>

#include <thread>

#include "engines/reference/reference_engine.h"
#include "gl/sync.h"
#include "gl/view_texture.h"
#include "support/samples.h"

namespace petri::test {
namespace {

TEST_F(GlTest, AWorkersViewReachesTheSharingContext) {
  ReferenceEngine engine({});
  engine.load(glider());
  const View view{{-1, -1}, 0, 5, 5};
  gl::Texture texture;
  std::jthread([&, worker = context().make_shared()] {
    worker->make_current();
    gl::draw_view(engine, view, texture);
    gl::finish();
    worker->release();
  }).join();

  DensityImage image(25);
  texture.download(GL_RGBA, GL_UNSIGNED_BYTE, image.data(), 100);
  EXPECT_EQ(image, engine.sample(view));
}

TEST_F(GlTest, AnImpossibleTextureIsRefusedWithoutAnOpenGlError) {
  EXPECT_THROW(gl::Texture(GL_RGBA32UI, 1 << 20, 1 << 20), OverBudget);
}

TEST(CheckedContext, AnOpenGlErrorFailsTheTest) {
  const auto misuse = [] {
    const CheckedContext context;
    glEnable(0);
  };
  EXPECT_NONFATAL_FAILURE(misuse(), "OpenGL");
}

}  // namespace
}  // namespace petri::test
