#pragma once

#include <string>
#include <vector>

namespace procscope {

/// The files that the user has given to go with a target.
struct Companions {
  std::vector<std::string> symbols;
  std::string patch;
  /// The savestate that was last opened. It is loaded again only when the user asks.
  std::string state;

  bool operator==(const Companions&) const = default;
};

}  // namespace procscope
