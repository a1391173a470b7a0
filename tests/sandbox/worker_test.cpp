#include "sandbox/worker.h"

#include <semaphore>

#include "gl_support/gl_test.h"
#include "workbench.h"

namespace petri::sandbox {
namespace {

class Working : public test::GlTest {
 protected:
  Worker& start(const Pattern& pattern, const EngineKind* engine = parse_engine("gpu")) {
    worker_.emplace(
        WorkerOptions{.simulation = {.timeline = {.engine = engine}, .wake = [this] { woken_.release(); }},
                      .context = context().make_shared()});
    worker_->post(command::Call{"Opening", [pattern](Sandbox& box, const Task&) { box.open(pattern); }});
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
  worker.request_pictures({view});
  worker.post(command::SetPace{{.steps_per_second = 0}});
  worker.post(command::SetPauses{{.every = 75}});
  worker.post(command::Start{});
  ASSERT_TRUE(wait_until([&] { return worker.status()->generation == 75; }));
  const Cells expected = test::evolved(universe, test::acorn(), 75);
  EXPECT_EQ(worker.status()->engine, parse_engine("gpu"));
  EXPECT_EQ(worker.status()->census, expected.census());

  DensityImage image(96 * 64);
  glGetTextureImage(worker.pictures().board.latest()->texture, 0, GL_RGBA, GL_UNSIGNED_BYTE, 96 * 64 * 4,
                    image.data());
  EXPECT_EQ(image, sample(expected, view));
}

TEST_F(Working, TheAutomaticChoiceIsTheGpuWhileComparingAndKeepsEveryCell) {
  const Universe universe{parse_rule("B368/S245"), Board::torus(96, 64)};
  const Soup soup{Rect::centred(40, 40)};
  Worker& worker = start({universe, 0, soup}, nullptr);
  for (int step = 0; step < 9; ++step) worker.post(command::Step{step < 7 ? 1 : -1});
  ASSERT_TRUE(settle());
  EXPECT_EQ(worker.status()->engine, parse_engine("cpu"));
  worker.post(command::Compare{&default_judge()});
  worker.post(command::Step{20});
  ASSERT_TRUE(settle());
  EXPECT_EQ(worker.status()->engine, parse_engine("gpu"));
  EXPECT_EQ(worker.status()->census, test::evolved(universe, soup.cells(), 25).census());
}

TEST_F(Working, RepliesAndErrorsComeBack) {
  Worker& worker = start({{life_rule(), Board::plane(20, 20)}, 0, test::glider()});
  std::string text;
  worker.post(command::ClearInside{});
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
  worker.post(command::GoTo{Generation{1} << 50});
  ASSERT_TRUE([&] {
    for (const Stopwatch watch; watch.seconds() < 60;
         std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
      if (const auto progress = worker.progress();
          progress && progress->label == command::GoTo::label && progress->fraction > 0)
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
