#include "ui/match/match_screen.h"

#include <fmt/format.h>

#include <atomic>
#include <random>
#include <utility>

#include "bots/players.h"
#include "engines/chooser.h"
#include "system/files.h"
#include "system/machine.h"
#include "ui/kit/file_dialog.h"
#include "ui/kit/popups.h"
#include "ui/match/match_page.h"
#include "ui/match/setup_page.h"

namespace petri::ui {
namespace {

class MatchScreen final : public Screen {
 public:
  MatchScreen(Host& host, LibraryPanel& library, const EngineOptions& options)
      : host_(host),
        library_(library),
        options_(options),
        setup_(host.settings(), unfinished_folder_),
        files_(host.settings()),
        opening_([&host] { host.wake(); }) {}

  void update() override {
    if (page_) page_->session().update();
    std::erase_if(retiring_, [](const auto& page) { return page->session().closed(); });
    if (auto story = opening_.take()) offer(std::move(*story), resumed_file_, !resumed_file_.empty());
  }

  void draw_header(const Box& /*area*/) override {
    if (button({.icon = icon::plus,
                .label = "New match",
                .tip = "Back to the set-up. An unfinished match is kept",
                .keys = "Ctrl+N",
                .tone = Tone::quiet,
                .enabled = page_ != nullptr})) {
      leave();
    }
    beside(2);
    if (button({.icon = icon::folder_open,
                .label = "Open",
                .tip = "Resume or replay a saved match",
                .keys = "Ctrl+O",
                .tone = Tone::quiet})) {
      ask_for_file(FileRequest::Kind::open);
    }
    beside(2);
    if (button({.icon = icon::save,
                .label = "Save",
                .tip = "Save the match as a record",
                .keys = "Ctrl+S",
                .tone = Tone::quiet,
                .enabled = page_ != nullptr})) {
      ask_for_file(FileRequest::Kind::save);
    }
    beside(2);
    if (button(
            {.icon = icon::flag, .label = "Resign", .tone = Tone::quiet, .enabled = !may_resign().empty()})) {
      asking_to_resign_ = true;
    }
  }

  void draw(const Box& area) override {
    // The page is replaced before it draws, since a frame's drawing refers to its canvas.
    reporting_errors([&] {
      if (const auto change = std::exchange(change_, nullptr)) change();
    });
    if (page_) {
      carry_out(page_->draw(area));
    } else {
      carry_out(setup_.draw(area));
    }
    if (const auto path = files_.draw()) reporting_errors([&] { saving_ ? save(*path) : open(*path); });
    draw_resign_dialog();
    draw_opening_dialog();
    draw_trust_dialog();
    if (change_) redraw_in();
  }

  void set_shown(bool shown) override {
    if (!shown && page_) page_->session().pause();
    if (shown) host_.set_title("Match");
    setup_.refresh();
  }

  bool open_file(const std::filesystem::path& path) override {
    if (path.extension() != ".json") return false;
    open(path);
    return true;
  }

  std::vector<KeyHelp> keys() override {
    return {{"Enter", "Start or finish a turn, go, pause"},
            {"Space", "One generation"},
            {"End", "Skip to the end of the round"},
            {"Ctrl+Z", "Undo"},
            {"Ctrl+Shift+Z", "Redo"},
            {"Delete", "Take back all of this turn's pieces"},
            {"G", "Forecast"},
            {"H", "Hint"},
            {"< >", "Rotate the held pattern"},
            {"X Y", "Flip the held pattern"},
            {"F", "Fit the board"},
            {"Ctrl+N", "New match"},
            {"Ctrl+O", "Open a record"},
            {"Ctrl+S", "Save a record"}};
  }

 private:
  void carry_out(AfterMatch choice) {
    if (choice == AfterMatch::rematch) begin_afresh(page_->session().setup(), trusted_);
    if (choice == AfterMatch::new_match) leave();
    if (choice == AfterMatch::save) ask_for_file(FileRequest::Kind::save);
  }

  void carry_out(const SetupPage::Choice& choice) {
    if (const auto* setup = std::get_if<MatchSetup>(&choice)) begin_afresh(*setup, true);
    if (const auto* file = std::get_if<std::filesystem::path>(&choice)) resume(*file, true);
  }

  MatchServices services() const {
    return {.worker = {.simulation = {.timeline = {.engines = {options_, Graphics::none}},
                                      .wake = [&host = host_] { host.wake(); }},
                       .context = host_.make_worker_context()},
            .make_player = [](const std::string& spec, std::uint64_t seed) {
              return make_player(spec, {.seed = seed});
            }};
  }

  void retire_page() {
    if (!page_) return;
    page_->session().close();
    retiring_.push_back(std::move(page_));
    setup_.refresh();
  }

  void leave() {
    change_ = [this] { retire_page(); };
  }

  /// `file` is where the match is already kept, if it is.
  void begin(MatchStory story, const std::filesystem::path& file) {
    change_ = [this, shared = std::make_shared<MatchStory>(std::move(story)), file] {
      retire_page();
      page_ = std::make_unique<MatchPage>(std::move(*shared), services(),
                                          file.empty() ? new_unfinished_file(unfinished_folder_) : file,
                                          library_, host_);
    };
  }

