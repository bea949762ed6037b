#include "debug/breakpoint.h"

#include <array>

namespace procscope {

std::string_view to_string(Breakpoint::Kind kind) {
  constexpr std::array<std::string_view, 8> kNames = {"start",   "end",   "exec", "ap",
                                                      "finding", "watch", "call", "event"};
  return kNames[static_cast<std::size_t>(kind)];
}

}  // namespace procscope
