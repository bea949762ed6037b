#include "app/signals.h"

#include <csignal>

#include "debug/session.h"

namespace procscope {

namespace {

// A signal handler can reach nothing but globals.
std::atomic<bool> quit = false;
std::atomic<Session*> interruptible = nullptr;

void on_signal(int number) {
  Session* session = interruptible;
  if (number != SIGINT || session == nullptr) quit = true;
  if (session != nullptr) session->interrupt();
}

}  // namespace

void handle_signals() {
  struct sigaction action {};
  action.sa_handler = on_signal;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) sigaction(number, &action, nullptr);
  action.sa_handler = SIG_IGN;
  for (const int number : {SIGPIPE, SIGXFSZ}) sigaction(number, &action, nullptr);
}

const std::atomic<bool>& quit_requested() { return quit; }

InterruptSession::InterruptSession(Session& session) { interruptible = &session; }
InterruptSession::~InterruptSession() { interruptible = nullptr; }

}  // namespace procscope
