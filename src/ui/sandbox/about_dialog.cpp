#include "ui/sandbox/about_dialog.h"

#include <fmt/ranges.h>

#include <sstream>

#include "base/text.h"
#include "life/rules/history_rule.h"
#include "system/browser.h"
#include "ui/kit/popups.h"

namespace petri::ui {

std::string title_of(const Status& status) {
  return status.path.empty() ? status.description->name : status.path.filename().string();
}

void AboutDialog::draw() {
  draw_reading();
  draw_editing();
}

void AboutDialog::draw_reading() {
  Dialog dialog{"About this pattern", reading_, 600};
  if (!dialog) return;
  const Status& status = session_.status();
  const Description& about = *status.description;
  const std::string name = about.name.empty() ? title_of(status) : about.name;
  paragraph(name.empty() ? "Untitled" : name, Font::heading);
  expose("Pattern name", name);
  if (!about.author.empty()) paragraph(about.author);
  // A browser's folders mean nothing to its user.
  const std::filesystem::path file = in_browser ? status.path.filename() : status.path;
  footnote(fmt::format("{}  ·  {}{}{}", to_string(status.universe),
                       counted(population_of(status.census, status.universe.rule), "cell"),
                       file.empty() ? "" : "\n", file.string()));
  if (!about.comments.empty()) {
    const float height = std::min(static_cast<float>(about.comments.size()) * 19 + 20, 300.0F);
    ImGui::BeginChild("comments", {0, height}, false, ImGuiWindowFlags_HorizontalScrollbar);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 2});
    for (const std::string& comment : about.comments) paragraph(comment);
    ImGui::PopStyleVar();
    ImGui::EndChild();
  }
  const int choice = dialog.closing_buttons(
      {{.icon = icon::pencil, .label = "Edit…"}, {.label = "Close", .keys = "Enter", .tone = Tone::primary}});
  if (choice != 0) return;
  editing_ = true;
  edited_ = {about.name, about.author};
  comments_ = fmt::format("{}", fmt::join(about.comments, "\n"));
}

void AboutDialog::draw_editing() {
  constexpr float indent = 64;
  Dialog dialog{"Describe this pattern", editing_, 720};
  if (!dialog) return;
  form_row("Name", indent);
  text_field("Name", edited_.name, {.focus = dialog.appearing()});
  form_row("Author", indent);
  text_field("Author", edited_.author);
  text_area("Comments", comments_, 260);
  footnote("LifeViewer's [[ ZOOM 8 X 0 Y 0 STEP 4 GPS 30 ]] says how the pattern opens.");
  // Enter does not apply, because it starts a new line in the comments.
  if (dialog.closing_buttons({{.label = "Cancel"}, {.label = "Apply", .tone = Tone::primary}}) != 1) return;
  std::erase(comments_, '\r');
  std::istringstream lines(comments_);
  for (std::string line; std::getline(lines, line);) edited_.comments.push_back(line);
  session_.post(command::Describe{edited_});
}

}  // namespace petri::ui
