#include "ui/match/match_screen.h"

#include <fmt/format.h>

#include <utility>

#include "engines/chooser.h"
#include "game/bots/players.h"
#include "game/learn/ladder.h"
#include "game/remote/move_file.h"
#include "system/files.h"
#include "system/machine.h"
#include "ui/kit/file_dialog.h"
#include "ui/kit/popups.h"
#include "ui/match/match_page.h"
#include "ui/match/puzzle_page.h"
#include "ui/match/setup_page.h"

namespace petri::ui {
namespace {

const FileType match_files{"Matches and move files", {".json"}};

class MatchScreen final : public Screen {
 public:
  MatchScreen(Host& host, LibraryPanel& library, const WindowRequest& request)
      : host_(host),
        library_(library),
        options_(request.options),
        setup_(host.settings(), unfinished_folder_),
        files_(host.settings()),
        opening_(host.waker()) {
    reporting_errors([&] {
      if (!request.record.empty()) open(request.record);
      if (request.invitation) play_apart(request.invitation);
    });
  }

  void update() override {
    if (puzzle_) puzzle_->update();
    if (page_) update_page();
    std::erase_if(retiring_, [](const auto& page) { return page->session().closed(); });
    if (joining_) update_joining();
    if (auto start = opening_.take()) offer(std::move(*start), resumed_file_, !resumed_file_.empty());
  }

  void draw_header(const Box& /*area*/) override {
    const auto quiet_button = [](const char* glyph, const char* words, const char* tip, const char* keys,
                                 bool enabled) {
      const bool clicked = button({narrow() ? "" : glyph, words, tip, keys, Tone::quiet, false, enabled});
      beside(2);
      return clicked;
    };
    if (quiet_button(icon::plus, "New match", "Back to the set-up. An unfinished match is kept", "Ctrl+N",
                     page_ || puzzle_))
      leave();
    if (quiet_button(icon::folder_open, "Open", "Open a saved match, or a friend's move file", "Ctrl+O",
                     true))
      ask_to_open();
    if (quiet_button(icon::save, "Save", "Save the match as a record", "Ctrl+S", page_ != nullptr))
      ask_to_save();
    if (quiet_button(icon::flag, "Resign", "", "", !may_resign().empty())) asking_to_resign_ = true;
  }

  void draw(const Box& area) override {
    // Replace the page before drawing it: ImGui's draw lists refer to the page's canvas until the frame ends.
    reporting_errors([&] {
      if (const auto change = std::exchange(change_, nullptr)) change();
    });
    if (page_) {
      carry_out(page_->draw(area));
    } else if (puzzle_) {
      if (puzzle_->draw(area)) go_on_from_puzzle();
    } else {
      carry_out(setup_.draw(area));
    }
    files_.draw();
    draw_resign_dialog();
    draw_opening_dialog();
    draw_joining_dialog();
    draw_trust_dialog();
    if (change_) redraw_in();
  }

  void set_shown(bool shown) override {
    if (!shown && page_) page_->session().playback().pause();
    if (shown) host_.set_title("Match");
    setup_.refresh();
  }

  bool open_file(const std::filesystem::path& path) override {
    if (!is_record_name(path)) return false;
    open(path);
    return true;
  }

  bool shows_octagons() override {
    return page_ && page_->session().setup().settings.universe.rule.octagonal();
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
            {"< > R", "Rotate the held pattern"},
            {"X Y", "Flip the held pattern"},
            {"F", "Fit the board"},
            {"Ctrl+N", "New match"},
            {"Ctrl+O", "Open a record"},
            {"Ctrl+S", "Save a record"}};
  }

 private:
  void update_page() {
    page_->session().update();
    page_->debrief().update();
  }

  void carry_out(MatchRequest choice) {
    if (choice == MatchRequest::rematch) begin_afresh(page_->session().setup(), trusted_);
    if (choice == MatchRequest::new_match) leave();
    if (choice == MatchRequest::open) ask_to_open();
    if (choice == MatchRequest::save) ask_to_save();
    if (choice == MatchRequest::save_moves) ask_to_save_moves();
    if (choice == MatchRequest::retry_reviewed)
      load([record = retry_with(page_->debrief().open_review()->found(), page_->session().record())] {
        return record;
      });
    if (choice != MatchRequest::retry) return;
    Record record = record_before(page_->session().record(), page_->round_to_retry());
    record.setup.retried = true;
    load([record] { return record; });
  }

