#include "ui/match/setup_form.h"

#include <gtest/gtest.h>

namespace petri::ui {
namespace {

TEST(SetupForms, TheDefaultsFitTheWindowAndEveryPresetIsRecognised) {
  SetupForm form;
  const ParsedSetup reading = read_form(form, 1440, 810);
  EXPECT_TRUE(reading.problems.empty());
  EXPECT_EQ(reading.setup, MatchSetup{});
  for (const MatchPreset& preset : match_presets()) {
    form.apply(preset.settings);
    EXPECT_EQ(read_form(form, 1440, 810).setup.settings, preset.settings);
    EXPECT_EQ(form.matches(MatchSettings{}), preset.name == "Standard");
  }
  form.size = " 20 X 18";
  form.edges = 1;
  EXPECT_EQ(read_form(form, 1440, 810).setup.settings.universe.board, Board::plane(20, 18));
}

TEST(SetupForms, ASizeOfOnlyBlanksFitsTheWindow) {
  SetupForm form;
  form.size = " ";
  form.cell_pixels = "30";
  EXPECT_TRUE(form.fits_window());
  EXPECT_EQ(read_form(form, 1440, 810).setup.settings.universe.board, Board::torus(48, 27));
  form.size = "20x18";
  EXPECT_FALSE(form.fits_window());
}

TEST(SetupForms, ABlankOrBadFieldIsTheOneBlamed) {
  using Form = SetupForm;
  for (const auto& [field, typed] :
       std::vector<std::pair<std::string Form::*, std::string>>{{&Form::pieces, ""},
                                                                {&Form::generations, ""},
                                                                {&Form::rounds, " "},
                                                                {&Form::step_time, ""},
                                                                {&Form::step_time, "5"},
                                                                {&Form::forecast_limit, "0"},
                                                                {&Form::cell_pixels, ""},
                                                                {&Form::rule, ""},
                                                                {&Form::rule, "Life"},
                                                                {&Form::size, "33x20"},
                                                                {&Form::size, "8192x20"},
                                                                {&Form::size, "big"}}) {
    Form form;
    form.*field = typed;
    const ParsedSetup reading = read_form(form, 1000, 600);
    EXPECT_EQ(reading.problems.size(), 1u) << typed;
    EXPECT_TRUE(reading.has_problem_in(form.*field)) << typed;
  }
}

TEST(SetupForms, ChoosingDuelGivesTheRatedGameAtAPaceThatCanBeFollowed) {
  SetupForm form;
  form.edges = 1;
  form.size = "64x64";
  const MatchSettings duel = preset_named("duel");
  form.apply(duel);
  EXPECT_EQ(read_form(form, 900, 600).setup.settings, duel);
  EXPECT_EQ(form.step_time, "250");
  form.edges = 1;
  EXPECT_FALSE(form.matches(duel));

  form.step_time = "40";
  form.apply(preset_named("harvest"));
  EXPECT_EQ(read_form(form, 900, 600).setup.settings, preset_named("harvest"));
  EXPECT_EQ(form.step_time, "40");
}

}  // namespace
}  // namespace petri::ui
