#include "game/match/unfinished.h"

#include <fmt/format.h>

#include <chrono>

#include "system/files.h"
#include "system/machine.h"

namespace petri {

std::vector<std::filesystem::path> newest_json_files(const std::filesystem::path& folder) {
  std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> dated;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (entry.path().extension() == ".json") dated.emplace_back(entry.last_write_time(error), entry.path());
  }
  std::ranges::sort(dated, std::greater{});
  std::vector<std::filesystem::path> files;
  files.reserve(dated.size());
  for (auto& [time, file] : dated) files.push_back(std::move(file));
  return files;
}

UnfinishedMatches find_unfinished(const std::filesystem::path& folder, std::size_t most) {
  UnfinishedMatches found;
  for (const std::filesystem::path& file : newest_json_files(folder)) {
    if (found.latest.size() == most) break;
    try {
      found.latest.push_back({file, read_record(file)});
    } catch (const LaterVersion& refusal) {
      found.notices.push_back(fmt::format("An unfinished match cannot be resumed. {}", refusal.what()));
    } catch (const InputError& damage) {
      found.notices.push_back(fmt::format("An unfinished match cannot be resumed and is kept as {:?}. {}",
                                          set_aside(file).filename().string(), damage.what()));
    }
  }
  return found;
}

std::filesystem::path new_unfinished_file(const std::filesystem::path& folder) {
  return folder /
         fmt::format("{}-{}.json", std::chrono::system_clock::now().time_since_epoch().count(), process_id());
}

void keep_unfinished(const std::filesystem::path& file, const Record& record) {
  const auto by_a_person = [&](Seat seat) {
    return record.setup.contestant(seat).human() && record.rounds.front().moves[index_of(seat)];
  };
  const bool begun = record.rounds.size() > 1 || !record.turn.draft.empty() ||
                     (!record.rounds.empty() && std::ranges::any_of(both_seats, by_a_person));
  if (begun && !record.result) return write_user_file(file, write_record(record));
  discard_unfinished(file);
}

void discard_unfinished(const std::filesystem::path& file) {
  std::error_code absent;
  std::filesystem::remove(file, absent);
}

}  // namespace petri
