#pragma once

#include "game/play/match_session.h"
#include "ui/kit/host.h"
#include "ui/match/review_page.h"

namespace petri::ui {

/// What follows the end of a match: the ladder and the rating change, and each person's moves are reviewed in
/// the background. Destroying the debrief cancels the review.
class Debrief {
 public:
  /// Both arguments must outlive the debrief.
  Debrief(const MatchSession& session, Host& host);

  /// Call after each update of the session.
  void update();

  /// What the match did to the rating; may be empty.
  const std::string& rating_news() const { return rating_news_; }
  /// Offers each better move that was found, in the current Panel.
  void draw_offers();
  /// The page that the player has opened in place of the match, or null.
  ReviewPage* open_review() const;

 private:
  using Findings = std::vector<BetterMove>;

  void start_review(const Record& record);

  const MatchSession& session_;
  Host& host_;
  bool reopened_;  // The match was already over when it was opened, so it changes neither ladder nor rating.
  bool ended_ = false;
  std::string rating_news_;
  std::vector<Seat> people_;  // Those whose moves are reviewed, the loser first.
  std::string note_;          // Why there is no review; may be empty.
  std::vector<std::unique_ptr<ReviewPage>> reviews_;
  Job<Findings> reviewing_;
};

}  // namespace petri::ui
