#pragma once

#include <mutex>

#include "search/search.h"
#include "system/job.h"
#include "system/stopwatch.h"
#include "ui/sandbox/object_rows.h"
#include "ui/sandbox/session.h"

namespace petri::ui {

/// A soup search, whose census grows while the sandbox carries on.
class SearchPanel {
 public:
  explicit SearchPanel(Session& session);

  void draw();

 private:
  struct Census {
    SearchResult result;
    double soups_per_second = 0;
    bool on_gpu = false;
  };

  void draw_form();
  void start();
  void draw_progress(const Census& census);
  void draw_finds(const SearchResult& result);
  void draw_soups(const SearchResult& result);
  void draw_chosen(const SearchResult::Find& find);
  void open_soup(std::uint64_t soup);
  void publish(Census census);

  Session& session_;
  // The form. An empty rule is the board's.
  std::string rule_;
  int symmetry_ = 0;
  std::string root_;
  std::string problem_;

  SearchPlan plan_;  // Of the census.
  int tab_ = 0;
  std::string chosen_;  // An apgcode.
  std::size_t next_sample_ = 0;
  ObjectRows rows_;

  std::mutex mutex_;
  std::shared_ptr<const Census> census_ = std::make_shared<Census>();
  std::unique_ptr<gl::Context> context_;
  Job<> job_;
};

}  // namespace petri::ui
