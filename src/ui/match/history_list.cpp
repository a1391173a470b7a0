#include "ui/match/history_list.h"

#include <fmt/chrono.h>

#include "game/match/narration.h"
#include "game/match/unfinished.h"
#include "system/machine.h"
#include "ui/kit/widgets.h"

namespace petri::ui {
namespace {

std::string_view kind_of_match(MatchSettings settings) {
  for (const MatchPreset& preset : match_presets()) {
    settings.universe.board = preset.settings.universe.board;
    if (settings == preset.settings) return preset.name;
  }
  return "Own settings";
}

}  // namespace

std::filesystem::path HistoryList::folder() {
  return user_folder(UserFolder::data) / "history";
}

void HistoryList::read() {
  constexpr std::size_t most_shown = 100;
  rows_.emplace();
  for (const std::filesystem::path& file : newest_json_files(folder())) {
    if (rows_->size() == most_shown) break;
    std::error_code error;
    const auto time = std::chrono::floor<std::chrono::seconds>(
        std::chrono::file_clock::to_sys(std::filesystem::last_write_time(file, error)));
    Row row{file,
            {fmt::format("{:%Y-%m-%d %H:%M}", fmt::localtime(std::chrono::system_clock::to_time_t(time))),
             "Cannot be read"}};
    try {
      const Record record = read_record(file);
      const MatchSetup& setup = record.setup;
      const std::optional<MatchResult>& result = record.result;
      row.columns[1] = fmt::format("{} and {}", setup.contestants[0].name, setup.contestants[1].name);
      row.columns[2] = kind_of_match(setup.settings);
      if (result) row.columns[3] = fmt::format("{}, {}", tell_winner(*result, setup), tell_score(*result));
    } catch (const InputError& damage) {
      row.columns[3] = damage.what();
    }
    rows_->push_back(std::move(row));
  }
}

SetupChoice HistoryList::draw() {
  if (!rows_) read();
  SetupChoice choice;
  text("Finished matches", Font::bold);
  paragraph(rows_->empty() ? "Every match that you finish is kept here."
                           : "Click one to replay it, or to try a round again.",
            Font::body, theme().muted);
  ImGui::BeginChild("history");
  for (const auto& [file, columns] : *rows_) {
    ImGui::PushID(file.c_str());
    Item item = interactive_item(columns[1], room(), narrow() ? 48 : control_height, true, columns[3]);
    if (item.hovered) fill_box(item.box, theme().control);
    if (item.clicked) choice = RecordToOpen{file};
    item.box.cut_left(item_gap);
    // In a narrow window, the kind of match and its result go on a second line.
    Box line = narrow() ? item.box.cut_top(24) : item.box;
    text_in(line.cut_left(140), columns[0], Font::body, theme().muted);
    text_in(line.cut_left(std::min(line.width, 260.0F)), columns[1], Font::body, theme().text);
    if (narrow()) line = item.box;
    text_in(line.cut_left(narrow() ? 96 : 120), columns[2], Font::body, theme().muted);
    text_in(line, columns[3], Font::body, theme().text);
    ImGui::PopID();
  }
  ImGui::EndChild();
  return choice;
}

}  // namespace petri::ui
