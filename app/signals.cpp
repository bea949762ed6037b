#include "app/signals.h"

#include "debug/session.h"
#include "platform/process.h"

namespace procscope {

namespace {

// A signal handler can reach nothing but globals.
std::atomic<bool> quit = false;
std::atomic<Session*> interruptible = nullptr;

void on_signal(platform::Signal signal) {
  Session* session = interruptible;
  if (signal != platform::Signal::Interrupt || session == nullptr) quit = true;
  if (session != nullptr) session->interrupt();
}

}  // namespace

void handle_signals() { platform::handle_signals(on_signal); }

const std::atomic<bool>& quit_requested() { return quit; }

InterruptSession::InterruptSession(Session& session) { interruptible = &session; }
InterruptSession::~InterruptSession() { interruptible = nullptr; }

}  // namespace procscope