  void carry_out(const SetupChoice& choice) {
    if (const auto* setup = std::get_if<MatchSetup>(&choice)) begin_afresh(*setup, true);
    if (const auto* record = std::get_if<RecordToOpen>(&choice))
      load([file = record->file] { return read_record(file); }, record->unfinished ? record->file : "");
    if (const auto* puzzle = std::get_if<PuzzleToOpen>(&choice)) open_puzzle(puzzle->index);
    if (const auto* exchange = std::get_if<std::shared_ptr<remote::Exchange>>(&choice)) play_apart(*exchange);
  }

  MatchServices services(bool with_context) const {
    return {
        .worker = {.simulation = {.timeline = {.engines = {options_, Graphics::none}}, .wake = host_.waker()},
                   .context = with_context ? host_.make_worker_context() : nullptr},
        .make_player = [](const std::string& spec,
                          std::optional<std::uint64_t> seed) { return make_player(spec, {.seed = seed}); },
        .history_folder = HistoryList::folder()};
  }

  void open_puzzle(std::optional<std::size_t> index) {
    change_ = [this, index] {
      retire_page();
      puzzle_ = std::make_unique<PuzzlePage>(index, services(false), host_.settings());
    };
  }

  void go_on_from_puzzle() {
    const std::size_t next = puzzle_->next_index();
    if (next == tutorial_length) return begin_afresh(ladder_match(0, host_.settings()), true);
    next < all_puzzles().size() ? open_puzzle(next) : leave();
  }

  /// A guest who joins for the first time has no match to show until the host has sent the settings.
  void play_apart(const std::shared_ptr<remote::Exchange>& exchange,
                  std::shared_ptr<remote::Link> link = nullptr) {
    if (exchange->record())
      return load([exchange] { return *exchange->record(); }, {}, exchange, std::move(link));
    joining_ = {exchange, remote::open_link(exchange, host_.waker())};
  }

  void update_joining() {
    const auto [exchange, link] = *std::exchange(joining_, std::nullopt);
    link->check();
    if (exchange->record()) return play_apart(exchange, link);
    joining_ = {exchange, link};
  }

  void draw_joining_dialog() {
    bool waiting = joining_.has_value();
    if (Dialog dialog{"Joining the match", waiting}) {
      paragraph(fmt::format("Calling {}…", joining_->first->route().address), Font::body, theme().muted);
      dialog.closing_buttons({{.label = "Cancel"}});
    }
    if (!waiting) joining_.reset();
  }

  void retire_page() {
    puzzle_.reset();
    setup_.refresh();
    if (!page_) return;
    page_->session().close();
    retiring_.push_back(std::move(page_));
  }

  void leave() {
    change_ = [this] { retire_page(); };
  }

  /// `file` is the match's file among the unfinished matches, or empty if it has none yet.
  void begin(MatchStart start, const std::filesystem::path& file) {
    change_ = [this, shared = std::make_shared<MatchStart>(std::move(start)), file] {
      retire_page();
      page_ = std::make_unique<MatchPage>(std::move(*shared), services(true),
                                          file.empty() ? new_unfinished_file(unfinished_folder_) : file,
                                          library_, host_);
    };
  }

  /// Begins a match. Unless `trusted`, it first asks before it starts any outside program.
  void offer(MatchStart start, const std::filesystem::path& file, bool trusted) {
    const bool starts =
        !start.match.result() && std::ranges::any_of(start.setup.contestants, &Contestant::program);
    if (starts && !trusted) {
      untrusted_ = std::move(start);
      asking_to_run_ = true;
      return;
    }
    trusted_ = trusted;
    begin(std::move(start), file);
  }

  void begin_afresh(MatchSetup setup, bool trusted) {
    setup.seed = static_cast<std::uint32_t>(secret_seed());
    setup.retried = false;
    offer(MatchStart(setup), {}, trusted);
  }

