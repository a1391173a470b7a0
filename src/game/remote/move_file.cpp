#include "game/remote/move_file.h"

#include "base/stored_file.h"
#include "game/remote/secrets.h"

namespace petri::remote {
namespace {

constexpr StoredFormat move_file_format{"move file", "petri-moves", 2};
constexpr int unsigned_version = 1;
constexpr const char* damaged_move_file = "the move is damaged, or was changed on its way; ask for it again";

nlohmann::json shallow_json(std::string_view text) {
  return nlohmann::json::parse(text, [](int depth, auto, const auto&) { return depth <= 2; }, false);
}

std::string digest_of_all(const std::vector<std::string>& statements) {
  return digest_of(nlohmann::json(statements).dump());
}

/// What a signature covers: the fields' values, not their layout, which a mail program may change.
std::string signed_part(const nlohmann::json& file) {
  auto fields = nlohmann::json::array(
      {file.at("format"), file.at("version"), file.at("match"), file.at("from"), file.at("statements")});
  if (file.contains("skipped")) fields.push_back(file["skipped"]);
  return fields.dump();
}

/// The name of the side that the file says it is from.
std::string sender_of(const nlohmann::json& file) {
  if (file.contains("skipped")) return file.at("sender");
  return shallow_json(file.at("statements").at(0).get<std::string>()).at("name");
}

/// Whether the file is as its sender wrote it. The exchange checks that this sender has the seat.
bool is_authentic(const nlohmann::json& file) {
  const std::string match = file.at("match");
  const std::string sender = sender_of(file);
  if (file.at("from") == "host" && sender != match) return false;
  if (!is_public_key(match))
    return file.at("version") == unsigned_version &&
           file.at("digest") == digest_of_all(file.at("statements"));
  return is_signed_by(signed_part(file), file.at("signature").get<std::string>(), sender);
}

/// The file without the side's first `skipped` statements.
nlohmann::json move_file_of(const Exchange& exchange, std::size_t skipped) {
  const std::vector<std::string> statements = exchange.statements(skipped);
  nlohmann::json file = move_file_format.header();
  file.update({{"match", exchange.match_name()},
               {"from", exchange.hosting() ? "host" : "guest"},
               {"statements", statements}});
  if (skipped != 0) {
    file["skipped"] = skipped;
    file["sender"] = shallow_json(exchange.statements().front()).at("name");
  }
  if (exchange.signs_files()) {
    file["signature"] = exchange.signature_of(signed_part(file));
  } else {
    file["version"] = unsigned_version;
    file["digest"] = digest_of_all(statements);
  }
  return file;
}

}  // namespace

std::string write_move_file(const Exchange& exchange) {
  return move_file_of(exchange, 0).dump(2) + "\n";
}

std::string write_short_move_file(const Exchange& exchange) {
  return move_file_of(exchange, exchange.statements_confirmed()).dump();
}

bool is_move_file(std::string_view text) {
  const nlohmann::json file = shallow_json(text);
  return file.contains("format") && file["format"] == std::string(move_file_format.tag);
}

std::string match_of_move_file(std::string_view text) {
  const nlohmann::json file = shallow_json(text);
  return file.contains("match") && file["match"].is_string() ? file["match"].get<std::string>() : "";
}

std::shared_ptr<Exchange> read_move_file(std::string_view text, const std::filesystem::path& folder,
                                         const std::shared_ptr<Exchange>& open) try {
  const nlohmann::json file = StoredFile::parse(move_file_format, text).root().json;
  // Checking first means that a changed file cannot make its sender forfeit.
  if (!is_authentic(file)) throw InputError(damaged_move_file);
  const bool from_host = file.at("from") == "host";
  std::vector<std::shared_ptr<Exchange>> known = unfinished_exchanges(folder);
  if (open) known.insert(known.begin(), open);
  std::erase_if(known, [&](const auto& each) { return file.at("match") != each->match_name(); });
  const auto other_side = std::ranges::find(known, !from_host, &Exchange::hosting);
  if (other_side == known.end() && !known.empty())
    throw InputError("this is your own move; send it, and wait for the one that comes back");
  const bool is_short = file.contains("skipped");
  if (other_side == known.end() && (!from_host || is_short))
    throw InputError("this move is for a match that is not on this machine, or is over");
  std::shared_ptr<Exchange> exchange =
      other_side != known.end() ? *other_side : Exchange::guest(folder, {}, std::string(human_player));
  const std::vector<std::string> statements = file.at("statements");
  if (!exchange->by_file()) throw InputError("this move is for a match that is played over the network");
  if (!is_short) {
    exchange->introduce(statements.front());
  } else if (!exchange->has_heard(sender_of(file), file["skipped"])) {
    throw InputError(
        "this move follows one that never came here; ask your friend to save a move file instead");
  }
  for (const std::string& statement : statements) exchange->hear(statement);
  return exchange;
} catch (const nlohmann::json::exception&) {
  throw InputError(damaged_move_file);
}

}  // namespace petri::remote
