#pragma once

#include <memory>
#include <mutex>

#include "overlay/panel_context.h"

namespace procscope::ui {

/// A request that a panel sends to the Debugger because the answer needs a replay. It never stops
/// the game, and leaves nothing in the transcript.
class Question {
 public:
  void ask(const PanelContext& context, Request request);
  /// Asks again whenever the game has stopped somewhere else. Null while it runs.
  std::shared_ptr<const Reply> at_each_stop(const PanelContext& context, Request request);
  /// Null until the answer has come.
  std::shared_ptr<const Reply> reply(const PanelContext& context) const;

 private:
  struct Mailbox {
    std::mutex mutex;
    std::shared_ptr<const Reply> reply;
  };

  std::shared_ptr<Mailbox> mailbox_;
  std::optional<Position> asked_at_;
};

}  // namespace procscope::ui
