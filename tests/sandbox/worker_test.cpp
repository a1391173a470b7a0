#include "sandbox/worker.h"

#include <semaphore>

#include "gl_support/gl_test.h"
#include "workbench.h"

namespace petri::sandbox {
namespace {

class Working : public test::GlTest {
 protected:
  Worker& start(Pattern pattern, bool spare_context = false) {
    worker_.emplace(WorkerOptions{.context = context().make_shared(),
                                  .spare_context = spare_context ? context().make_shared() : nullptr,
                                  .wake = [this] { woken_.release(); },
                                  .pattern = std::move(pattern)});
    return *worker_;
  }
  /// Sleeps as the window does, until `done`.
  bool wait_until(const std::function<bool()>& done) {
    for (const Stopwatch watch; watch.seconds() < 60;) {
      worker_->deliver_replies();
      if (worker_->status() && done()) return true;
      woken_.try_acquire_for(std::chrono::milliseconds(50));
    }
    return false;
  }
  bool settle() {
    return wait_until([this] { return worker_->settled(); });
  }

  std::counting_semaphore<> woken_{0};
  std::optional<Worker> worker_;
};

TEST_F(Working, RunsOnTheGpuAndPublishesWhatItReached) {
  const Universe universe{life_rule(), Board::torus(96, 64)};
  Worker& worker = start({universe, 0, test::acorn()});
  const View view{{-48, -32}, 0, 96, 64};
  worker.look({view});
  worker.post({[](Sandbox& box, const Task&) {
    box.pace().steps_per_second = 0;
    box.pauses().every = 75;
    box.start();
  }});
  ASSERT_TRUE(wait_until([&] { return worker.status()->generation == 75; }));
  const Cells expected = test::evolved(universe, test::acorn(), 75);
  EXPECT_EQ(worker.status()->engine, EngineKind::gpu);
  EXPECT_EQ(worker.status()->census, expected.census());

  DensityImage image(96 * 64);
  glGetTextureImage(worker.board().latest()->texture, 0, GL_RGBA, GL_UNSIGNED_BYTE, 96 * 64 * 4,
                    image.data());
  EXPECT_EQ(image, sample(expected, view));
}

TEST_F(Working, AGpuEngineThatIsPreparedMeanwhileTakesOverWithEveryCell) {
  const Universe universe{parse_rule("B368/S245"), Board::torus(96, 64)};
  const Soup soup{Rect::centred(40, 40)};
  Worker& worker = start({universe, 0, soup}, true);
  for (int step = 0; step < 9; ++step) worker.step(step < 7 ? 1 : -1);
  ASSERT_TRUE(wait_until([&] { return worker.settled() && worker.status()->engine == EngineKind::gpu; }));
  worker.step(20);
  ASSERT_TRUE(settle());
  EXPECT_EQ(worker.status()->census, test::evolved(universe, soup.cells(), 25).census());
}

TEST_F(Working, RepliesAndErrorsComeBack) {
  Worker& worker = start({{life_rule(), Board::plane(20, 20)}, 0, test::glider()});
  std::string text;
  worker.post({[](Sandbox& box, const Task&) { box.editor().clear_inside(); }});
  worker.ask(
      "Copying",
      [](Sandbox& box, const Task&) {
        box.editor().select_all();
        return box.editor().copy();
      },
      [&](const std::string& copied) { text = copied; });
  ASSERT_TRUE(wait_until([&] { return !text.empty(); }));
  EXPECT_THAT(text, testing::HasSubstr("3o!"));
  EXPECT_THAT(worker.take_notices(),
              testing::ElementsAre(testing::Field(&Notice::kind, Notice::Kind::error)));
}

TEST_F(Working, ALongJobShowsProgressAndCanBeCancelled) {
  Worker& worker = start({{life_rule(), Board::torus(64, 64)}, 0, test::glider()});
  worker.post({[](Sandbox& box, const Task& task) { box.go_to(Generation{1} << 50, task); }, "Going"});
  ASSERT_TRUE([&] {
    for (const Stopwatch watch; watch.seconds() < 60;
         std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
      if (const auto progress = worker.progress();
          progress && progress->label == "Going" && progress->fraction > 0)
        return true;
    }
    return false;
  }());
  worker.cancel();
  ASSERT_TRUE(settle());
  EXPECT_GT(worker.status()->generation, 0);
  EXPECT_EQ(worker.status()->census.total(), 5);
}

}  // namespace
}  // namespace petri::sandbox
