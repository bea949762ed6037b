#include "history/stop.h"

#include <array>

namespace procscope {

std::string_view to_string(StopKind kind) {
  constexpr std::array<std::string_view, 8> kNames = {"step",  "breakpoint", "watch",     "frame",
                                                      "ended", "timeout",    "interrupt", "crash"};
  return kNames[static_cast<std::size_t>(kind)];
}

}  // namespace procscope
