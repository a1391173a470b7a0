#include "game/unfinished.h"

#include <fmt/format.h>

#include <chrono>

#include "system/files.h"
#include "system/machine.h"

namespace petri {

UnfinishedMatches find_unfinished(const std::filesystem::path& folder, std::size_t most) {
  std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> files;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (entry.path().extension() == ".json") files.emplace_back(entry.last_write_time(error), entry.path());
  }
  std::ranges::sort(files, std::greater{});

  UnfinishedMatches found;
  for (const auto& [time, file] : files) {
    if (found.latest.size() == most) break;
    try {
      found.latest.push_back({file, read_record(file)});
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
  const bool begun = record.rounds.size() > 1 || !record.draft.empty() ||
                     (!record.rounds.empty() && std::ranges::any_of(both_seats, by_a_person));
  if (begun && !record.result) return write_user_file(file, write_record(record));
  discard_unfinished(file);
}

void discard_unfinished(const std::filesystem::path& file) {
  std::error_code absent;
  std::filesystem::remove(file, absent);
}

}  // namespace petri
