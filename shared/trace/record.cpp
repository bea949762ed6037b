#include "trace/record.h"

#include <array>

namespace procscope {

std::string_view to_string(EndReason reason) {
  constexpr std::array<std::string_view, 5> kNames = {"script", "parent", "ended", "reset",
                                                      "unknown"};
  return kNames[static_cast<std::size_t>(reason)];
}

}  // namespace procscope
