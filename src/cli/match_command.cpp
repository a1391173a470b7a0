#include "cli/commands.h"
#include "cli/json_output.h"
#include "cli/match_report.h"
#include "cli/progress_bar.h"
#include "cli/remote_match.h"
#include "engines/chooser.h"
#include "game/remote/secrets.h"
#include "system/files.h"
#include "system/machine.h"

namespace petri::cli {
namespace {

class MatchCommand final : public Command {
 public:
  Help help() const override {
    return {"match", "Play matches between bots, or host one",
            "petri match --p1 hard --p2 medium --games 20 --alternate"};
  }

  void declare(Arguments& arguments) override {
    for (const Seat seat : both_seats) {
      const auto read = [this, seat](const std::string& text) {
        if (text != remote_player) validate_player(text);
        series_.entrants[index_of(seat)] = text;
      };
      arguments.option(fmt::format("--p{}", number_of(seat)), "PLAYER",
                       "easy, medium, hard, expert, rung1 and up, exec:COMMAND or remote", read, true);
    }
    arguments.count("--games", "Games to play (default 1)", games_, 1, 1'000'000);
    arguments.flag("--alternate", "Change seats after every game; results stay in the order of --p1 and --p2",
                   series_.alternate);
    arguments.count("--seed",
                    "Seed of the first game; each further game takes the next (default 1; secret against a "
                    "remote player)",
                    options_.seed);
    declare_settings(arguments);
    arguments.number("--move-time", "SECONDS", "The most that a move may take (default 10)",
                     options_.move_seconds, 0.001, 86'400);
    arguments.count("--clock", "Seconds for each turn, which also limit --move-time (default 0: no clock)",
                    clock_seconds_, clock_range.least, clock_range.most);
    arguments.text("--listen", "ADDRESS:PORT", "Where a remote player can join; port 0 takes a free one",
                   route_.address);
    arguments.option("--relay", "URL", "Meet the remote player at this petri serve, in place of --listen",
                     [this](const std::string& text) {
                       if (!route_.address.empty()) throw InputError("give it or --listen, not both");
                       route_.address = to_string(parse_site_url(text));
                     });
    arguments.text("--code", "CODE", "The invitation code (default: a new one)", route_.code);
    declare_wait(arguments, options_);
    arguments.text("-o,--output", "RECORD",
                   "Save the game, if it is the only one; - writes it to standard output", options_.record);
    arguments.json_flag(options_.json);
  }

  int run(const std::stop_token& interrupt) override {
    if (board_) series_.settings.universe.board = *board_;
    validate(series_.settings);
    series_.options = {options_.seed.value_or(1), options_.seconds_to_move(clock_seconds_)};
    if (options_.record && games_ > 1)
      throw InputError("a record holds one game; drop --games, and choose the game with --seed");
    if (options_.record == "-" && options_.json) throw standard_output_taken();
    if (options_.record) require_writable(*options_.record);
    if (std::ranges::count(series_.entrants, remote_player) != 0 || !route_.address.empty() ||
        !route_.code.empty())
      return host(interrupt);
    MatchReport report(setup(), series_.alternate);
    try {
      play(report, interrupt);
    } catch (const Cancelled&) {
      if (!report.empty()) report.print(options_.json);
      throw;
    }
    if (options_.record != "-") report.print(options_.json);
    return exit_code::done;
  }

 private:
  void declare_settings(Arguments& arguments) {
    arguments.option("--preset", "NAME",
                     "standard (default), duel, harvest, octagons, quick or single; other flags override it",
                     [this](const std::string& text) { series_.settings = preset_named(text); });
    arguments.option("--board", "BOARD", "torus:WxH or plane:WxH (default torus:96x54)",
                     [this](const std::string& text) { board_ = parse_board(text); });
    // Options are read in the order in which they are declared, so the options below override the preset.
    MatchSettings& settings = series_.settings;
    arguments.option("--rule", "RULE", "A two-colour rule (default LifeMajority)",
                     [&settings](const std::string& text) {
                       settings.universe = parse_universe(text, settings.universe.board);
                     });
    const auto setting = [&](const char* name, const char* help, const SettingRange& range, int& value) {
      arguments.count(name, fmt::format("{} (default {})", help, value), value, range.least, range.most);
    };
    setting("--pieces", "Pieces per player at the start", pieces_range, settings.pieces);
    setting("--gens", "Generations per round", generations_range, settings.generations_per_round);
    setting("--rounds", "The round limit, or 0 for none", round_limit_range, settings.round_limit);
    setting("--income", "Pieces gained before each later round", income_range, settings.income);
    setting("--hill", "Extra points for a cell in the middle of the board", hill_bonus_range,
            settings.hill_bonus);
    setting("--forecasts", "Forecasts that a person may ask for in a turn, or 0 for no limit",
            forecast_limit_range, settings.forecast_limit);
    arguments.option("--score", "WHEN", "last (default), or banked to add up every round",
                     [&settings](const std::string& text) {
                       if (text != "last" && text != "banked") throw InputError("use last or banked");
                       settings.banked = text == "banked";
                     });
  }

  int host(const std::stop_token& interrupt) {
    constexpr std::size_t shortest_safe_code = 20;
    if (std::ranges::count(series_.entrants, remote_player) != 1 || route_.address.empty())
      throw InputError(
          "to host a match, make one player remote and give --relay URL or --listen ADDRESS:PORT");
    if (games_ > 1 || series_.alternate)
      throw InputError("a remote match is one game; drop --games and --alternate");
    if (route_.code.empty()) route_.code = remote::new_code();
    invitation_of(route_);  // A code that no link can hold is refused before a match is stored.
    if (route_.code.size() < shortest_safe_code)
      print_notice("that code is short enough to guess; leave out --code to get a safe one");
    MatchSetup hosted = setup();
    hosted.seed = options_.seed.value_or(0);
    return play_remote_match(remote::Exchange::host(remote::exchange_folder(), route_, hosted), options_,
                             interrupt);
  }

  void play(MatchReport& report, const std::stop_token& interrupt) {
    const auto engine = make_engine(series_.settings.universe, {.max_memory = default_memory_budget()});
    ProgressBar bar("Playing");
    for (std::size_t game = 0; game < games_; ++game) {
      const auto show = [&](double part) {
        bar.show((static_cast<double>(game) + part) / static_cast<double>(games_));
      };
      const Match match = play_game(series_, game, *engine, {interrupt, show});
      report.add(match, series_.swapped(game));
      if (options_.record) save_record(*options_.record, record_of(match, setup()));
    }
  }

  MatchSetup setup() const {
    MatchSetup setup{
        .settings = series_.settings, .seed = *series_.options.seed, .clock_seconds = clock_seconds_};
    setup.step_milliseconds = usual_step_milliseconds(series_.settings);
    for (const Seat seat : both_seats)
      setup.contestants[index_of(seat)].player = series_.entrants[index_of(seat)];
    return setup;
  }

  Series series_;
  std::size_t games_ = 1;
  int clock_seconds_ = 0;
  std::optional<Board> board_;
  remote::Route route_;
  RemoteOptions options_;
};

}  // namespace

std::unique_ptr<Command> make_match_command() {
  return std::make_unique<MatchCommand>();
}

}  // namespace petri::cli
