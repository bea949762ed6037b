#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "debug/view.h"

namespace procscope {

/// What a command answers: which part of a View to show. Wording it is left to formats/.
struct Reply {
  struct Failure {
    std::string error;
  };
  struct Message {
    std::string text;
    /// It answers no command, and should stay in view until the user has seen it.
    bool warning = false;
  };
  /// The view's stop.
  struct Where {};
  struct Breakpoints {
    /// The one that was just set; else all are listed.
    std::optional<std::uint32_t> added;
  };
  struct Tree {};
  struct Aps {
    std::optional<std::uint32_t> slot;
  };
  struct Inspection {
    Address proc;
  };
  struct Listing {
    Address proc;
  };
  struct Why {
    /// Null asks for the bottlenecks.
    Address proc;
  };
  struct FindingList {};
  struct Help {
    /// Empty asks for all.
    std::string command;
  };

  std::variant<Failure, Message, Where, Breakpoints, Tree, Aps, Inspection, Listing, Why,
               FindingList, Help>
      what;
  /// Null for a Failure, a Message and Help.
  std::shared_ptr<const View> view;

  bool ok() const { return !std::holds_alternative<Failure>(what); }
};

}  // namespace procscope
