#include "ui/match/match_screen.h"

#include <fmt/format.h>

#include <utility>

#include "engines/chooser.h"
#include "game/bots/players.h"
#include "game/learn/ladder.h"
#include "game/remote/move_file.h"
#include "game/remote/move_text.h"
#include "system/files.h"
#include "system/machine.h"
#include "ui/kit/file_dialog.h"
#include "ui/kit/popups.h"
#include "ui/match/joining_dialog.h"
#include "ui/match/match_page.h"
#include "ui/match/puzzle_page.h"
#include "ui/match/setup_page.h"

namespace petri::ui {
namespace {

const FileType match_files{"Matches and move files", {".json"}};
const FileType message_files{"Messages with a move", {".txt", ".eml"}};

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
    if (const auto call = joining_.take_answered()) play_apart(call->exchange, call->link);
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
    if (pressed("Ctrl+V")) paste_move();
    files_.draw();
    draw_resign_dialog();
    draw_opening_dialog();
    joining_.draw();
    draw_trust_dialog();
    if (change_) redraw_in();
  }

  void set_shown(bool shown) override {
    if (!shown && page_) page_->session().playback().pause();
    if (shown) host_.set_title("Match");
    setup_.refresh();
  }

  bool open_file(const std::filesystem::path& path) override {
    if (!is_record_name(path) && !remote::is_move_text_file(path)) return false;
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
            {"Ctrl+C", "Copy your move, in a match by file"},
            {"Ctrl+V", "Paste a friend's move"},
            {"Ctrl+N", "New match"},
            {"Ctrl+O", "Open a record"},
            {"Ctrl+S", "Save a record"}};
  }

 private:
  void update_page() {
    MatchSession& session = page_->session();
    session.update();
    page_->debrief().update();
    if (session.clock().is_ticking()) redraw_in(0.25);
    if (const auto rematch = session.take_agreed_rematch()) {
      // A host listens at once, also while the sandbox is in front.
      play_apart(rematch, rematch->hosting() ? remote::open_link(rematch, host_.waker()) : nullptr);
    }
  }

  void carry_out(MatchRequest choice) {
    if (choice == MatchRequest::rematch) begin_afresh(page_->session().setup(), trusted_);
    if (choice == MatchRequest::new_match) leave();
    if (choice == MatchRequest::open) ask_to_open();
    if (choice == MatchRequest::save) ask_to_save();
    if (choice == MatchRequest::save_moves) ask_to_save_moves();
    if (choice == MatchRequest::copy_move) copy_move();
    if (choice == MatchRequest::paste_move) paste_move();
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
    if (std::holds_alternative<MoveToPaste>(choice)) paste_move();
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

  void play_apart(const std::shared_ptr<remote::Exchange>& exchange,
                  std::shared_ptr<remote::Link> link = nullptr) {
    if (!exchange->record()) return joining_.start(exchange, host_.waker());
    load([exchange] { return *exchange->record(); }, {}, exchange, std::move(link));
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
    if (remote::is_move_file(text) || remote::is_move_text_file(path)) return take_moves(text);
    load([path] { return read_record(path); });
  }

  void take_moves(const std::string& text) {
    const std::shared_ptr<remote::Exchange> shown = page_ ? page_->session().exchange() : nullptr;
    const std::shared_ptr<remote::Exchange> exchange =
        remote::read_moves(text, remote::exchange_folder(), shown);
    if (exchange != shown) return play_apart(exchange);
    if (page_->session().stage() == Stage::thinking && !exchange->move(page_->session().match().round()) &&
        !exchange->forfeit())
      toast("That has no new move. Use your friend's latest, or send them yours.", Notice::warning);
    host_.wake();
  }

  void paste_move() {
    host_.read_clipboard([this](const std::string& text) {
      // Before a match, what people paste is as often a link.
      const std::optional<remote::Route> route = page_ ? std::nullopt : remote::route_in(text);
      if (!route || !route->by_relay() || remote::has_move_text(text)) return take_moves(text);
      play_apart(remote::Exchange::guest(remote::exchange_folder(), *route, std::string(human_player)));
    });
  }

  void copy_move() {
    host_.set_clipboard(remote::write_move_text(*page_->session().exchange()));
    toast("Copied. Send it to your friend in any chat or mail.", Notice::success);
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
    files_.show({FileRequest::Kind::open, "Open a match", {match_files, message_files}},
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

  JoiningDialog joining_;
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
