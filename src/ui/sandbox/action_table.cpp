// Every action of the sandbox. Menus, buttons, keys, the palette and Help are all made from this table, so a
// new menu command is one more entry here: {icon, label, keys, what it does, whether enabled, whether
// ticked}.

#include <fmt/format.h>

#include "ui/kit/icons.h"
#include "ui/sandbox/sandbox_tab.h"

namespace petri::ui {

Actions SandboxTab::action_table(const Actions& tab_actions) {
  using namespace shown_in;
  using namespace sandbox::command;
  const Status& status = session_.status();
  Toolbox& toolbox = session_.toolbox;
  ViewOptions& view = toolbox.view_options;
  const bool selected = !session_.selection().empty();
  const bool has_piece = selected || toolbox.held;
  const bool moved_on = status.generation > status.first_generation;

  Actions table;
  const auto add = [&table](unsigned places, Actions group) {
    for (Action& action : group) action.places = places;
    std::ranges::move(group, std::back_inserter(table));
  };
  const Action separator;
  const auto post = [this](auto order) { return [this, order] { session_.post(order); }; };
  const auto copy_with = [this](auto order) {
    return [this, order] {
      session_.worker().ask(order,
                            [this](std::string text) { session_.host.set_clipboard(std::move(text)); });
    };
  };
  const auto set = [](auto& variable, auto value) { return [&variable, value] { variable = value; }; };
  const auto tick_box = [&](const char* glyph, const char* label, const char* keys, bool& value) {
    return Action{glyph, label, keys, set(value, !value), true, value};
  };

  // Running and rewinding.
  const auto resize_step = [this](double factor) {
    return [this, factor] {
      sandbox::Pace pace = session_.pace();
      pace.step = static_cast<Generation>(std::clamp<double>(pace.step * factor, 1, sandbox::largest_step));
      session_.set_pace(pace);
    };
  };
  const auto reset_board = [this] {
    session_.worker().cancel();
    session_.post(ClearBoard{});
  };
  add(palette_only, {{icon::play, "Run or pause", "Enter", post(StartOrPause{})},
                     {icon::step_forward, "One generation", "Space", post(Step{})},
                     {icon::trash, "Reset Board", "", reset_board},
                     {"", "One step", "Tab", post(Step{static_cast<std::int64_t>(session_.pace().step)})},
                     {"", "Faster", "+", [this] { change_speed(session_, 1); }},
                     {"", "Slower", "-", [this] { change_speed(session_, -1); }},
                     {"", "Double the step", "PageUp", resize_step(2)},
                     {"", "Halve the step", "PageDown", resize_step(0.5)}});
  add(timeline_bar, {{icon::to_start, "Back to the start", "Ctrl+R", post(ReturnToStart{}), moved_on},
                     {icon::step_back, "Step back", "Backspace", post(Step{-1}), moved_on},
                     {icon::clock, "Go to generation…", "Ctrl+G", set(prompts_.asking_generation, true)}});

  // The View menu.
  const Board board = status.universe.board;
  add(view_menu,
      {{icon::fit, "Fit the pattern", "F", [this] { session_.fit(); }},
       {icon::select, "Fit the selection", "Shift+F", [this] { session_.fit_selection(); }, selected},
       {icon::square, "Fit the whole board", "B",
        [this, board] { session_.camera.fit(board.area(), Camera::Motion::glide); }, board.bounded()},
       {icon::zoom_in, "Look at a place…", "Ctrl+L", set(prompts_.asking_place, true)},
       tick_box(icon::follow, "Follow the pattern", "T", session_.following),
       tick_box(icon::fit, "Auto-fit while running", "Shift+T", session_.auto_fit),
       separator,
       tick_box(icon::clock, "Colour by age", "A", view.age),
       tick_box(icon::magic, "Fading trails", "R", view.trails),
       tick_box(icon::image, "Icons of a rule table", "", view.icons),
       tick_box(icon::flag, "Labels", "", view.labels),
       tick_box(icon::map, "Minimap", "M", view.minimap),
       tick_box(icon::chart, "Population chart", "P", view.chart),
       separator,
       tick_box(icon::eye, "Look ahead while placing", "", view.look_ahead),
       tick_box(icon::line, "Ships' lanes while placing", "", view.lanes),
       separator,
       {icon::search, "Command palette…", "Ctrl+K", [this] { palette_.show(); }}});

  // The File menu.
  const auto open_clipboard = [this] {
    use_clipboard([this](std::string text) { session_.replace_board(OpenText{std::move(text)}); });
  };
  std::ranges::copy(tab_actions, std::back_inserter(table));
  add(file_menu, {separator,
                  {icon::new_file, "New board…", "Ctrl+N", [this] { new_board_.show(); }},
                  {icon::bolt, "New 16384 × 16384 soup", "", [this] { session_.open_huge_soup(); }},
                  {icon::folder_open, "Open…", "Ctrl+O", [this] { files_.choose_file_to_open(); }},
                  {icon::paste, "Open the clipboard", "Ctrl+Shift+O", open_clipboard},
                  separator,
                  {icon::save, "Save", "Ctrl+S", [this] { files_.save(); }},
                  {icon::save, "Save as…", "Ctrl+Shift+S", [this] { files_.save_as(); }},
                  {icon::image, "Export a PNG…", "Ctrl+E", [this] { export_.show(/*animated=*/false); }},
                  {icon::film, "Export a GIF…", "Ctrl+Shift+E", [this] { export_.show(/*animated=*/true); }},
                  {icon::chart, "Export the chart as CSV…", "", [this] { export_chart(session_); }},
                  {icon::link, "Copy link", "", [this] { sharing_.copy_link(); }},
                  {icon::link, "Share…", "", [this] { sharing_.show(); }},
                  separator,
                  {icon::info, "About this pattern…", "I", [this] { about_.show(); }}});
  constexpr std::size_t most_recent = 6;
  const std::vector<Path> recent = session_.host.settings().recent_files();
  if (!recent.empty()) add(file_menu, {separator});
  for (const Path& path : std::span(recent).first(std::min(recent.size(), most_recent)))
    add(file_menu, {{icon::history, path.filename().string(), "", [this, path] { files_.open(path); }}});

  // Panels and engines.
  const auto panel = [&](const char* glyph, const char* label, SidePanel which, const char* tip) {
    const bool open = session_.side_panel == which;
    const auto toggle_panel = set(session_.side_panel, open ? SidePanel::none : which);
    return Action{glyph, label, "", toggle_panel, true, open, tip};
  };
  const bool comparing = status.comparison.has_value();
  add(top_bar, {panel(icon::library, "Library", SidePanel::library, "Patterns to drag onto the board"),
                panel(icon::sliders, "Rules", SidePanel::rules, "Who lives and who dies"),
                panel(icon::random, "Soup search", SidePanel::search, "Count what random soups leave"),
                panel(icon::search, "Find", SidePanel::find, "Predecessors, ships, collisions and catalysts"),
                panel(icon::users, "Free play", SidePanel::free_play, "Two colours and a scoreboard"),
                {icon::compare, "Compare with CPU", "", post(Compare{comparing ? nullptr : &reference_kind}),
                 true, comparing, "Run a CPU engine alongside and compare the cells"}});
  add(engine_menu, {{"", "Automatic", "", post(SetEngine{nullptr}), true, status.wanted_engine == nullptr}});
  for (const EngineKind* kind : engine_kinds()) {
    if (kind->uses_card && !window_has_gpu_engine()) continue;
    add(engine_menu, {{"", fmt::format("{}: {}", kind->name, kind->summary), "", post(SetEngine{kind}),
                       !kind->refusal(status.universe), status.wanted_engine == kind}});
  }
  add(engine_menu, {separator, {icon::bolt, "Benchmark…", "", [this] { benchmark_.show(); }}});

  // Rules. The Rules panel has buttons for some of these.
  const bool marked = status.universe.rule.has_marks();
  add(palette_only, tables_.actions());
  add(palette_only, {{icon::history, "Convert to History", "Alt+H", post(ToHistory{}),
                      sandbox::has_history_form(status.universe.rule)},
                     {icon::history, "Convert from History", "Alt+J", post(FromHistory{}), marked},
                     {icon::eraser, "Clear the marks", "Alt+K", post(ClearMarks{}), marked}});

  // Tools.
  const auto tool = [&toolbox](const char* glyph, const char* label, const char* keys, Tool which) {
    const auto take = [&toolbox, which] {
      toolbox.tool = which;
      toolbox.held.release();
    };
    return Action{glyph, label, keys, take, true, toolbox.tool == which && !toolbox.held};
  };
  add(tool_rail | editing_help,
      {tool(icon::pencil, "Draw", "F2", Tool::draw), tool(icon::eraser, "Erase", "F3", Tool::erase),
       tool(icon::line, "Draw lines", "F6", Tool::line), tool(icon::flood, "Flood fill", "F8", Tool::flood),
       tool(icon::select, "Select and move", "F4", Tool::select),
       tool(icon::lasso, "Lasso, or click an object", "F7", Tool::lasso),
       tool(icon::ruler, "Measure an offset", "F9", Tool::measure),
       tool(icon::hand, "Pan", "F5", Tool::pan)});
  using sandbox::Mirroring;
  const auto symmetry = [&](const char* label, Mirroring kind) {
    const Point middle = session_.camera.centre().cell;
    const Rect about = selected ? session_.selection().box : Rect::between(middle, middle);
    const SetMirror order{sandbox::Mirror::about(about, kind, status.universe.rule)};
    return Action{"", label, "", post(order), true, status.mirror.kind == kind};
  };
  add(brush_menu,
      {symmetry("No symmetry", Mirroring::none), symmetry("Symmetry: left and right", Mirroring::left_right),
       symmetry("Symmetry: top and bottom", Mirroring::top_bottom),
       symmetry("Symmetry: both ways", Mirroring::both_ways),
       symmetry("Symmetry: half turn", Mirroring::half_turn),
       symmetry("Symmetry: quarter turn", Mirroring::quarter_turn),
       symmetry("Symmetry: eight ways", Mirroring::eight_ways)});

  // The Edit menu, and the bar over a selection.
  const auto verb_and = [](const std::string& verb, const std::string& what) {
    return what.empty() ? verb : verb + " " + what;
  };
  const auto select_all = [this] {
    session_.toolbox.tool = Tool::select;
    session_.post(SelectAll{});
  };
  const auto advance = [this](std::int64_t by) { return [this, by] { placing_.advance(by); }; };
  add(edit_menu | undo_rail,
      {{icon::undo, verb_and("Undo", status.undo_label), "Ctrl+Z", post(Undo{}), !status.undo_label.empty()},
       {icon::redo, verb_and("Redo", status.redo_label), "Ctrl+Shift+Z", post(Redo{}),
        !status.redo_label.empty()}});
  add(edit_menu, {separator,
                  {icon::select, "Select all", "Ctrl+A", select_all},
                  {icon::shrink, "Shrink selection", "S", post(ShrinkSelection{}), selected},
                  {icon::close, "Deselect", "Escape", [this] { session_.select({}); }, selected}});
  add(selection_bar | editing_help, {{icon::rewind, "Rewind the piece", ",", advance(-1), has_piece},
                                     {icon::advance, "Advance the piece", ".", advance(1), has_piece},
                                     separator});
  add(edit_menu | selection_bar,
      {{icon::cut, "Cut", "Ctrl+X", copy_with(Cut{}), selected},
       {icon::copy, "Copy", "Ctrl+C", copy_with(Copy{}), selected},
       {icon::paste, "Paste", "Ctrl+V",
        [this] { use_clipboard(std::bind_front(&Placing::paste, &placing_)); }},
       separator,
       {icon::rotate_left, "Rotate left", "<", post(TurnSelection{Turn::anticlockwise}), selected},
       {icon::rotate_right, "Rotate right", ">", post(TurnSelection{Turn::clockwise}), selected},
       {icon::flip_x, "Flip left to right", "X", post(TurnSelection{Turn::flip_x}), selected},
       {icon::flip_y, "Flip top to bottom", "Y", post(TurnSelection{Turn::flip_y}), selected},
       separator,
       {icon::trash, "Clear inside", "Delete", post(ClearInside{}), selected},
       {icon::crop, "Clear outside", "Shift+Delete", post(ClearOutside{}), selected},
       {icon::random, "Fill at random…", "Ctrl+5", set(prompts_.asking_density, true), selected},
       {icon::star, "Save to library…", "", set(prompts_.asking_name, true), selected}});
  add(edit_menu, {separator,
                  {icon::advance, "Advance or rewind by…", "Ctrl+Shift+Space",
                   set(placing_.asking_generations, true), has_piece}});
  add(edit_menu, identify_.actions());

  // Placing the held pattern or the selection. The first three keys are Golly's.
  using sandbox::PasteMode;
  const auto next_mode = static_cast<PasteMode>((static_cast<int>(toolbox.paste_mode) + 1) % 4);
  const auto nudge = [this](Point by) { return [this, by] { placing_.nudge(by); }; };
  add(editing_help, {{icon::advance, "Advance the selection", "Ctrl+Space", advance(1), has_piece},
                     {icon::paste, "Next paste mode", "Shift+M", set(toolbox.paste_mode, next_mode)},
                     {icon::advance, "Advance outside the selection", "Shift+Space",
                      [this] { placing_.advance_outside(1); }, selected},
                     {"", "Nudge left", "Shift+Left", nudge({-1, 0}), has_piece},
                     {"", "Nudge right", "Shift+Right", nudge({1, 0}), has_piece},
                     {"", "Nudge up", "Shift+Up", nudge({0, -1}), has_piece},
                     {"", "Nudge down", "Shift+Down", nudge({0, 1}), has_piece},
                     {icon::pin, "Place at its own position", "Home",
                      [this] { placing_.stamp_at_own_position(); }, static_cast<bool>(toolbox.held)}});
  const auto paste_mode = [&](const char* label, PasteMode mode) {
    return Action{"", label, "", set(toolbox.paste_mode, mode), true, toolbox.paste_mode == mode};
  };
  add(paste_menu, {paste_mode("Paste with or: add its cells", PasteMode::add),
                   paste_mode("Paste with xor: toggle its cells", PasteMode::toggle),
                   paste_mode("Paste with copy: replace its box", PasteMode::replace),
                   paste_mode("Paste with and: keep the cells in both", PasteMode::intersect)});
  add(palette_only, scripts_.actions());
  return table;
}

}  // namespace petri::ui
