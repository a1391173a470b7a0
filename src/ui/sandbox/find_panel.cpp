#include "ui/sandbox/find_panel.h"

#include <fmt/format.h>

#include "analysis/plain_cells.h"
#include "base/text.h"
#include "gl/devices.h"
#include "ui/sandbox/forms.h"

namespace petri::ui {
namespace {

/// Takes `replaced` off the board and puts a predecessor on it, as one step to undo.
void replace_cells(sandbox::Sandbox& box, const Cells& replaced, const Pattern& predecessor) {
  Engine& engine = box.timeline().engine();
  // Other results are advanced to match the board, but a predecessor would then no longer be one.
  if (predecessor.universe.rule.alternates() && predecessor.generation != engine.generation() % 2) {
    throw InputError(fmt::format(
        "the rule flashes, and this predecessor starts in an {} generation; step once, and stamp again",
        predecessor.generation == 0 ? "even" : "odd"));
  }
  const auto& cells = std::get<Cells>(predecessor.content);
  const State state = engine.universe().rule.two_colours() ? box.editor().drawing_state() : live_state;
  sandbox::Edit edit = sandbox::pasting(engine, cells.in_state(state), sandbox::PasteMode::add);
  edit.erased = replaced.cropped(engine.universe().board.area());
  box.editor().apply(std::move(edit));
}

/// An error's message as a sentence.
std::string as_sentence(std::string message) {
  if (!message.empty()) message[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(message[0])));
  return message + ".";
}

}  // namespace

void FindPanel::draw() {
  try {
    if (job_.take()) redraw_in();  // The list learns its new height a frame late.
  } catch (const std::exception& error) {
    problem_ = as_sentence(error.what());
  }
  const bool busy = job_.busy();
  ImGui::BeginDisabled(busy);
  if (form_.draw()) problem_.clear();
  ImGui::EndDisabled();
  if (button({.icon = busy ? icon::pause : icon::play,
              .label = busy ? "Stop finding" : "Start finding",
              .tone = Tone::primary,
              .width = fill}))
    busy ? stop() : ask_for_cells();

  std::unique_lock lock(mutex_);
  const std::shared_ptr<const find::Report> report = report_;
  const std::string card_notice = card_notice_;
  lock.unlock();
  if (!problem_.empty()) problem_line(problem_);
  if (job_.busy()) {
    // The share of a SAT search or of endless collisions says little of the time that is left.
    progress_bar(report && kind_ == FindForm::Kind::catalyst ? report->fraction : -1);
    redraw_in(0.1);
  }
  if (!report) {
    if (problem_.empty() && !job_.busy()) footnote(form_.explanation());
    return;
  }
  footnote(report->summary());
  expose("Find outcome", job_.busy() ? "running" : report->outcome());
  if (!card_notice.empty()) footnote(card_notice);
  draw_results(*report);
}

void FindPanel::ask_for_cells() {
  if (!form_.needs_cells()) return start({});
  session_.worker().ask(command::GetSelectedOrAll{}, [this](const Pattern& selected) {
    if (!job_.busy()) start(selected);
  });
}

void FindPanel::start(const Pattern& selected) {
  find::Request request;
  // One core is left for the window and the board.
  find::Options options{.threads = std::max(static_cast<int>(std::thread::hardware_concurrency()) - 1, 1),
                        .max_memory = session_.max_memory / 2};
  try {
    request = form_.request(selected);
    options.limit = form_.limit();
  } catch (const std::exception& error) {  // A catalyst's file may also be unreadable or too large.
    problem_ = as_sentence(error.what());
    return;
  }
  if (gl::has_opengl_45() && !gl::is_software()) options.open_card = search_device({});
  options.on_card_left_out = [this](std::string notice) {
    const std::lock_guard lock(mutex_);
    card_notice_ = std::move(notice);
  };
  options.on_progress = [this](const find::Report& so_far) { publish(so_far); };

  problem_.clear();
  kind_ = form_.kind();
  has_place_ = kind_ != FindForm::Kind::collision && (form_.needs_cells() || !session_.selection().empty());
  const auto* const predecessor = std::get_if<find::Predecessor>(&request.wanted);
  replaced_ = predecessor ? base_rule_cells(predecessor->target, request.universe.rule) : Cells();
  chosen_.reset();
  report_.reset();
  card_notice_.clear();
  stop_ = {};
  job_.start([=, this, stop = stop_](const Task& task) mutable {
    const std::stop_callback relay(task.stop, [&] { stop.request_stop(); });
    publish(find::run(request, options, stop.get_token()));
  });
}

