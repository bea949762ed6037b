#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "debug/view.h"
#include "explain/why.h"

namespace procscope {

class Debugger;
struct CarryOver;

/// The answer to a request. Show it with commands/output/reply.h.
struct Reply {
  enum class Kind : std::uint8_t {
    /// `text` is whole lines, and `json` says the same in one line.
    Result,
    /// For these three `text` is a sentence or two. A warning answers no request, and should stay
    /// in view until the user has seen it.
    Message,
    Warning,
    Failure,
    /// A move has ended at the stop of `view`.
    Stopped,
  };

  Kind kind = Kind::Message;
  std::string text, json;
  std::shared_ptr<const View> view;
  /// What the reply is about, for a window to select.
  Address proc;
  std::optional<std::uint32_t> ap_slot;
  Address code, data;
  /// The result itself, for a window to show.
  std::shared_ptr<const Stack> stack;
  std::shared_ptr<const Blame> blame;
  std::shared_ptr<const Why> why;
  /// The user has asked to go on with a new build: see commands/rebuild.h.
  std::shared_ptr<const CarryOver> carry_over;
  /// The user has asked to leave.
  bool quits = false;

  bool ok() const { return kind != Kind::Failure; }
};

/// A call on the Debugger, to be made on the thread that owns it.
struct Request {
  /// What a transcript shows: the console command that does the same.
  std::string label;
  /// Returns nullopt for a move: the stop that ends the move is its reply. Throws Error.
  std::function<std::optional<Reply>(Debugger&)> call;
  /// Whether this request stops a running search of the past. Other requests wait until the search
  /// ends.
  bool interrupts = false;
  /// For a second client of a Session, such as GDB. If set, it is called with the reply on the
  /// session's thread, and the reply is not put in the Updates.
  std::function<void(Reply)> reply_to;
};

}  // namespace procscope
