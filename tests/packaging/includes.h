#pragma once

#include "tests/support/files.h"

namespace procscope::test {

/// What a source file includes, in quotes or in angle brackets.
inline std::vector<std::string> includes_of(const std::filesystem::path& file) {
  std::vector<std::string> headers;
  for (const std::string& line : lines_of(read_text(file))) {
    if (!line.starts_with("#include")) continue;
    const std::size_t start = line.find_first_of("\"<") + 1;
    headers.push_back(line.substr(start, line.find_first_of("\">", start) - start));
  }
  return headers;
}

}  // namespace procscope::test
