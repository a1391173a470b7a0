#include "bots/series.h"
#include "cli/commands.h"
#include "cli/json_output.h"
#include "cli/progress_bar.h"
#include "engines/chooser.h"
#include "game/narration.h"
#include "life/text.h"
#include "system/files.h"
#include "system/machine.h"

namespace petri::cli {
namespace {

class MatchCommand final : public Command {
 public:
  Help help() const override {
    return {"match", "Play matches between bots", "petri match --p1 hard --p2 medium --games 20 --alternate"};
  }

  void declare(Arguments& arguments) override {
    for (const Seat seat : both_seats) {
      const auto read = [this, seat](const std::string& text) {
        validate_player(text);
        series_.entrants[index_of(seat)] = text;
      };
      arguments.option(fmt::format("--p{}", number_of(seat)), "PLAYER", "easy, medium, hard or exec:COMMAND",
                       read, true);
    }
    arguments.count("--games", "Games to play (default 1)", games_, 1, 1'000'000);
    arguments.flag("--alternate", "Change seats after every game; results stay in the order of --p1 and --p2",
                   series_.alternate);
    arguments.count("--seed", "Seed of the first game; each further game takes the next (default 1)",
                    series_.options.seed);
    arguments.option("--board", "BOARD", "torus:WxH or plane:WxH (default torus:96x54)",
                     [this](const std::string& text) { board_ = parse_board(text); });
    MatchSettings& settings = series_.settings;
    arguments.option("--rule", "RULE", "A two-colour rule (default LifeMajority)",
                     [&settings](const std::string& text) {
                       settings.universe = parse_universe(text, settings.universe.board);
                     });
    const auto setting = [&](const char* name, const char* help, const SettingRange& range, int& value) {
      arguments.count(name, fmt::format("{} (default {})", help, value), value, range.least, range.most);
    };
    setting("--pieces", "Pieces per player", pieces_range, settings.pieces);
    setting("--gens", "Generations per round", generations_range, settings.generations_per_round);
    setting("--rounds", "The round limit, or 0 for none", round_limit_range, settings.round_limit);
    arguments.number("--move-time", "SECONDS", "The most that a move may take (default 10)",
                     series_.options.move_seconds, 0.001, 86'400);
    arguments.text("-o,--output", "RECORD",
                   "Save the game, if it is the only one; - writes it to standard output", record_);
    arguments.json_flag(json_);
  }

  int run(const std::stop_token& interrupt) override {
    if (board_) series_.settings.universe.board = *board_;
    validate(series_.settings);
    if (record_ && games_ > 1) {
      throw InputError("a record holds one game; drop --games, and choose the game with --seed");
    }
    if (record_ == "-" && json_) throw standard_output_taken();
    if (record_) require_writable(*record_);
    try {
      play(interrupt);
    } catch (const Cancelled&) {
      if (!results_.empty()) report();
      throw;
    }
    report();
    return exit_code::done;
  }

 private:
  void play(const std::stop_token& interrupt) {
    const auto engine = make_engine(series_.settings.universe, {.max_memory = default_memory_budget()});
    ProgressBar bar("Playing");
    for (std::size_t game = 0; game < games_; ++game) {
      const auto show = [&](double part) {
        bar.show((static_cast<double>(game) + part) / static_cast<double>(games_));
      };
      const Match match = play_game(series_, game, *engine, {interrupt, show});
      results_.push_back(by_entrant(*match.result(), series_.swapped(game)));
      tally_.add(results_.back());
      if (record_) save(write_record(record_of(match, setup())));
    }
  }

  void save(const std::string& text) const {
    record_ == "-" ? fmt::print("{}", text) : write_file(*record_, text);
  }

  MatchSetup setup() const {
    MatchSetup setup{.settings = series_.settings, .seed = series_.options.seed};
    for (const Seat seat : both_seats)
      setup.contestants[index_of(seat)].player = series_.entrants[index_of(seat)];
    return setup;
  }

  void report() const {
    if (record_ != "-") json_ ? report_json() : report_text();
  }

  void report_json() const {
    Json games = Json::array();
    for (const MatchResult& result : results_) {
      games.push_back(result_json(result));
      if (series_.alternate) games.back()["swapped"] = series_.swapped(games.size() - 1);
    }
    const auto [share, low, high] = tally_.first_share();
    print_json({{"wins", tally_.wins},
                {"draws", tally_.draws},
                {"share", share},
                {"interval", {low, high}},
                {"games", games}});
  }

  void report_text() const {
    constexpr std::size_t most_listed = 10;
    const MatchSetup names = setup();
    for (std::size_t game = 0; game < results_.size(); ++game) {
      const MatchResult& result = results_[game];
      if (results_.size() > most_listed && result.ending != Ending::forfeit) continue;
      fmt::print("Game {}: {}, {} to {} after {}. {}\n", game + 1, tell_winner(result, names),
                 with_commas(result.score.players()[0]), with_commas(result.score.players()[1]),
                 counted(result.rounds, "round"), tell_ending(result, names));
    }
    fmt::print("Player 1 ({}) won {}, Player 2 ({}) won {}, with {}.\n", in_quotes(series_.entrants[0]),
               tally_.wins[0], in_quotes(series_.entrants[1]), tally_.wins[1], counted(tally_.draws, "draw"));
    const auto [share, low, high] = tally_.first_share();
    fmt::print("Player 1 took {:.1f}% of the points (95% confidence interval: {:.1f}% to {:.1f}%).\n",
               100 * share, 100 * low, 100 * high);
  }

  Series series_;
  std::size_t games_ = 1;
  std::optional<Board> board_;
  std::optional<std::filesystem::path> record_;
  bool json_ = false;
  std::vector<MatchResult> results_;
  Tally tally_;
};

}  // namespace

std::unique_ptr<Command> make_match_command() {
  return std::make_unique<MatchCommand>();
}

}  // namespace petri::cli
