// What `petri serve` reads: its callers' messages, and the paths of requests for the site.

#include <algorithm>
#include <array>
#include <set>
#include <sstream>

#include "fuzz/checks.h"
#include "serve/relay.h"
#include "serve/site.h"
#include "support/shell.h"
#include "system/files.h"

namespace petri {
namespace {

using serve::Relay;

/// Drives a Relay as the server does, and keeps its own account of what each caller should have.
class CheckedRelay {
 public:
  static constexpr std::size_t lines = 10;

  void wait(double seconds) { now_ += seconds; }

  void hang_up(std::size_t index) {
    relay_.leave(lines_[index].caller);
    lines_[index] = {};
    check_all();
  }

  void send(std::size_t index, const std::string& part, bool is_last) {
    Line& line = lines_[index];
    line.caller.wake = [] {};
    if (line.parts++ == 0) line.first_heard = now_;
    line.message += part;
    const bool enters = is_last && line.room.empty();
    const bool breaks_limit =
        line.message.size() > Relay::longest_message || (enters && !has_place_in(line.message));
    if (relay_.receive(line.caller, part, is_last, now_)) {
      require(breaks_limit || line.parts > Relay::longest_burst);
      return hang_up(index);
    }
    require(!breaks_limit &&
            line.parts <= Relay::longest_burst + (now_ - line.first_heard) * Relay::messages_per_second);
    if (enters) {
      line.room = line.message;
    } else if (is_last) {
      for (Line& other : lines_) {
        if (&other != &line && other.room == line.room) other.due.push_back(line.message);
        if (other.due.size() > Relay::longest_outbox) other.due.pop_front();
      }
    }
    if (is_last) line.message.clear();
    check_all();
  }

 private:
  static constexpr std::size_t most_matches = 2;

  struct Line {
    Relay::Caller caller;
    std::string room;
    std::string message;  // The parts so far.
    std::deque<std::string> due;
    double parts = 0;
    double first_heard = 0;
  };

  bool has_place_in(const std::string& room) const {
    const auto callers = static_cast<std::size_t>(std::ranges::count(lines_, room, &Line::room));
    return room.size() == Relay::room_name_size &&
           (callers == 0 ? relay_.matches() < most_matches : callers < Relay::callers_per_room);
  }

  void check_all() const {
    std::set<std::string_view> rooms;
    for (const Line& line : lines_) {
      require(line.caller.outbox == line.due);
      if (!line.room.empty()) rooms.insert(line.room);
    }
    require(relay_.matches() == rooms.size());
  }

  Relay relay_{most_matches};
  std::array<Line, lines> lines_;
  double now_ = 0;
};

/// A site among files that must not be served. Each file holds "public", "gzipped" or "private".
struct SiteAmongSecrets {
  static constexpr int depth = 4;

  SiteAmongSecrets() {
    for (const char* name : {"index.html", "a.js", "b/index.html"}) write_user_file(site / name, "public");
    write_user_file(site / "a.js.gz", "gzipped");
    for (const char* name : {".git/a.js", "b/.env", "../a.js", "../index.html", "../site2/a.js"})
      write_user_file(site / name, "private");
    std::filesystem::create_symlink("..", site / "up");
    std::filesystem::create_symlink(".git", site / "git");
    std::filesystem::create_symlink("../index.html", site / "index.html.gz");
  }

  test::ScratchFolder scratch;
  std::filesystem::path site = scratch / "1/2/3/site";
};

}  // namespace

/// Each line is a caller's digit, a sign for what the caller does, and the bytes that it sends.
void check_relay(const std::string& script) {
  CheckedRelay relay;
  std::istringstream lines(script);
  for (std::string line; std::getline(lines, line) && line.size() >= 2;) {
    const std::size_t caller = static_cast<unsigned char>(line[0] - '0') % CheckedRelay::lines;
    const std::string bytes = line.substr(2);
    switch (line[1]) {
      case 'x':
        relay.hang_up(caller);
        break;
      case 'w':
        relay.wait(static_cast<double>(bytes.size()) / 16);
        break;
      case '+':
        relay.send(caller, bytes, false);
        break;
      case 'L':
        relay.send(caller, std::string(Relay::longest_message / 2 - 8, 'L'), false);
        break;
      case '*':
        for (int count = 0; count < 30; ++count) relay.send(caller, bytes, true);
        break;
      default:
        relay.send(caller, bytes, true);
    }
  }
}

void check_site(const std::string& url_path) {
  static const SiteAmongSecrets files;
  // No path may climb out of the scratch folder, even if find_in_site is at fault.
  int climbs = 0;
  for (const auto& part : std::filesystem::path(url_path))
    climbs += static_cast<int>(part.string().starts_with("..") || part.string().starts_with("up"));
  if (climbs > SiteAmongSecrets::depth) return;

  const std::optional<serve::SiteFile> plain = serve::find_in_site(files.site, url_path, false);
  const std::optional<serve::SiteFile> small = serve::find_in_site(files.site, url_path, true);
  require(plain.has_value() == small.has_value());
  if (!plain) return;
  const std::string content = read_file(plain->path, 100);
  require(!plain->gzipped && content != "private");
  require(read_file(small->path, 100) == (small->gzipped ? "gzipped" : content));
  require(std::string_view(plain->content_type) == small->content_type);
}

}  // namespace petri
