#include "cli/bench_peers.h"

#include "gl_support/gl_test.h"

namespace petri::test {
namespace {

using BenchPeers = GlTest;

TEST_F(BenchPeers, ThePlainShaderComputesLife) {
  // It checks its own result against the cpu engine.
  EXPECT_NO_THROW(cli::plain_shader_rate(Soup{Rect::centred(301, 150)}));
}

}  // namespace
}  // namespace petri::test
