#include "commands/output/table.h"

#include <algorithm>
#include <string_view>

namespace procscope {

namespace {

/// In characters, not bytes.
std::size_t width_of(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }));
}

}  // namespace

std::string table_text(const Rows& rows, std::initializer_list<std::size_t> right) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    // A row of one cell is a heading, which may run across the columns.
    if (row.size() == 1) continue;
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(row.size() == 1 ? 0 : widths[i] - width_of(row[i]), ' ');
      line += (std::ranges::count(right, i) != 0 ? padding + row[i] : row[i] + padding) + "  ";
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace procscope
