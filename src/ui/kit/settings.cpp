#include "ui/kit/settings.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include <utility>

#include "life/error.h"
#include "system/files.h"
#include "system/stored_text.h"

namespace petri::ui {

namespace {

using Json = nlohmann::json;

constexpr std::string_view recent_files_key = "files.recent";

std::optional<std::string> text_from(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (!value.is_array() || value.empty()) return std::nullopt;
  std::string bytes;
  for (const Json& byte : value) {
    if (!byte.is_number_unsigned() || byte.get<std::uint64_t>() > UINT8_MAX) return std::nullopt;
    bytes += static_cast<char>(byte.get<std::uint8_t>());
  }
  return bytes;
}

}  // namespace

struct Settings::Store {
  static constexpr int version = 1;
  static constexpr std::size_t largest_file = 4 << 20;

  std::filesystem::path file;
  Json values = {{"version", version}};
  bool unsaved = false;
  bool writable = true;
  bool failure_told = false;
  std::optional<std::string> notice;

  const Json* find(std::string_view key) const {
    const std::size_t dot = key.find('.');
    const auto section = values.find(key.substr(0, dot));
    if (section == values.end()) return nullptr;
    const auto value = section->find(key.substr(dot + 1));
    return value == section->end() ? nullptr : &*value;
  }

  void set(std::string_view key, Json value) {
    if (const Json* before = find(key); before != nullptr && *before == value) return;
    const std::size_t dot = key.find('.');
    Json& section = values[std::string(key.substr(0, dot))];
    if (!section.is_object()) section = Json::object();
    section[std::string(key.substr(dot + 1))] = std::move(value);
    unsaved = true;
  }

  void load() {
    // Settings are shallow, and writing a very deep value back would exhaust the stack.
    const auto shallow = [](int depth, Json::parse_event_t, Json&) { return depth <= 16; };
    try {
      Json read = Json::parse(read_file(file, largest_file), shallow, true, true);
      if (!read.is_object() || !read["version"].is_number()) return start_afresh("it has no version number");
      values = std::move(read);
    } catch (const Json::parse_error& error) {
      start_afresh(fmt::format("it is not valid JSON at byte {}", error.byte));
    } catch (const Json::out_of_range&) {
      start_afresh("a number in it is too large");
    } catch (const InputError& error) {
      start_afresh(error.what());
    }
  }

  void start_afresh(std::string_view cause) {
    const std::filesystem::path kept = set_aside(file);
    writable = kept != file;
    notice =
        fmt::format("The settings file is damaged: {}. Petri uses its defaults, and keeps the file as {}.",
                    cause, kept.string());
  }
};

Settings::Settings(std::filesystem::path file) : store_(std::make_unique<Store>()) {
  store_->file = std::move(file);
  std::error_code error;
  if (std::filesystem::exists(store_->file, error)) store_->load();
}

Settings::~Settings() = default;

bool Settings::flag(std::string_view key, bool otherwise) const {
  const Json* value = store_->find(key);
  return value != nullptr && value->is_boolean() ? value->get<bool>() : otherwise;
}

std::int64_t Settings::integer(std::string_view key, std::int64_t otherwise) const {
  const Json* value = store_->find(key);
  if (value == nullptr || !value->is_number()) return otherwise;
  return value->is_number_integer() || std::abs(value->get<double>()) < 0x1p62 ? value->get<std::int64_t>()
                                                                               : otherwise;
}

double Settings::number(std::string_view key, double otherwise) const {
  const Json* value = store_->find(key);
  return value != nullptr && value->is_number() ? value->get<double>() : otherwise;
}

std::string Settings::text(std::string_view key, std::string_view otherwise) const {
  const Json* value = store_->find(key);
  return (value != nullptr ? text_from(*value) : std::nullopt).value_or(std::string(otherwise));
}

std::vector<std::filesystem::path> Settings::recent_files() const {
  std::vector<std::filesystem::path> result;
  const Json* list = store_->find(recent_files_key);
  if (list == nullptr || !list->is_array()) return result;
  for (const Json& value : *list) {
    if (const auto path = text_from(value)) result.emplace_back(*path);
  }
  return result;
}

void Settings::set_flag(std::string_view key, bool value) {
  store_->set(key, value);
}

void Settings::set_integer(std::string_view key, std::int64_t value) {
  store_->set(key, value);
}

void Settings::set_number(std::string_view key, double value) {
  store_->set(key, value);
}

void Settings::set_text(std::string_view key, std::string_view value) {
  store_->set(key, stored_text(value));
}

void Settings::add_recent_file(const std::filesystem::path& path) {
  constexpr std::size_t most = 10;
  std::error_code error;
  const auto absolute = std::filesystem::absolute(path, error).lexically_normal();
  Json list = Json::array();
  list.push_back(stored_text(absolute.native()));
  for (const std::filesystem::path& earlier : recent_files()) {
    if (earlier != absolute && list.size() < most) list.push_back(stored_text(earlier.native()));
  }
  store_->set(recent_files_key, std::move(list));
}

bool Settings::unsaved() const {
  return store_->unsaved;
}

void Settings::save() {
  if (!std::exchange(store_->unsaved, false) || !store_->writable) return;
  try {
    write_user_file(store_->file, store_->values.dump(2) + '\n');
  } catch (const MachineError& error) {
    if (!std::exchange(store_->failure_told, true)) {
      store_->notice = fmt::format("Settings will not be remembered: {}", error.what());
    }
  }
}

std::optional<std::string> Settings::take_notice() {
  return std::exchange(store_->notice, std::nullopt);
}

}  // namespace petri::ui
