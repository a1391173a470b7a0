#pragma once

#include <mutex>

#include "base/job.h"
#include "base/stopwatch.h"
#include "search/search_file.h"
#include "ui/sandbox/census_table.h"

namespace petri::ui {

/// A soup search, whose census grows while the sandbox carries on, and is saved as it grows.
class SearchPanel {
 public:
  static constexpr float width = 420;

  explicit SearchPanel(Session& session);

  void draw();
  /// Shows a saved result, from which the search can carry on.
  void open(const std::filesystem::path& path);
  /// Whether a search is under way, and has not been asked to pause.
  bool searching() const { return !job_.wait(0) && !job_.cancelled(); }
  void pause() {
    job_.cancel();
    starting_ = false;
  }

 private:
  struct Census {
    SearchResult result;
    double soups_per_second = 0;
    bool on_gpu = false;
    std::filesystem::path file;  // Where it is saved.
    std::string problem;         // Why it is not saved.
    std::string card_notice;
  };

  struct Form {
    std::string rule;  // If empty, the board's.
    int symmetry = 0;
    std::string root;

    friend bool operator==(const Form&, const Form&) = default;
  };

  void draw_form();
  void draw_buttons();
  SearchPlan wanted_plan();
  void start();
  void show_opened();
  /// On the job's thread. `device` is the window's graphics card, if it has one.
  void run(const SearchPlan& plan, Census census, std::size_t max_memory,
           const std::optional<std::string>& device, const std::stop_token& stop);
  void draw_file(const Census& census);
  void draw_progress(const Census& census);
  void draw_finds(const std::shared_ptr<const SearchResult>& result);
  void draw_soups(const SearchResult& result);
  void draw_chosen(const SearchResult::Find& find);
  void open_soup(std::uint64_t soup);
  void publish(Census census);

  Session& session_;
  Form form_;
  std::string problem_;
  bool starting_ = false;  // The search starts once its rule is compiled.
  CachedRuleFinder rule_files_;

  std::filesystem::path opened_path_;
  Job<SavedSearch> opening_;
  std::optional<SavedSearch> opened_;  // Waits here until a running search has paused.
  std::optional<Form>
      opened_form_;  // The form that stands for an opened plan, which may say more than a form can.

  SearchPlan plan_;  // The plan that the census was made with.
  int tab_ = 0;
  std::string chosen_;  // An apgcode.
  std::size_t next_sample_ = 0;
  CensusTable table_{session_};

  std::mutex mutex_;
  std::shared_ptr<const Census> census_ = std::make_shared<Census>();
  Job<> job_;
};

}  // namespace petri::ui
