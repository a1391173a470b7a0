#include "remote/move_file.h"

#include <nlohmann/json.hpp>

#include "game/unfinished.h"
#include "remote/secrets.h"

namespace petri::remote {
namespace {

constexpr std::string_view move_file_format = "petri-moves";
constexpr int move_file_version = 1;

nlohmann::json shallow_json(std::string_view text) {
  return nlohmann::json::parse(text, [](int depth, auto, const auto&) { return depth <= 2; }, false);
}

std::string digest_of_all(const std::vector<std::string>& statements) {
  return digest_of(nlohmann::json(statements).dump());
}

}  // namespace

std::string write_move_file(const Exchange& exchange) {
  const std::vector<std::string> statements = exchange.statements();
  const nlohmann::ordered_json file{
      {"format", move_file_format},     {"version", move_file_version},
      {"match", exchange.match_name()}, {"from", exchange.hosting() ? "host" : "guest"},
      {"statements", statements},       {"digest", digest_of_all(statements)}};
  return file.dump(2) + "\n";
}

bool is_move_file(std::string_view text) {
  const nlohmann::json file = shallow_json(text);
  return file.contains("format") && file["format"] == std::string(move_file_format);
}

std::shared_ptr<Exchange> read_move_file(std::string_view text, const std::filesystem::path& folder,
                                         const std::shared_ptr<Exchange>& open) try {
  const nlohmann::json file = shallow_json(text);
  if (file.at("version") != move_file_version)
    throw InputError("the move file is from a later version of Petri; update Petri");
  const bool from_host = file.at("from") == "host";
  std::vector<std::shared_ptr<Exchange>> known = unfinished_exchanges(folder);
  if (open) known.insert(known.begin(), open);
  std::erase_if(known, [&](const auto& each) { return file.at("match") != each->match_name(); });
  const auto other_side = std::ranges::find(known, !from_host, &Exchange::hosting);
  if (other_side == known.end() && !known.empty())
    throw InputError("this is your own move file; send it, and open the one that comes back");
  if (other_side == known.end() && !from_host)
    throw InputError("this move file is for a match that is not on this machine, or is over");
  std::shared_ptr<Exchange> exchange =
      other_side != known.end() ? *other_side : Exchange::guest(folder, {}, std::string(human_player));
  const std::vector<std::string> statements = file.at("statements");
  // A mail program that spoils a file must not cost its sender the match.
  if (statements.empty() || file.at("digest") != digest_of_all(statements))
    throw InputError("the move file is damaged; ask for it again");
  exchange->introduce(statements.front());
  for (const std::string& statement : statements) exchange->hear(statement);
  return exchange;
} catch (const nlohmann::json::exception&) {
  throw InputError("the move file is damaged; ask for it again");
}

std::vector<std::shared_ptr<Exchange>> unfinished_exchanges(const std::filesystem::path& folder) {
  std::vector<std::shared_ptr<Exchange>> found;
  for (const std::filesystem::path& file : newest_json_files(folder)) {
    try {
      found.push_back(Exchange::resume(file));
    } catch (const InputError&) {
      continue;
    }
  }
  return found;
}

}  // namespace petri::remote
