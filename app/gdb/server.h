#pragma once

#include <atomic>
#include <mutex>

#include "debug/session.h"
#include "platform/socket.h"

namespace procscope::gdb {

/// Serves one GDB at a time, on whichever Session it has been given.
class Server {
 public:
  /// Both loops below end once `quit` is set.
  explicit Server(const std::atomic<bool>& quit) : quit_(quit) {}

  /// These two may be called from any thread. A session must be detached before it closes.
  void attach(Session& session);
  void detach(const Session& session);

  /// Serves `client` until it leaves, and then removes its breakpoints. Returns true if it sent
  /// "detach" or "kill", and false if it only disconnected.
  bool serve(const platform::Connection& client);
  /// Serves one client after another. With `resumes`, the game is resumed when a client detaches.
  void serve_all(const platform::Listener& listener, bool resumes);

 private:
  class Client;

  const std::atomic<bool>& quit_;
  std::mutex mutex_;
  Session* session_ = nullptr;
};

}  // namespace procscope::gdb
