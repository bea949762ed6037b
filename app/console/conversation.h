#pragma once

#include <memory>
#include <optional>
#include <string>

#include "app/cli/options.h"
#include "app/signals.h"
#include "debug/session.h"

namespace procscope {

/// The console's connection to a game. It sends one line at a time, and keeps the newest view.
/// While it is open, Ctrl-C stops the current move.
class Conversation {
 public:
  /// `options` must outlive it. Throws Error.
  explicit Conversation(const Options& options);

  const View& view() const { return *view_; }
  Reply ask(std::string line);
  /// Throws Error if a file could not be finished.
  void close();

 private:
  void begin(std::unique_ptr<Debugger> debugger);
  /// Sends `request` and waits for its reply. `frames` is the total for the progress line, if
  /// known.
  Reply await(Request request, std::optional<Frame> frames = {});
  Reply rebuild(std::shared_ptr<const CarryOver> old);

  const Options& options_;
  std::unique_ptr<Session> session_;
  std::optional<InterruptSession> interrupts_;
  std::shared_ptr<const View> view_;
};

}  // namespace procscope
