#include "analysis/object_census.h"
#include "analysis/symmetric_soup.h"
#include "cli/commands.h"
#include "cli/fate_json.h"
#include "cli/input.h"
#include "cli/json_output.h"
#include "cli/progress_bar.h"
#include "engines/chooser.h"
#include "formats/rule_folders.h"
#include "life/history_rule.h"
#include "life/text.h"

namespace petri::cli {
namespace {

class SearchCommand final : public Command {
 public:
  Help help() const override {
    return {"search", "List the objects that random soups leave under a rule",
            "petri search --rule Octagon --soups 10000"};
  }

  void declare(Arguments& arguments) override {
    arguments.option("--rule", "RULE", "The rule, whose colours and marks are ignored (default Life)",
                     [this](const std::string& text) { rule_ = text; });
    declare_rules(arguments);
    arguments.count("--soups", "How many soups (default 1000)", soups_, 1);
    arguments.option("--soup", "WxH", "Each soup's size (default 16x16)",
                     [this](const std::string& text) { soup_.area = parse_size(text); });
    arguments.number("--density", "SHARE", "A soup's share of live cells (default 0.5)", soup_.density, 0, 1);
    arguments.count("--seed", "The first soup's seed (default 1)", soup_.seed);
    arguments.flag("--symmetric", "Mirror or turn each soup, which finds rarer objects", symmetric_);
    arguments.count("--gens", "Give a soup up after this many generations (default 10000)", most_);
    arguments.json_flag(json_);
  }

  int run(const std::stop_token& interrupt) override {
    constexpr Coord largest_soup = 1024;
    if (std::max(soup_.area.width, soup_.area.height) > largest_soup) {
      throw InputError(fmt::format("--soup: a search takes soups of up to {0}x{0}", largest_soup));
    }
    universe_.rule = base_rule(parse_rule(rule_, find_rule));
    // Room for any soup that settles, yet so little that one that explodes is soon given up.
    const auto budget = static_cast<std::size_t>((16 << 20) + 128 * soup_.area.area());
    const auto engine = make_steady_engine(universe_, {.threads = 1, .max_memory = budget});
    ObjectCensus census(*engine);
    try {
      ProgressBar bar("Searching");
      for (; searched_ < soups_; ++searched_, ++soup_.seed) {
        const Cells start = symmetric_ ? symmetric_soup(soup_) : soup_.cells();
        const Fate fate = census.add(start, most_, interrupt);
        if (fate.kind == FateKind::unknown) {
          ++unsettled_;
        } else if (!longest_ || fate.generation > longest_->fate.generation) {
          longest_ = {start, fate};
        }
        bar.show(static_cast<double>(searched_) / static_cast<double>(soups_));
      }
    } catch (const Cancelled&) {
      print_notice(fmt::format("interrupted after {} soups", with_commas(searched_)));
    }
    json_ ? report_json(census.entries()) : report_text(census.entries());
    return searched_ < soups_ ? exit_code::interrupted : exit_code::done;
  }

 private:
  using Entries = std::vector<ObjectCensus::Entry>;

  std::string rle_of(const ObjectCensus::Entry& entry) const { return to_rle({universe_, 0, entry.cells}); }

  void report_text(const Entries& entries) const {
    fmt::print("{} soups left {} kinds of object; {} did not settle.\n", with_commas(searched_),
               entries.size(), with_commas(unsettled_));
    for (const auto& entry : entries) {
      fmt::print("\n#C Found {}. {}\n{}", with_commas(entry.count), describe(entry.fate), rle_of(entry));
    }
    if (longest_)
      fmt::print("\n#C The longest-lived soup. {}\n{}", describe(longest_->fate), rle_of(*longest_));
  }

  void report_json(const Entries& entries) const {
    Json objects = Json::array();
    for (const auto& entry : entries) {
      objects.push_back({{"count", entry.count},
                         {"cells", json_of(entry.fate.population)},
                         {"fate", json_of(entry.fate)},
                         {"rle", rle_of(entry)}});
    }
    print_json({{"rule", to_string(universe_.rule)},
                {"soups", searched_},
                {"unsettled", unsettled_},
                {"objects", objects},
                {"longest_lived",
                 longest_ ? Json{{"fate", json_of(longest_->fate)}, {"rle", rle_of(*longest_)}} : Json()}});
  }

  std::string rule_ = "Life";
  Universe universe_;
  Soup soup_{Rect::centred(16, 16)};
  std::uint64_t soups_ = 1000;
  Generation most_ = 10'000;
  bool symmetric_ = false;
  bool json_ = false;

  std::uint64_t searched_ = 0;
  std::uint64_t unsettled_ = 0;
  std::optional<ObjectCensus::Entry> longest_;
};

}  // namespace

std::unique_ptr<Command> make_search_command() {
  return std::make_unique<SearchCommand>();
}

}  // namespace petri::cli