  void open(const std::filesystem::path& path) {
    const std::string text = read_file(path, largest_record);
    if (!remote::is_move_file(text)) return load([path] { return read_record(path); });
    const std::shared_ptr<remote::Exchange> shown = page_ ? page_->session().exchange() : nullptr;
    const std::shared_ptr<remote::Exchange> exchange =
        remote::read_move_file(text, remote::exchange_folder(), shown);
    if (exchange != shown) return play_apart(exchange);
    if (page_->session().stage() == Stage::thinking && !exchange->move(page_->session().match().round()) &&
        !exchange->forfeit())
      toast("That file has no new move. Open your friend's latest.", Notice::warning);
    host_.wake();
  }

  /// Replays a record in the background, and then passes the match to offer(). `unfinished_file` is as in
  /// begin().
  void load(std::function<Record()> read, std::filesystem::path unfinished_file = {},
            std::shared_ptr<remote::Exchange> exchange = nullptr,
            std::shared_ptr<remote::Link> link = nullptr) {
    resumed_file_ = std::move(unfinished_file);
    opening_.start([this, read = std::move(read), exchange = std::move(exchange),
                    link = std::move(link)](const Task& task) {
      const Record record = read();
      MatchStart start(record, *make_engine(record.setup.settings.universe, options_), task);
      start.exchange = exchange;
      start.link = link;
      return start;
    });
  }

  void save(const std::filesystem::path& path, bool moves) {
    if (!page_) return;
    const MatchSession& session = page_->session();
    write_file(path, moves ? remote::write_move_file(*session.exchange()) : write_record(session.record()));
    if (moves && session.match().result()) session.exchange()->discard();
    toast(fmt::format("Saved {}{}", path.filename().string(), moves ? ". Send it to your friend." : ""),
          Notice::success);
  }

  void ask_to_open() {
    files_.show({FileRequest::Kind::open, "Open a match", {match_files}},
                [this](const auto& path) { open(path); });
  }

  void ask_to_save() {
    files_.show({FileRequest::Kind::save, "Save the match", {match_files}, "match.json"},
                [this](const auto& path) { save(path, false); });
  }

  void ask_to_save_moves() {
    const MatchSession& session = page_->session();
    const std::string name =
        fmt::format("{}-{}.json", session.exchange()->hosting() ? "move" : "reply",
                    session.match().result() ? "last" : std::to_string(session.match().round()));
    files_.show({FileRequest::Kind::save, "Save your move file", {match_files}, name},
                [this](const auto& path) { save(path, true); });
  }

  std::vector<Seat> may_resign() const {
    std::vector<Seat> seats;
    if (!page_ || page_->session().match().result()) return seats;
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
                  .label = page_->session().setup().contestant(seat).name + " resigns",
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
    bool shown = slow;
    if (Dialog dialog{"Checking the record", shown}) {
      progress_bar(opening_.progress());
      dialog.closing_buttons({{.label = "Cancel"}});
    }
    if (slow && !shown) opening_.cancel();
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
    if (dialog.confirmed_danger("Cancel", "Run it")) offer(std::move(*untrusted_), {}, true);
  }

  Host& host_;
  LibraryPanel& library_;
  EngineOptions options_;
  std::filesystem::path unfinished_folder_ = user_folder(UserFolder::state) / "matches";
  SetupPage setup_;
  FileDialog files_;
  bool asking_to_resign_ = false;

  bool trusted_ = false;  // Whether the user chose, or agreed to, the players of the match on the page.
  std::optional<MatchStart> untrusted_;
  bool asking_to_run_ = false;

  std::optional<std::pair<std::shared_ptr<remote::Exchange>, std::shared_ptr<remote::Link>>> joining_;
  std::unique_ptr<PuzzlePage> puzzle_;
  std::unique_ptr<MatchPage> page_;
  std::vector<std::unique_ptr<MatchPage>> retiring_;  // Closed pages, kept until their threads have ended.
  std::function<void()> change_;

  std::filesystem::path resumed_file_;
  Job<MatchStart> opening_;
};

}  // namespace

std::unique_ptr<Screen> make_match_screen(Host& host, LibraryPanel& library, const WindowRequest& request) {
  return std::make_unique<MatchScreen>(host, library, request);
}

}  // namespace petri::ui
