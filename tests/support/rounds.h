#pragma once

#include <algorithm>
#include <cstdlib>
#include <string>

namespace procscope::test {

/// How many of its `full` rounds a long test should play. PROCSCOPE_ROUNDS gives a percentage.
/// Such a test has "Random" or "Seeded" in its name, by which CTest labels it and starts it early.
inline unsigned rounds(unsigned full) {
  const char* percent = std::getenv("PROCSCOPE_ROUNDS");
  if (percent == nullptr) return full;
  return std::max(1U, static_cast<unsigned>(full * std::stoul(percent) / 100));
}

}  // namespace procscope::test
