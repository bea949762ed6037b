#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "tests/support/process.h"

namespace procscope::test {

using Json = nlohmann::json;

/// One value for each line.
std::vector<Json> json_lines(std::string_view text);

/// What the program prints for `arguments` and --json. Throws unless it exits with 0.
Json procscope_json(std::vector<std::string> arguments);

/// The replies of `procscope debug --json` to `script`. Throws unless it exits with 0.
std::vector<Json> console_json(std::vector<std::string> arguments, std::string_view script);

}  // namespace procscope::test
