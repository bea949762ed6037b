#pragma once

#include <atomic>

namespace procscope {

class Session;

/// After this call, Ctrl-C, SIGTERM and SIGHUP only set quit_requested() and interrupt a blocked
/// read, so that hooks can be removed and files closed. A closed pipe or a file size limit makes
/// the write fail, and does not kill the process.
void handle_signals();

const std::atomic<bool>& quit_requested();

/// While this object exists, Ctrl-C stops the session's move instead of asking to quit.
class InterruptSession {
 public:
  explicit InterruptSession(Session& session);
  ~InterruptSession();
  InterruptSession(const InterruptSession&) = delete;
  InterruptSession& operator=(const InterruptSession&) = delete;
};

}  // namespace procscope