  /// Begins a match. Unless `trusted`, it first asks before it starts any outside program.
  void offer(MatchStory story, const std::filesystem::path& file, bool trusted) {
    const bool starts =
        !story.match.result() && std::ranges::any_of(story.setup.contestants, &Contestant::program);
    if (starts && !trusted) {
      untrusted_ = std::move(story);
      asking_to_run_ = true;
      return;
    }
    trusted_ = trusted;
    begin(std::move(story), file);
  }

  void begin_afresh(MatchSetup setup, bool trusted) {
    setup.seed = std::random_device{}();
    offer(MatchStory(setup), {}, trusted);
  }

  void open(const std::filesystem::path& path) { resume(path, false); }

  /// `own` is for a file in the folder of unfinished matches.
  void resume(const std::filesystem::path& path, bool own) {
    resumed_file_ = own ? path : std::filesystem::path();
    opening_.start([this, path](const Task& task) {
      const Record record = read_record(path);
      const auto engine = make_engine(record.setup.settings.universe, options_);
      return story_of(record, *engine, task);
    });
  }

  void save(const std::filesystem::path& path) {
    if (!page_) return;
    write_file(path, write_record(page_->session().record()));
    toast(fmt::format("Saved {}", path.filename().string()), Notice::success);
  }

  void ask_for_file(FileRequest::Kind kind) {
    saving_ = kind == FileRequest::Kind::save;
    files_.show({kind,
                 saving_ ? "Save the match" : "Open a match",
                 {{"Match records", {".json"}}},
                 saving_ ? "match.json" : ""});
  }

  std::vector<Seat> may_resign() const {
    std::vector<Seat> seats;
    if (!page_ || page_->session().result()) return seats;
    const MatchSession& session = page_->session();
    if (session.turn()) return {session.turn()->seat()};
    std::ranges::copy_if(both_seats, std::back_inserter(seats),
                         [&](Seat seat) { return session.setup().contestant(seat).human(); });
    return seats;
  }

  void draw_resign_dialog() {
    const std::vector<Seat> seats = may_resign();
    if (seats.empty()) asking_to_resign_ = false;
    Dialog dialog("Resign the match?", asking_to_resign_);
    if (!dialog) return;
    paragraph("A player who resigns loses, whatever the score.", Font::body, theme().muted);
    for (const Seat seat : seats) {
      ImGui::PushID(number_of(seat));
      if (button({.icon = icon::flag,
                  .label = page_->session().name(seat) + " resigns",
                  .tone = Tone::danger,
                  .width = fill})) {
        page_->session().resign(seat);
        asking_to_resign_ = false;
      }
      ImGui::PopID();
    }
    if (button({.label = "Play on", .width = fill})) asking_to_resign_ = false;
  }

  void draw_opening_dialog() {
    constexpr double patience = 0.3;
    const bool wanted = opening_.busy() && !opening_.cancelled();
    if (wanted) redraw_in(0.1);
    const bool slow = wanted && opening_.seconds() > patience;
    showing_progress_ = slow;
    if (Dialog dialog{"Checking the record", showing_progress_}) {
      progress_bar(opening_.progress());
      if (dialog.buttons({{.label = "Cancel"}}) == 0) showing_progress_ = false;
    }
    if (slow && !showing_progress_) opening_.cancel();
  }

  void draw_trust_dialog() {
    Dialog dialog("Run this record's program?", asking_to_run_, 520);
    if (!dialog) return;
    paragraph(
        "A player in this record is a program, which would run with your rights. Go on only if you trust "
        "it.");
    for (const Contestant& contestant : untrusted_->setup.contestants) {
      // Escaped, so that no part of the command can hide behind a control character.
      if (contestant.program())
        paragraph(fmt::format("{:?}", contestant.player), Font::bold, theme().warning);
    }
    const int answer = dialog.buttons({{.label = "Cancel"}, {.label = "Run it", .tone = Tone::danger}});
    if (answer >= 0) asking_to_run_ = false;
    if (answer == 1) offer(std::move(*untrusted_), {}, true);
  }

  Host& host_;
  LibraryPanel& library_;
  EngineOptions options_;
  std::filesystem::path unfinished_folder_ = user_folder(UserFolder::state) / "matches";
  SetupPage setup_;
  FileDialog files_;
  bool saving_ = false;
  bool asking_to_resign_ = false;

  bool trusted_ = false;  // Whether the user chose, or agreed to, the players of the match on the page.
  std::optional<MatchStory> untrusted_;
  bool asking_to_run_ = false;

  std::unique_ptr<MatchPage> page_;
  std::vector<std::unique_ptr<MatchPage>> retiring_;  // Until their threads have ended.
  std::function<void()> change_;

  std::filesystem::path resumed_file_;
  bool showing_progress_ = false;
  Job<MatchStory> opening_;
};

}  // namespace

std::unique_ptr<Screen> make_match_screen(Host& host, LibraryPanel& library, const EngineOptions& options) {
  return std::make_unique<MatchScreen>(host, library, options);
}

}  // namespace petri::ui
