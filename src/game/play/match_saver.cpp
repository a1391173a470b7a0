#include "game/play/match_saver.h"

#include <utility>

#include "game/match/unfinished.h"
#include "system/files.h"

namespace petri {

void MatchSaver::update() {
  writing_.take();
  if (!writing_.busy()) start_writing();
}

void MatchSaver::flush() {
  start_writing();
  writing_.wait();
}

void MatchSaver::start_writing() {
  if (waiting_) writing_.start([this, record = std::move(*waiting_)](const Task&) { write(record); });
  waiting_.reset();
}

void MatchSaver::write(const Record& record) const {
  const auto& [unfinished_file, history_folder, exchange] = places_;
  if (exchange) exchange->keep_draft(record);
  if (unfinished_file.empty()) return;
  if (record.result && !history_folder.empty()) {
    write_user_file(history_folder / unfinished_file.filename(),
                    write_record(exchange ? without_sealed_moves(record) : record));
  }
  if (!exchange) keep_unfinished(unfinished_file, record);
}

}  // namespace petri
