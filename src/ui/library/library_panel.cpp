#include "ui/library/library_panel.h"

#include <fmt/format.h>

#include <utility>

#include "base/text.h"
#include "life/rules/history_rule.h"
#include "system/machine.h"
#include "ui/kit/popups.h"

namespace petri::ui {
namespace {

std::string credit_of(const LibraryEntry& entry, const LibraryPattern* pattern) {
  const std::string& author =
      pattern == nullptr || entry.built_in ? entry.discoverer : pattern->description.author;
  if (author.empty()) return entry.category;
  return entry.year == 0 ? author : fmt::format("{}, {}", author, entry.year);
}

std::string summary_of(const LibraryEntry& entry, const LibraryPattern& pattern, const Rule& rule) {
  std::string summary = fmt::format("{}×{}, {}.", with_commas(pattern.bounds.width),
                                    with_commas(pattern.bounds.height), counted(pattern.cost, "cell"));
  if (entry.claim) summary += fmt::format(" {}.", describe(*entry.claim));
  if (base_rule(pattern.rule) != base_rule(rule)) {
    summary += fmt::format(" Made for {}; it will behave differently here.", to_string(pattern.rule));
  }
  return summary;
}

}  // namespace

LibraryPanel::LibraryPanel(Host& host, std::size_t max_memory)
    : host_(host),
      library_(user_folder(UserFolder::data), max_memory, host.waker()),
      files_(host.settings()) {}

std::vector<LibraryEntry> LibraryPanel::find(std::string_view query, const Rule& rule, std::size_t most) {
  if (library_.update()) rule_.reset();  // Makes the next draw() list the entries again.
  std::vector<LibraryEntry> entries;
  for (const std::size_t index : library_.search(query, "", rule)) {
    if (entries.size() < most) entries.push_back(library_.entries()[index]);
  }
  return entries;
}

void LibraryPanel::add(const std::filesystem::path& path) {
  library_.add_source(path);
  reveal(std::filesystem::absolute(path).lexically_normal().string(), false);
  toast(fmt::format("Added {} to the library.", in_quotes(path.filename().string())), Notice::success);
}

/// Selects the first entry whose id is `id` or lies in that folder, once it is listed.
void LibraryPanel::reveal(std::string id, bool taking) {
  reset_browsing();
  wanted_ = std::move(id);
  taking_ = taking;
}

void LibraryPanel::reset_browsing() {
  query_.clear();
  category_ = 0;
  was_reset_ = true;
}

std::optional<Pattern> LibraryPanel::draw(HeldPattern& held, const LibraryOptions& options) {
  // Read before update(), so that a listing which ends in between is still awaited in the next frame.
  listing_ = library_.listing();
  bool changed = library_.update();
  changed |= std::exchange(rule_, options.rule) != options.rule;
  for (std::string& notice : library_.take_notices()) toast(std::move(notice), Notice::warning);
  if (changed) list_categories();
  const bool refiltered = draw_filters() || std::exchange(was_reset_, false);
  if (changed || refiltered)
    found_ = library_.search(query_, category_ == 0 ? "" : categories_[category_], *rule_);

  if (chosen_ && (held ? held.name() != chosen_->name : chosen_is_held_)) chosen_.reset();
  if (refiltered) scroll_to_ = 0;
  if (!wanted_.empty()) choose_wanted(held);
  draw_list(held, options);
  return chosen_ ? draw_chosen(held, options) : std::nullopt;
}

void LibraryPanel::choose_wanted(HeldPattern& held) {
  const std::string folder = (std::filesystem::path(wanted_) / "").string();
  const auto row = std::ranges::find_if(found_, [&](std::size_t index) {
    return library_.entries()[index].id == wanted_ || library_.entries()[index].id.starts_with(folder);
  });
  if (row == found_.end()) {
    if (!listing_) wanted_.clear();
    return;
  }
  const LibraryEntry& entry = library_.entries()[*row];
  const PatternLookup lookup = library_.pattern(entry);
  if (lookup.loading()) return;
  held.release();
  chosen_is_held_ = taking_ && lookup.pattern;
  if (chosen_is_held_) {
    held.hold(entry.name, lookup.pattern->cells);
    held.set_source(lookup.pattern->rule, lookup.pattern->generation);
  }
  chosen_ = entry;
  scroll_to_ = static_cast<float>(std::max<std::ptrdiff_t>(row - found_.begin() - 2, 0)) * pattern_row_height;
  wanted_.clear();
}

void LibraryPanel::list_categories() {
  const std::string before = categories_[category_];
  categories_ = library_.categories(*rule_);
  categories_.insert(categories_.begin(), "All patterns");
  const auto same = std::ranges::find(categories_, before);
  category_ = same == categories_.end() ? 0 : static_cast<int>(same - categories_.begin());
}

/// Returns whether the search or the category changed.
bool LibraryPanel::draw_filters() {
  bool changed =
      text_field("Search patterns", query_, {.hint = "Search patterns", .width = narrow() ? 150 : fill});
  if (narrow()) beside();
  changed |= dropdown("Category", category_, categories_, room() - control_height - item_gap);
  beside();
  reporting_errors([&] { draw_sources_menu(); });
  files_.draw();
  return changed;
}

void LibraryPanel::draw_sources_menu() {
  const Menu menu({.icon = icon::plus, .tip = "Add your own patterns"});
  if (!menu) return;
  const auto add_choice = [this](const std::filesystem::path& path) { add(path); };
  if (menu_item({.icon = icon::file, .label = "Add a file…"}))
    files_.show({FileRequest::Kind::open, "Add a file to the library"}, add_choice);
  if (menu_item({.icon = icon::folder, .label = "Add a folder…"}))
    files_.show({FileRequest::Kind::folder, "Add a folder to the library"}, add_choice);
  const std::vector<std::filesystem::path> sources = library_.sources();
  if (!sources.empty()) menu_separator();
  for (const auto& source : sources) {
    ImGui::PushID(source.c_str());
    const bool forget = menu_item({.icon = icon::close,
                                   .label = fmt::format("Forget {}", source.filename().string()),
                                   .tip = fmt::format("{} stays on the disk", source.string())});
    ImGui::PopID();
    if (forget) library_.remove_source(source);
  }
}

void LibraryPanel::draw_list(HeldPattern& held, const LibraryOptions& options) {
  earlier_thumbnails_ = std::exchange(thumbnails_, {});
  ImGui::BeginChild("patterns", {0, chosen_ ? -chosen_height_ : 0});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  sharpen_edges();
  if (scroll_to_) {
    ImGui::SetScrollY(*std::exchange(scroll_to_, std::nullopt));
    redraw_in();
  }
  for_rows_in_view(found_.size(), pattern_row_height, [&](std::size_t row) {
    ImGui::PushID(static_cast<int>(row));
    draw_row(library_.entries()[found_[row]], held, options);
    ImGui::PopID();
  });
  if (found_.empty() || library_.listing()) {
    space(32);
    centred_text(library_.listing() ? "Reading folders…" : "No pattern matches", Font::body, theme().muted);
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

void LibraryPanel::draw_row(const LibraryEntry& entry, HeldPattern& held, const LibraryOptions& options) {
  const auto [pattern, error] = library_.pattern(entry);
  const Item item = interactive_item(entry.name, room(), pattern_row_height, true,
                                     pattern ? std::to_string(pattern->cost) : error);
  if (pattern && held.pick_up_from(item, entry.name, pattern->cells)) {
    held.set_source(pattern->rule, pattern->generation);
    chosen_ = entry;
    chosen_is_held_ = true;
  }
  if (item.clicked && !error.empty()) toast(error, Notice::error);
  if (item.hovered) {
    tooltip(pattern ? fmt::format("{}\n{}", entry.name, summary_of(entry, *pattern, options.rule)) : error);
  }

  const bool too_costly = pattern && options.pieces && pattern->cost > *options.pieces;
  const float opacity = too_costly || !error.empty() ? 0.45F : 1;
  const Box frame = draw_pattern_row(item, chosen_ && chosen_->id == entry.id, entry.name,
                                     error.empty() ? credit_of(entry, pattern.get()) : "Cannot be stamped",
                                     pattern ? abbreviated(static_cast<double>(pattern->cost)) : "",
                                     too_costly ? theme().bad : theme().muted, opacity);
  if (!pattern)
    return text_in(frame, error.empty() ? icon::more : icon::warning, Font::body, theme().muted, 0.5F);
  thumbnails_.insert(earlier_thumbnails_.extract(pattern));
  thumbnails_.try_emplace(pattern, *pattern).first->second.draw(frame.min(), options.player, opacity);
}

/// Describes the chosen pattern, under the list.
std::optional<Pattern> LibraryPanel::draw_chosen(HeldPattern& held, const LibraryOptions& options) {
  const auto pattern = library_.pattern(*chosen_).pattern;
  if (!pattern) return std::nullopt;
  const float top = ImGui::GetCursorPosY();
  fill_box(passive_item(room(), 1), theme().line, 0);
  paragraph(summary_of(*chosen_, *pattern, options.rule), Font::small);
  if (!chosen_->note.empty() && !narrow()) footnote(chosen_->note);

  std::optional<Pattern> opened;
  if (options.can_open && button({.icon = icon::folder_open,
                                  .label = "Open on its own",
                                  .tip = "Replace the board with this pattern"})) {
    held.release();
    if (chosen_->built_in) {
      opened = Pattern{{pattern->rule, {}}, 0, pattern->cells, pattern->description};
    } else {
      host_.open_file(chosen_->id);
    }
  }
  if (library_.is_saved(*chosen_)) {
    if (options.can_open) beside();
    deleting_ |= button({.icon = icon::trash, .tip = "Delete this saved pattern"});
    confirm_deletion(held);
  }
  if (const float height = ImGui::GetCursorPosY() - top; std::exchange(chosen_height_, height) != height) {
    redraw_in();
  }
  return opened;
}

void LibraryPanel::confirm_deletion(HeldPattern& held) {
  Dialog dialog("Delete this pattern?", deleting_);
  if (!dialog) return;
  paragraph(fmt::format("{} will be gone for good.", in_quotes(chosen_->name)));
  if (!dialog.confirmed_danger("Keep it", "Delete")) return;
  held.release();
  reporting_errors([&] { library_.delete_saved(*chosen_); });
  chosen_is_held_ = true;  // Makes the next draw() clear the choice, since nothing is held now.
}

}  // namespace petri::ui
