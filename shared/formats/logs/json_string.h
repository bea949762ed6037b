#pragma once

#include <string>
#include <string_view>

namespace procscope {

/// Raw bytes as a JSON string, quotes included, in printable ASCII alone.
/// A byte that is not UTF-8 becomes U+FFFD.
std::string json_string(std::string_view text);

}  // namespace procscope
