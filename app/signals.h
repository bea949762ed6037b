#pragma once

#include <atomic>

namespace procscope {

class Session;

/// From now on Ctrl-C, SIGTERM and SIGHUP only ask to quit, so that hooks come out and files are
/// closed, and they end a read that is blocked. A closed pipe or a size limit fails the write.
void handle_signals();

const std::atomic<bool>& quit_requested();

/// While it lives, Ctrl-C stops the session's move instead of asking to quit.
class InterruptSession {
 public:
  explicit InterruptSession(Session& session);
  ~InterruptSession();
  InterruptSession(const InterruptSession&) = delete;
  InterruptSession& operator=(const InterruptSession&) = delete;
};

}  // namespace procscope
