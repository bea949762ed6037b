#pragma once

#include <gtest/gtest.h>

#include "tests/support/process.h"

namespace procscope::test {

/// What a command prints. It is expected to succeed.
inline std::string output_of(const std::vector<std::string>& command, std::string_view input = {}) {
  Process process(command);
  process.write(input);
  const Outcome outcome = process.finish(5 * kPatience);
  EXPECT_EQ(outcome.status, 0) << command.front() << '\n' << outcome.out << outcome.err;
  return outcome.out;
}

}  // namespace procscope::test
