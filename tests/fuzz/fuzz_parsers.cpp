// libFuzzer targets. Any input must be refused with a one-line message, or else pass its target's check. For
// the files here, the check is to survive saving and reopening.

#include <fstream>
#include <map>
#include <sstream>

#include "engines/chooser.h"
#include "formats/packed_text.h"
#include "formats/pattern_file.h"
#include "formats/pattern_link.h"
#include "formats/rule_file.h"
#include "formats/viewer_script.h"
#include "fuzz/checks.h"
#include "game/bots/protocol.h"
#include "game/remote/move_text.h"
#include "game/remote/secrets.h"
#include "library/source_list.h"
#include "mpi/checkpoint.h"
#include "sandbox/recovery/recovery_file.h"
#include "search/search_file.h"
#include "support/shell.h"
#include "system/settings.h"

namespace petri {
namespace {

constexpr std::size_t fuzz_budget = 1 << 15;

void check_pattern(const std::string& bytes) {
  ReadOptions options{.max_bytes = fuzz_budget};
  if (bytes.size() % 4 == 1) options.board = Board::torus(64, 30);
  if (bytes.size() % 8 == 2) options.rule = "OctagonMajority";
  const Pattern pattern = read_pattern(bytes, options).pattern;
  viewer_script_of(pattern.description);
  viewer_labels_of(pattern.description);
  const Cells cells = cells_of(pattern.content, Rect::everything(), fuzz_budget);
  for (const Format format : {Format::rle, Format::macrocell}) {
    std::ostringstream text;
    try {
      write_pattern(text, pattern, format);
      const Pattern again = read_pattern(text.str()).pattern;
      require(cells_of(again.content, Rect::everything(), SIZE_MAX) == cells);
      require(again.universe == pattern.universe && again.generation == pattern.generation);
      require(again.description == pattern.description);
    } catch (const InputError&) {
      std::abort();
    }
  }
}

/// A link's checksum would stop nearly every changed pattern, so any other text is put into a link first.
void check_link(const std::string& text) {
  const std::string link = is_pattern_link(text) ? text : "#petri=1&pattern=" + packed(text);
  const OpenedPattern opened = read_pattern(link, {.max_bytes = fuzz_budget});
  const Cells cells = cells_of(opened.pattern.content, Rect::everything(), fuzz_budget);
  const OpeningView view = opened.view.value_or(OpeningView{});
  try {
    const OpenedPattern again = read_pattern("https://petri.example/" + link_fragment(opened.pattern, view));
    require(cells_of(again.pattern.content, Rect::everything(), SIZE_MAX) == cells);
    require(again.pattern.universe == opened.pattern.universe && again.view.value().centre == view.centre);
  } catch (const InputError&) {
    std::abort();
  }
}

void check_rule(const std::string& text) {
  const Universe universe = parse_universe(text);
  require(parse_universe(to_string(universe)) == universe);
}

void check_rule_file(const std::string& text) {
  const Rule rule = read_rule_file(text, "Fuzzed");
  require(rule.states() >= 2 && rule.states() <= most_states);
}

/// Each line is a statement from the host, which has passed the cipher.
void check_network(const std::string& text) {
  if (remote::has_move_text(text) || text.find("petri-moves") != std::string::npos) {
    const test::ScratchFolder folder;
    remote::read_moves(text, folder / "remote");
    return;
  }
  const std::filesystem::path nowhere = "/nonexistent";
  if (text.size() == remote::Cipher::greeting_size)
    remote::Cipher(std::string(32, 'k'), true).take_greeting(text);
  const auto guest = remote::Exchange::guest(nowhere, {}, "easy");
  guest->discard();
  std::istringstream lines(text);
  std::string statement;
  std::getline(lines, statement);
  guest->introduce(statement);
  while (std::getline(lines, statement)) guest->hear(statement);
}

/// A bot's answer, a search's file or a match record.
void check_json(const std::string& text) {
  bots::parse_answer(text);
  if (text.find("petri-search") != std::string::npos) {
    const auto [plan, result] = parse_search(text);
    require(parse_search(search_text(plan, result)).result == result);
  } else {
    const std::string written = write_record(parse_record(text));
    require(write_record(parse_record(written)) == written);
  }
}

void check_recovery(const std::string& bytes) {
  const auto work = sandbox::decode_work(bytes);
  require(sandbox::decode_work(sandbox::encode_work(work)).changes.size() == work.changes.size());
}

/// The settings, or the library's list.
void check_settings(const std::string& text) {
  const test::ScratchFolder folder;
  for (const char* name : {"settings.json", "list.json"}) std::ofstream(folder / name) << text;
  Settings settings(folder / "settings.json");
  settings.add_recent_file(folder / "glider.rle");
  require(settings.recent_files().front() == folder / "glider.rle");
  settings.save();
  read_sources(folder / "list.json");
}

void check_checkpoint(const std::string& bytes) {
  const test::ScratchFolder folder;
  std::ofstream(folder / "checkpoint") << bytes;
  mpi::CheckpointFile file(folder / "checkpoint");
  const Universe universe = file.read_start().pattern.universe;
  const auto engine = make_engine(universe, {.threads = 1, .max_memory = 64 << 20});
  file.read_rows(*engine, universe.board.area(), {});
  require(engine->census().highest() <= universe.rule.highest_state());
}

/// The parser that this process fuzzes, as in "fuzz_rle".
std::string fuzzed_parser() {
  const std::string program = program_invocation_short_name;
  return program.substr(program.find('_') + 1);
}

}  // namespace
}  // namespace petri

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace petri;
  static const std::map<std::string, void (*)(const std::string&)> checks{{"link", check_link},
                                                                          {"rule", check_rule},
                                                                          {"network", check_network},
                                                                          {"json", check_json},
                                                                          {"recovery", check_recovery},
                                                                          {"settings", check_settings},
                                                                          {"checkpoint", check_checkpoint},
                                                                          {"invitation", check_invitation},
                                                                          {"relay_talk", check_relay_talk},
                                                                          {"relay", check_relay},
                                                                          {"site", check_site},
                                                                          {"known", check_known_cells},
                                                                          {"catalysts", check_catalysts},
                                                                          {"periodic", check_periodic}};
  // For the other targets, an opening steers the input to its parser.
  static const std::map<std::string, std::string> openings{{"any", ""},
                                                           {"rle", "#C\n"},
                                                           {"plaintext", "!\n"},
                                                           {"life_105", "#Life 1.05\n"},
                                                           {"life_106", "#Life 1.06\n"},
                                                           {"macrocell", "[M2]\n"},
                                                           {"apgcode", "xp2_"},
                                                           {"mcell", "#MCell\n"},
                                                           {"dblife", "!\n"},
                                                           {"gzip", "\x1f\x8b"},
                                                           {"zip", "PK\3\4"},
                                                           {"png", "\x89PNG"},
                                                           {"bmp", "BM"},
                                                           {"table", "@RULE Fuzzed\n@TABLE\n"},
                                                           {"tree", "@RULE Fuzzed\n@TREE\n"}};
  static const std::string parser = fuzzed_parser();
  const std::string input(data, data + size);
  try {
    if (const auto check = checks.find(parser); check != checks.end()) {
      check->second(input);
    } else {
      const std::string& opening = openings.at(parser);
      const std::string text = input.starts_with(opening.substr(0, 2)) ? input : opening + input;
      (opening.starts_with('@') ? check_rule_file : check_pattern)(text);
    }
  } catch (const InputError& error) {
    require(std::string_view(error.what()).find_first_of("\r\n") == std::string::npos);
  } catch (const OverBudget&) {
    return 0;
  }
  return 0;
}
