#include "debug/breakpoint.h"

#include <fmt/core.h>

#include "debug/commands.h"

namespace procscope {

std::string_view to_string(Breakpoint::Kind kind) {
  constexpr std::array<std::string_view, 6> kNames = {"start", "end",     "exec",
                                                      "ap",    "finding", "watch"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::string to_command(const Breakpoint& breakpoint) {
  if (breakpoint.kind == Breakpoint::Kind::Watch) return {};
  std::string command = fmt::format("break {}", to_string(breakpoint.kind));
  if (!breakpoint.what.empty()) command += " " + quote_argument(breakpoint.what);
  if (breakpoint.after != 0) command += fmt::format(" after {}", breakpoint.after);
  return command;
}

}  // namespace procscope
