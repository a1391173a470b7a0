#include "formats/pattern_file.h"
#include "formats/rule_folders.h"
#include "sandbox/autosave.h"
#include "sandbox/recovery/recovery_file.h"
#include "sandbox/rule_presets.h"
#include "support/shell.h"
#include "system/files.h"
#include "workbench.h"

namespace petri::sandbox {
namespace {

using testing::Contains;
using testing::Field;
using testing::HasSubstr;
using Fates = Workbench;
using Comparing = Workbench;
using Files = Workbench;

auto has_notice(const std::string& words) {
  return Contains(Field(&Notice::text, HasSubstr(words)));
}

TEST(RulePresets, AreRulesInTheirUsualSpelling) {
  for (const RulePreset& preset : rule_presets)
    EXPECT_EQ(to_string(parse_rule(preset.rule, find_rule)), preset.rule);
}

TEST_F(Fates, PausesWhereDiehardDies) {
  editor.stamp(test::picture({"......o.", "oo......", ".o...ooo"}));
  box.pauses().at_fate = true;
  run_until_paused(5000, 48);
  EXPECT_EQ(generation(), 130);
  EXPECT_THAT(status().fate, HasSubstr("130"));
  EXPECT_THAT(box.take_notices(), has_notice("130"));
  box.step_back(1);
  EXPECT_EQ(status().fate, "");
}

TEST_F(Fates, AFateThatWasOvertakenIsGoneBackTo) {
  open(test::picture({".oo", "oo.", ".o."}));
  box.pauses().at_fate = true;
  run_until_paused(50'000, 1500);
  EXPECT_EQ(generation(), 1103);
  EXPECT_EQ(status().census.total(), 116);
}

TEST(MemoryBudget, PausesTheRunWithThePatternIntact) {
  TimelineOptions options = cpu_options({.threads = 1, .max_memory = 20'000});
  options.engine = parse_engine("reference");
  Sandbox box({options});
  const Universe seeds = parse_universe("B2/S");
  box.open({seeds, 0, test::acorn()});
  box.start();
  box.run(10'000);
  EXPECT_FALSE(box.running());
  EXPECT_THAT(box.take_notices(), has_notice("memory budget"));
  Engine& kept = box.timeline().engine();
  EXPECT_EQ(kept.read(Rect::everything()), test::evolved(seeds, test::acorn(), kept.generation()));
}

TEST_F(Comparing, AgreesUntilAFaultIsInjectedAndSparesTheBoard) {
  open(test::acorn());
  box.look_at({100, 100, 20, 20});
  box.compare_with(parse_engine("reference"));
  box.step_forward(30);
  EXPECT_EQ(status().comparison->generation, 30);
  EXPECT_EQ(status().comparison->differing_cells, 0);

  box.set_fault(true);
  box.step_forward(3);
  EXPECT_EQ(*status().comparison->differing, (Cells{{110, 110}}));
  EXPECT_EQ(cells(), test::evolved({}, test::acorn(), 33));
  box.set_fault(false);
  click({-20, 0});
  box.step_forward(2);
  EXPECT_EQ(status().comparison->differing_cells, 0);
}

TEST_F(Comparing, CatchesAnEngineThatGoesWrongAndPauses) {
  open(Soup{Rect::centred(64, 64)}, {life_rule(), Board::torus(64, 64)});
  for (const Coord x : {0, -20}) {
    box.compare_with(parse_engine("reference"));
    box.timeline().engine().write({x, 0, 9, 9}, {});
    run_until_paused(generation() + 1, 1);
    EXPECT_FALSE(box.running());
    EXPECT_GT(status().comparison->differing_cells, 0);
  }
}

TEST(MemoryBudget, AJudgeThatRunsOutIsNoDifference) {
  EngineKind cramped = reference_kind;
  cramped.make = [](const Universe& universe, const EngineOptions&) {
    return reference_kind.make(universe, {.max_memory = 20'000});
  };
  Sandbox box({cpu_options()});
  box.open({parse_universe("B2/S"), 0, test::acorn()});
  box.compare_with(&cramped);
  box.start();
  box.run(10'000);
  EXPECT_THAT(box.take_notices(), has_notice("memory budget"));
  box.observe();
  const Status status = box.status();
  ASSERT_TRUE(status.comparison);
  EXPECT_EQ(status.comparison->differing_cells, 0);
}

TEST_F(Comparing, SamplesAHugeBoardUnlessTheCpuEngineJudges) {
  open(Soup{Rect::centred(2048, 2048)}, {life_rule(), Board::torus(2048, 2048)});
  box.look_at({0, 0, 40, 40});
  box.compare_with(parse_engine("reference"));
  box.step_forward(5);
  EXPECT_TRUE(status().comparison->sampled);
  EXPECT_THAT(status().comparison->regions, Contains(Rect{0, 0, 40, 40}));
  EXPECT_EQ(status().comparison->differing_cells, 0);
  box.set_fault(true);
  box.step_forward(1);
  EXPECT_EQ(status().comparison->first_difference, (Point{20, 20}));

  box.compare_with(parse_engine("cpu"));
  box.step_forward(5);
  EXPECT_FALSE(status().comparison->sampled);
  EXPECT_EQ(status().comparison->generation, 11);
}

TEST_F(Files, ABadFileLeavesTheBoardAsItWas) {
  const test::ScratchFolder folder;
  write_file(folder / "bad.rle", "x = 3, y = 3, rule = B9/S23\nooo!");
  open(test::acorn());
  EXPECT_THROW(box.open_file(folder / "bad.rle"), InputError);
  EXPECT_EQ(cells(), test::acorn());
}

TEST_F(Files, SavingAsksBeforeLosingAnything) {
  const test::ScratchFolder folder;
  open(Cells{}, parse_universe("HighLife"));
  editor.stamp(test::acorn({-9, 4}));
  EXPECT_FALSE(box.save(folder / "a.cells", false).empty());
  EXPECT_FALSE(std::filesystem::exists(folder / "a.cells"));
  EXPECT_TRUE(box.unsaved());
  EXPECT_TRUE(box.save(folder / "a.rle", false).empty());
  EXPECT_FALSE(box.unsaved());
  box.clear_board();
  box.open_file(folder / "a.rle");
  EXPECT_EQ(cells(), test::acorn({-9, 4}));
  EXPECT_EQ(status().path, folder / "a.rle");
}

TEST_F(Files, SavingWarnsOfAMacrocellFileThatGollyCannotRun) {
  const test::ScratchFolder folder;
  open(test::acorn(), parse_universe("R5,C0,M1,S34..58,B34..45,NM"));
  box.save(folder / "a.rle", false);
  EXPECT_THAT(box.take_notices(), testing::IsEmpty());
  box.save(folder / "a.mc", false);
  EXPECT_THAT(box.take_notices(), has_notice("Golly"));
}

/// Every kind of change, on top of a soup.
void do_some_work(Sandbox& box) {
  box.open({{life_rule(Colouring::majority), {}}, 0, Soup{Rect::centred(20, 20), 0.5, 1, true}, {"Work"}});
  box.step_forward(3);
  box.editor().stamp(test::glider({30, 30}));
  box.editor().draw({{-5, 0}, {5, 0}, 1, Ink::erase});
  box.editor().select({-40, 0, 9, 9});
  box.editor().fill_at_random(0.5, 2);
  box.editor().move_selection({1, 1});
  box.set_universe(parse_universe("B36/S23Immigration"));
  box.step_forward(4);
}

TimelineOptions without_checkpoints() {
  TimelineOptions options = cpu_options();
  options.work_per_checkpoint = 1e9;
  return options;
}

TEST_F(Files, UnsavedWorkIsFoundAfterACrashButNotWhileItsWindowLives) {
  const test::ScratchFolder folder;
  Sandbox crashed({without_checkpoints()});
  do_some_work(crashed);
  {
    Autosave autosave(crashed, folder.path(), true);
    autosave.flush();
    EXPECT_FALSE(Autosave(box, folder.path(), true).restore());
  }
  Autosave autosave(box, folder.path(), true);
  ASSERT_TRUE(autosave.restore());
  EXPECT_EQ(cells(), crashed.timeline().engine().read(Rect::everything()));
  EXPECT_EQ(generation(), 7);
  EXPECT_TRUE(box.unsaved());
  box.mark_as_saved();
  autosave.update();
  EXPECT_FALSE(std::filesystem::exists(folder / "1.cbor"));
}

TEST_F(Files, TheDraftOfARuleTableIsKeptEvenIfTheBoardIsSaved) {
  const test::ScratchFolder folder;
  Sandbox crashed({without_checkpoints()});
  crashed.open({{}, 0, test::acorn()});
  {
    Autosave autosave(crashed, folder.path(), true);
    for (const char* text : {"@RULE A", "@RULE Ab \xff"}) {
      crashed.set_table_draft(std::make_shared<const TableDraft>(TableDraft{text, "@RULE", "a.rule"}));
      autosave.flush();
    }
  }
  Autosave autosave(box, folder.path(), true);
  ASSERT_TRUE(autosave.restore());
  EXPECT_EQ(cells(), test::acorn());
  EXPECT_THAT(box.table_draft(), testing::Pointee(testing::FieldsAre("@RULE Ab \xff", "@RULE", "a.rule")));
  box.mark_as_saved();
  autosave.flush();
  EXPECT_TRUE(std::filesystem::exists(folder / "1.cbor"));
  box.set_table_draft(nullptr);
  autosave.flush();
  EXPECT_FALSE(std::filesystem::exists(folder / "1.cbor"));
}

TEST_F(Files, EditsThatLieAheadAfterARewindAreStillUnsavedAndRecovered) {
  const test::ScratchFolder folder;
  Sandbox crashed({without_checkpoints()});
  crashed.open({{}, 0, test::acorn()});
  crashed.step_forward(10);
  crashed.editor().stamp(test::glider({50, 50}));
  const Cells edited = crashed.timeline().engine().read(Rect::everything());
  crashed.step_back(3);
  EXPECT_TRUE(crashed.unsaved());
  Autosave(crashed, folder.path(), true).flush();

  ASSERT_TRUE(Autosave(box, folder.path(), true).restore());
  EXPECT_EQ(cells(), edited);
}

TEST_F(Files, WorkThatCannotBeRecoveredNowIsKeptForNextTime) {
  const test::ScratchFolder folder;
  Sandbox crashed({without_checkpoints()});
  crashed.open({{}, 0, Soup{Rect::centred(4000, 4000)}});
  crashed.editor().stamp(test::glider({5000, 0}));
  Autosave(crashed, folder.path(), true).flush();
  const std::string work = read_file(folder / "1.cbor", 1 << 30);
  {
    Sandbox cramped({cpu_options({.threads = 1, .max_memory = 1 << 20})});
    Autosave autosave(cramped, folder.path(), true);
    EXPECT_THROW(autosave.restore(), OverBudget);
    cramped.editor().stamp(test::glider());
    autosave.flush();
  }
  EXPECT_TRUE(read_file(folder / "1.cbor", 1 << 30) == work);
}

TEST_F(Files, AFailedWriteOfUnsavedWorkDoesNotCostTheNext) {
  const test::ScratchFolder folder;
  const SavedWork work{std::make_shared<const Pattern>()};
  {
    Recovery recovery(folder.path(), false);
    std::filesystem::create_directory(folder / "1.cbor");
    recovery.keep(work);
    recovery.wait();
    EXPECT_THROW(recovery.check(), MachineError);
    std::filesystem::remove(folder / "1.cbor");
    recovery.keep(work);
  }
  EXPECT_TRUE(Recovery(folder.path(), true).adopted());
}

TEST_F(Files, RecoveryFilesOfVersionOneOpen) {
  Sandbox expected({without_checkpoints()});
  do_some_work(expected);
  box.recover(decode_work(read_file(test::source_path("tests/sandbox/recovery-v1.cbor"), 1 << 20)));
  EXPECT_EQ(cells(), expected.timeline().engine().read(Rect::everything()));
  EXPECT_EQ(status().description->name, "Work");
}

TEST_F(Files, RecoveryFilesOfVersionTwoOpenWithEveryState) {
  const Rule rule = parse_rule("2/2/256");
  Cells stamp;
  for (int state = 1; state < most_states; ++state) stamp.set({state, 100}, static_cast<State>(state));
  Quadtree tree;
  tree.add_node(4, {0, tree.add_leaf({0x0707, 0, 0x0100, 0, 0, 0, 0, 0x0003}), 0, 0});
  Cells expected = test::evolved({rule}, tree.cells(Rect::everything(), 1 << 20), 2);
  expected.overlay(stamp);
  const SavedWork work{std::make_shared<const Pattern>(Pattern{{rule}, 0, tree}),
                       {std::make_shared<const Change>(Change{.what = Edit{.added = stamp}, .at = 2})},
                       2};
  for (const std::string& bytes :
       {encode_work(work), read_file(test::source_path("tests/sandbox/recovery-v2.cbor"), 1 << 20)}) {
    box.recover(decode_work(bytes));
    EXPECT_EQ(cells(), expected);
  }
}

TEST_F(Files, ARuleThatCameWithItsPatternSurvivesRecovery) {
  const auto base = std::make_shared<const Pattern>(
      read_pattern("x = 1, y = 1, rule = Own:K8*,8\nB!\n@RULE Own\n@TABLE\nn_states:3\nneighborhood:Moore")
          .pattern);
  EXPECT_EQ(decode_work(encode_work({base})).base->universe, base->universe);
}

TEST_F(Files, ATreeSurvivesRecovery) {
  Quadtree tree{.corner = {-8, 16}};
  tree.add_leaf({0x0707, 0x0100});
  tree.add_node(4, {0, 1, 1, 0});
  const auto base = std::make_shared<const Pattern>(Pattern{{}, 0, tree});
  const SavedWork work = decode_work(encode_work({base}));
  EXPECT_EQ(cells_of(work.base->content, Rect::everything(), 1 << 20),
            tree.cells(Rect::everything(), 1 << 20));
}

TEST_F(Files, ARecoveryFileOfALaterVersionIsRefusedUntouched) {
  const test::ScratchFolder folder;
  const std::string later = "\xA1\x67version\x17";  // In CBOR, an object with that one field.
  write_file(folder / "1.cbor", later);
  {
    Recovery recovery(folder.path(), true);
    EXPECT_THAT([&] { recovery.adopted(); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("later version")));
    recovery.keep({std::make_shared<const Pattern>()});
    recovery.wait();
    recovery.forget();
  }
  EXPECT_EQ(read_file(folder / "1.cbor", 100), later);
}

TEST_F(Files, ARecoveryFileWithAnImpossibleLengthIsDamaged) {
  // In CBOR, the start of a list and of an object, each with more items than memory could hold.
  for (const char start : {'\x9B', '\xBB'})
    EXPECT_THROW(decode_work(start + std::string(8, '\x97')), InputError);
}

TEST_F(Files, ADamagedRecoveryFileIsSetAside) {
  const test::ScratchFolder folder;
  write_file(folder / "1.cbor",
             read_file(test::source_path("tests/sandbox/recovery-v1.cbor"), 1 << 20).substr(0, 300));
  EXPECT_THROW(Autosave(box, folder.path(), true).restore(), InputError);
  EXPECT_TRUE(std::filesystem::exists(folder / "1.cbor.damaged"));
}

}  // namespace
}  // namespace petri::sandbox
