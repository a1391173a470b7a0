#include "ui/sandbox/export_dialog.h"

#include <fmt/format.h>

#include "life/text.h"
#include "media/export.h"
#include "ui/sandbox/forms.h"

namespace petri::ui {
namespace {

enum ExportArea { view_area, selection_area, pattern_area };
constexpr std::array export_sizes{512, 1024, 2048, 4096};
constexpr std::array frame_rates{10, 20, 50};

}  // namespace

std::string file_stem_for(const Status& status) {
  if (!status.path.empty()) {
    return (status.path.extension() == ".gz" ? status.path.stem() : status.path).stem().string();
  }
  constexpr std::size_t longest = 60;
  std::string name = status.description->name;
  std::ranges::replace(name, '/', '-');
  return name.empty() || name.size() > longest ? "pattern" : name;
}

void ExportDialog::show(bool animated) {
  animated_ = animated;
  area_ = session_.selection().empty() ? view_area : selection_area;
  open_ = true;
}

void ExportDialog::draw() {
  draw_options();
  if (const auto path = files_.draw()) write(*path);
}

void ExportDialog::draw_options() {
  constexpr float indent = 110;
  Dialog dialog{animated_ ? "Export a GIF" : "Export a PNG", open_, 440};
  if (!dialog) return;
  form_row("Show", indent);
  segmented("Area", area_,
            {{.label = "The view"},
             {.label = "Selection", .enabled = !session_.selection().empty()},
             {.label = "Everything"}},
            fill);
  form_row("Pixels, at most", indent);
  segmented("Pixels", size_, {{.label = "512"}, {.label = "1024"}, {.label = "2048"}, {.label = "4096"}},
            fill);
  bool complete = true;
  if (animated_) {
    form_row("Generations", indent);
    const auto generations = count_field("Generations", typed_generations_, 1, UINT64_MAX);
    generations_ = generations.value_or(0);
    complete = generations.has_value();
    form_row("Frame rate", indent);
    segmented("Frame rate", frame_rate_, {{.label = "10"}, {.label = "20"}, {.label = "50"}}, fill);
    hint_line(complete ? "It starts at this generation and loops. The board stays as it is."
                       : "Type how many generations the GIF should show.",
              !complete);
  }
  if (!confirmed(dialog, open_, "Export…", complete)) return;
  const std::string extension = animated_ ? ".gif" : ".png";
  files_.show({FileRequest::Kind::save,
               animated_ ? "Save the GIF" : "Save the PNG",
               {{animated_ ? "GIF" : "PNG", {extension}}},
               file_stem_for(session_.status()) + extension});
}

void ExportDialog::write(const std::filesystem::path& path) {
  PictureOptions picture{.size = export_sizes.at(size_), .palette = theme().palette};
  if (area_ == view_area) picture.area = session_.camera.visible();
  if (area_ == selection_area) picture.area = session_.selection();
  const AnimationOptions animation{.generations = generations_,
                                   .frames_per_second = static_cast<double>(frame_rates.at(frame_rate_))};
  session_.post(command::Call{
      "Exporting", [=, animated = animated_](Sandbox& box, const Task& task) {
        Exported made;
        if (animated) {
          box.timeline().lend(
              [&](Engine& engine) { made = write_gif(path, engine, picture, animation, task); });
        } else {
          made = write_png(path, box.timeline().engine(), picture, task);
        }
        box.notify(Notice::success, fmt::format("Exported {}: {} × {} pixels{}.",
                                                in_quotes(path.filename().string()), made.width, made.height,
                                                animated ? fmt::format(", {} frames", made.frames) : ""));
      }});
}

}  // namespace petri::ui
