#include "ui/sandbox/preview.h"

#include "ui/sandbox/forms.h"

namespace petri::ui {

void Preview::Lanes::update(const std::shared_ptr<const Cells>& cells, const Rule& rule,
                            Generation generation) {
  if (std::exchange(cells_, cells) != cells) {
    lanes_.clear();
    job_.start([cells, rule, generation](const Task& task) {
      try {
        if (!cells) return std::vector<Lane>{};
        // lanes_of takes the cells of an even generation.
        const bool odd = rule.alternates() && generation % 2 == 1;
        return lanes_of(odd ? advanced(*cells, {rule}, 1, 1, task) : *cells, rule, task);
      } catch (const OverBudget&) {
        return std::vector<Lane>{};
      }
    });
  }
  if (auto lanes = job_.take()) lanes_ = std::move(*lanes);
}

void Preview::Lanes::draw(Canvas& canvas, Point offset, ImU32 colour) const {
  for (const auto& [cell, x, y, direction] : lanes_)
    canvas.ray(Place{cell + offset}.moved({x, y}), Vec2(direction.x, direction.y), colour);
}

Preview::Preview(Session& session, Placing& placing)
    : session_(session),
      placing_(placing),
      held_lanes_(session.host),
      board_lanes_(session.host),
      look_ahead_(session.host.waker()) {}

void Preview::update() {
  const Toolbox& toolbox = session_.toolbox;
  const Rule& rule = session_.rule();
  shown_ = placing_.under_way();
  held_.reset();
  if (shown_ && toolbox.held) {
    const Overlay ghost = toolbox.held.ghost(*placing_.held_at(), rule);
    held_ = ghost.cells;
    held_offset_ = ghost.offset;
  }
  copy_board();
  const bool lanes = toolbox.view_options.lanes;
  held_lanes_.update(lanes ? held_ : nullptr, rule,
                     toolbox.held.parity().value_or(session_.status().generation));
  board_lanes_.update(
      lanes && board_ ? std::shared_ptr<const Cells>(board_, &std::get<Cells>(board_->content)) : nullptr,
      rule, board_ ? board_->generation : 0);
  if (!board_ || !toolbox.view_options.look_ahead) return look_ahead_.forget();
  look_ahead_.ask(
      {board_, held_, held_offset_, toolbox.paste_mode, toolbox.generations_ahead, toolbox.held.parity()});
}

void Preview::copy_board() {
  const Status& status = session_.status();
  if (!shown_ || status.running) {
    copied_.reset();
    return board_.reset();
  }
  const std::pair version(status.revision, status.generation);
  if (std::exchange(copied_, version) == version) return;
  session_.worker().ask(
      command::GetSmallBoard{},
      [this](sandbox::SharedPattern board) {
        board_ = std::move(board);
        problem_.clear();
      },
      [this](Notice failure) {
        board_.reset();
        problem_ = std::move(failure.text);
      });
}

std::optional<Overlay> Preview::overlay() const {
  if (!look_ahead_.cells()) return std::nullopt;
  return Overlay{.cells = look_ahead_.cells(),
                 .mark = Mark::forecast,
                 .colour = theme().palette.forecast,
                 .opacity = 1.5F};
}

void Preview::decorate(Canvas& canvas) const {
  board_lanes_.draw(canvas, {}, faded(theme().muted, 0.6F));
  held_lanes_.draw(canvas, held_offset_, faded(theme().accent, 0.85F));
}

void Preview::draw_card(const Box& board) {
  Toolbox& toolbox = session_.toolbox;
  if (!shown_ || !toolbox.view_options.look_ahead) return;
  const Card card("look ahead", board, {1, toolbox.view_options.minimap ? 0.3F : 1}, 264, 8);
  ImGui::GetWindowDrawList()->AddCircleFilled(passive_item(10, control_height).centre(), 4,
                                              packed(theme().palette.forecast));
  beside(6);
  label("In");
  beside(6);
  number_field("Generations ahead", toolbox.generations_ahead, 1, sandbox::LookAhead::most_generations, 68);
  beside(6);
  label("generations");
  beside_right(control_height);
  if (icon_button(icon::close, "Stop looking ahead. The View menu brings it back"))
    toolbox.view_options.look_ahead = false;
  const std::string fate = session_.status().running ? "Pause Life to look ahead."
                           : problem_.empty()        ? look_ahead_.fate()
                                                     : problem_;
  // The card keeps its height while the words come and go.
  ImGui::BeginChild("fate", {0, 66}, false, ImGuiWindowFlags_NoScrollbar);
  footnote(fate.empty() ? "…" : fate);
  ImGui::EndChild();
  expose("Fate ahead", fate);
}

}  // namespace petri::ui
