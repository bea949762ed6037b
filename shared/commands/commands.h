#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "debug/reply.h"

namespace procscope {

class Arguments;

/// A row of the one table behind the console, its help and its completion.
struct Command {
  std::string_view name;
  /// A short form, or empty.
  std::string_view alias;
  std::string_view usage;
  std::string_view help;
  /// As Request::call.
  std::optional<Reply> (*run)(Debugger& debugger, Arguments& arguments);
};

std::span<const Command> commands();
const Command* find_command(std::string_view name);

/// The request for a line that the user typed.
Request typed(std::string line);
/// Runs a typed line at once, on the calling thread. A mistake gives a Failure reply.
std::optional<Reply> execute(Debugger& debugger, std::string_view line);

/// The words that could finish the last word of `line`; a few hundred at most.
std::vector<std::string> complete(const View& view, std::string_view line);

/// `word` as one argument of a command, quoted if it has to be.
std::string quote_argument(std::string_view word);

}  // namespace procscope
