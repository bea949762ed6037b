#pragma once

#include <cstddef>
#include <span>

namespace procscope::ui {

/// An arrow between two lines of a listing.
struct Jump {
  std::size_t from = 0, to = 0;
  /// 0 is nearest to the text.
  std::size_t lane = 0;
};

/// Gives arrows that pass the same line different lanes, the shorter ones further in. Returns how
/// many lanes that takes.
std::size_t assign_lanes(std::span<Jump> jumps);

}  // namespace procscope::ui