void FindPanel::publish(find::Report report) {
  const std::lock_guard lock(mutex_);
  report_ = std::make_shared<const find::Report>(std::move(report));
}

void FindPanel::draw_results(const find::Report& report) {
  if (report.results.empty()) return;
  if (std::ranges::find(report.results, chosen_) == report.results.end()) chosen_ = report.results.front();
  earlier_thumbnails_ = std::exchange(thumbnails_, {});
  rows_.list(report.results.size(), control_height + item_gap,
             [&](std::size_t index) { draw_row(report, index); });
  draw_chosen(report);
}

void FindPanel::draw_row(const find::Report& report, std::size_t index) {
  const SharedResult& result = report.results[index];
  const Rect box = box_of(result->cells);
  const std::string size = counted(result->cells.size(), "cell");
  std::string title = size;
  std::string detail = fmt::format("{} × {}", box.width, box.height);
  if (result->generation != 0) detail = fmt::format("Done at generation {}", with_commas(result->generation));
  if (!result->leaves.empty()) {
    title = result->leaves;
    const auto group =
        std::ranges::find(report.results, title, &find::Result::leaves) - report.results.begin();
    detail = fmt::format("Place {} of {} that leave this", static_cast<std::ptrdiff_t>(index) - group + 1,
                         std::ranges::count(report.results, title, &find::Result::leaves));
  }
  const Item item =
      interactive_item(fmt::format("Result {}", index + 1), room(), pattern_row_height, true, size);
  if (item.hovered && !result->leaves.empty()) tooltip("Leaves " + result->leaves);
  if (item.clicked) chosen_ = result;

  thumbnails_.insert(earlier_thumbnails_.extract(result));
  if (!thumbnails_.contains(result))
    thumbnails_.emplace(result, LibraryPattern{to_cells(result->cells), report.universe.rule, {}, box});
  const Box frame = draw_pattern_row(item, result == chosen_, title, detail, "", theme().muted);
  thumbnails_.at(result).draw(frame.min(), 0, 1);
}

void FindPanel::draw_chosen(const find::Report& report) {
  const float width = std::floor((room() - item_gap) / 2);
  if (button({.icon = icon::pin,
              .label = "Stamp",
              .tip = has_place_ ? "Put it in its place on the board"
                                : "Pick it up, and click to put it on the board",
              .width = width}))
    stamp(report.pattern_of(*chosen_));
  beside();
  if (button({.icon = icon::plus, .label = "In a tab", .tip = "Open it in a new tab", .width = width})) {
    session_.toolbox.for_new_tab = report.pattern_of(*chosen_);
    redraw_in();
  }
}

void FindPanel::stamp(const Pattern& result) {
  const auto& cells = std::get<Cells>(result.content);
  const Rule& rule = result.universe.rule;
  if (!has_place_) {
    session_.toolbox.held.hold("Found pattern", cells);
    return session_.toolbox.held.set_source(rule, result.generation);
  }
  if (replaced_.empty()) {
    const auto parity = rule.alternates() ? std::optional(result.generation) : std::nullopt;
    return session_.post(command::StampInStep{cells, sandbox::PasteMode::add, parity});
  }
  const auto replace = [replaced = replaced_, result](sandbox::Sandbox& box, const Task&) {
    replace_cells(box, replaced, result);
  };
  replaced_.overlay(cells);  // The next predecessor that is stamped replaces this one.
  session_.post(command::Call<decltype(replace)>{"Placing", replace});
}

}  // namespace petri::ui
