#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

namespace procscope {

using Row = std::vector<std::string>;
using Rows = std::vector<Row>;

inline std::string number_text(std::optional<std::uint32_t> number) {
  return number ? std::to_string(*number) : "?";
}

/// Pads the cells so that they line up. The columns in `right` are aligned to the right.
std::string table_text(const Rows& rows, std::initializer_list<std::size_t> right = {});

}  // namespace procscope
