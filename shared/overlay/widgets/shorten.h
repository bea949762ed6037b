#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace procscope::ui {

/// `words` in at most `width` of the current font. An ellipsis stands for what is left out, which
/// is never a part of an address, an offset or an id.
std::string shortened(std::string_view words, float width);

/// `words` as lines of at most `width`, broken at spaces, but not between "frame" and its number.
std::vector<std::string_view> wrapped(std::string_view words, float width);

}  // namespace procscope::ui
