#include "debug/breakpoint.h"

#include <array>

namespace procscope {

std::string_view to_string(Breakpoint::Kind kind) {
  constexpr std::array<std::string_view, 6> kNames = {"start", "end",     "exec",
                                                      "ap",    "finding", "watch"};
  return kNames[static_cast<std::size_t>(kind)];
}

}  // namespace procscope
