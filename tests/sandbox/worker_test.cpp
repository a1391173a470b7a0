#include "sandbox/worker.h"

#include <semaphore>

#include "gl_support/gl_test.h"
#include "support/shell.h"
#include "workbench.h"

namespace petri::sandbox {
namespace {

class Working : public test::GlTest {
 protected:
  Worker& start(const Pattern& pattern, const EngineKind* engine = parse_engine("gpu")) {
    worker_.emplace(
        WorkerOptions{.simulation = {.timeline = {.engine = engine}, .wake = [this] { woken_.release(); }},
                      .context = context().make_shared()});
    worker_->post(command::OpenPattern{pattern, {}});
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
  worker.post(command::Compare{&reference_kind});
  worker.post(command::Step{20});
  ASSERT_TRUE(settle());
  EXPECT_EQ(worker.status()->engine, parse_engine("gpu"));
  EXPECT_EQ(worker.status()->census, test::evolved(universe, soup.cells(), 25).census());
}

TEST_F(Working, RepliesAndErrorsComeBack) {
  Worker& worker = start({{life_rule(), Board::plane(20, 20)}, 0, test::glider()});
  std::string text;
  worker.post(command::ClearInside{});
  std::string error;
  worker.ask(
      command::Copy{}, [&](const std::string& copied) { text = copied; },
      [&](const Notice& failure) { error = failure.text; });
  worker.post(command::SelectAll{});
  worker.ask(command::Copy{}, [&](const std::string& copied) { text = copied; });
  ASSERT_TRUE(wait_until([&] { return !text.empty(); }));
  EXPECT_THAT(text, testing::HasSubstr("3o!"));
  EXPECT_THAT(error, testing::HasSubstr("nothing is selected"));
  EXPECT_THAT(worker.take_notices(),
              testing::ElementsAre(testing::Field(&Notice::kind, Notice::Kind::error)));
}

TEST_F(Working, ALongJobShowsProgressAndCanBeCancelled) {
  Worker& worker = start({{life_rule(), Board::torus(64, 64)}, 0, test::glider()});
  std::string news;
  worker.post(command::GoTo{Generation{1} << 50}, [&](const Notice& failure) { news = failure.text; });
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
  ASSERT_TRUE(wait_until([&] { return !news.empty(); }));
  EXPECT_THAT(news, testing::HasSubstr("cancelled"));
  EXPECT_GT(worker.status()->generation, 0);
  EXPECT_EQ(worker.status()->census.total(), 5);
}

TEST_F(Working, ALaterJumpCancelsAnEndlessOneWithoutANotice) {
  Worker& worker = start({{life_rule(), Board::torus(64, 64)}, 0, test::glider()}, parse_engine("reference"));
  worker.post(command::GoTo{Generation{1} << 50});
  while (worker.progress().value_or(Progress{}).seconds < 0.3 ||
         worker.progress().value_or(Progress{}).label != command::GoTo::label)
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  worker.post(command::GoTo{3});
  ASSERT_TRUE(settle());
  EXPECT_EQ(worker.status()->generation, 3);
  EXPECT_THAT(
      worker.take_notices(),
      testing::Not(testing::Contains(testing::Field(&Notice::text, testing::HasSubstr("cancelled")))));
}

using Commands = Workbench;

TEST_F(Commands, UnderAFlashingRuleACopyBehavesTheSameInWhicheverGenerationItIsPasted) {
  const Universe flashing = parse_universe("B017/S1");
  const Cells original = test::evolved(flashing, test::acorn(), 6);
  for (const Generation copied_at : {2, 3}) {
    for (const Generation pasted_at : {2, 3}) {
      open(test::acorn(), flashing);
      box.go_to(copied_at);
      command::SelectAll{}(box);
      const Pattern copy = command::ReadForPasting{command::Copy{}(box)}(box);
      box.open({flashing, pasted_at});
      command::StampInStep{std::get<Cells>(copy.content), PasteMode::add, copy.generation}(box);
      box.step_forward(6 - copied_at - (copied_at == pasted_at ? 0 : 1));
      EXPECT_EQ(cells(), original) << copied_at << " to " << pasted_at;
    }
  }
}

TEST_F(Commands, RunWithoutAWorkerAndNeverReplaceUnsavedWorkUnasked) {
  const test::ScratchFolder folder;
  command::OpenText{"3o!"}(box);
  command::Draw{{{0, 5}, {0, 5}}}(box);
  const command::OpenPattern opening{{{}, 0, test::glider()}, {}};
  EXPECT_FALSE(command::ReplaceBoard(opening, false)(box));
  EXPECT_EQ(cells().population(), 4);
  command::Save{folder / "a.rle", false}(box);
  EXPECT_EQ(command::ReplaceBoard(opening, false)(box), test::glider().bounds());
  command::OpenFile{folder / "a.rle"}(box);
  EXPECT_EQ(cells().population(), 4);
}

}  // namespace
}  // namespace petri::sandbox
