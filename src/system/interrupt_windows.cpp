#include <windows.h>

#include <atomic>
#include <mutex>

#include "system/files.h"
#include "system/interrupt.h"

namespace petri {
namespace {

// The handler runs on a thread that Windows makes, and can reach only globals.
std::mutex watch_mutex;
std::stop_source watching{std::nostopstate};
std::atomic<bool> was_signalled;

BOOL WINAPI on_console_event(DWORD event) {
  const bool again = was_signalled.exchange(true);
  {
    const std::lock_guard lock(watch_mutex);
    watching.request_stop();
  }
  if (event == CTRL_C_EVENT && !again) return TRUE;
  // After the console is closed, Windows waits five seconds for this to return.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(4500);
  abandon_writes();
  return FALSE;
}

}  // namespace

InterruptWatch::InterruptWatch() {
  const std::lock_guard lock(watch_mutex);
  watching = source_;
  SetConsoleCtrlHandler(on_console_event, TRUE);
}

InterruptWatch::~InterruptWatch() {
  SetConsoleCtrlHandler(on_console_event, FALSE);
}

bool InterruptWatch::fired() const {
  return was_signalled;
}

}  // namespace petri
