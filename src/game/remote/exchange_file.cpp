// The part of Exchange that keeps it on disk.

#include <fmt/format.h>

#include "base/stored_file.h"
#include "game/match/unfinished.h"
#include "game/remote/exchange.h"
#include "system/files.h"
#include "system/machine.h"

namespace petri::remote {
namespace {

/// Version 2 adds "secret_key", and a draft in the record.
constexpr StoredFormat exchange_format{"stored remote match", "petri-exchange", 2};
constexpr std::size_t largest_exchange = 256 << 20;

StoredFile read_exchange(const std::filesystem::path& file) try {
  return StoredFile::parse(exchange_format, read_file(file, largest_exchange));
} catch (const InputError& error) {
  throw InputError(fmt::format("{:?}: {}", file.string(), error.what()));
}

}  // namespace

std::filesystem::path exchange_folder() {
  return user_folder(UserFolder::state) / "remote";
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

std::shared_ptr<Exchange> Exchange::resume(const std::filesystem::path& file) {
  const StoredFile stored = read_exchange(file);
  const Field root = stored.root();
  const std::shared_ptr<Exchange> exchange(new Exchange(
      file.parent_path(), {root["address"].text(), root["code"].text()}, root["hosting"].flag()));
  exchange->load(file);
  return exchange;
}

void Exchange::load(const std::filesystem::path& file) try {
  const StoredFile stored = read_exchange(file);
  const Field root = stored.root();
  file_ = file;
  secret_key_ = root.has("secret_key") ? root["secret_key"].text() : "";
  record_ = parse_record(root["record"].text());
  for (const std::string& statement : root["own"].texts()) say(statement);
  for (const std::string& statement : root["other"].texts()) take(other_, statement);
  for (const std::string& opening : root["unopened"].texts())
    own_.turns.at(nlohmann::json::parse(opening).at("open")).opening = opening;
  saved_statements_ = own_.statements.size();
} catch (const nlohmann::json::exception&) {
  throw InputError(fmt::format("{:?} is damaged; remove it to start afresh", file.string()));
}

void Exchange::save() {
  std::vector<std::string> unopened;
  for (const auto& [round, turn] : own_.turns) {
    if (!turn.opened) unopened.push_back(turn.opening);
  }
  if (!discarded_) {
    nlohmann::json stored = exchange_format.header();
    stored.update({{"hosting", hosting_},
                   {"address", route_.address},
                   {"code", route_.code},
                   {"secret_key", secret_key_},
                   {"record", write_record(*record_)},
                   {"own", own_.statements},
                   {"other", other_.statements},
                   {"unopened", unopened}});
    write_user_file(file_, stored.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }
  saved_statements_ = own_.statements.size();
}

void Exchange::discard() {
  const std::lock_guard lock(mutex_);
  discarded_ = true;
  std::error_code absent;
  std::filesystem::remove(file_, absent);
}

}  // namespace petri::remote
