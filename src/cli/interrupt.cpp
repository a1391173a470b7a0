#include "cli/interrupt.h"

#include <semaphore.h>

#include <atomic>
#include <csignal>

namespace petri::cli {
namespace {

// A signal handler can reach only globals, and may post a semaphore but not request a stop.
sem_t signal_arrived;
std::atomic<bool> was_signalled;

void set_handler(void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

}  // namespace

InterruptWatch::InterruptWatch() {
  sem_init(&signal_arrived, 0, 0);
  relay_ = std::jthread([this] {
    while (sem_wait(&signal_arrived) != 0) continue;
    source_.request_stop();
  });
  set_handler([](int) {
    set_handler(SIG_DFL);
    was_signalled = true;
    sem_post(&signal_arrived);
  });
}

InterruptWatch::~InterruptWatch() {
  set_handler(SIG_DFL);
  sem_post(&signal_arrived);
}

bool InterruptWatch::fired() const {
  return was_signalled;
}

}  // namespace petri::cli
