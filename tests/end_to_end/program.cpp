#include "tests/end_to_end/program.h"

namespace procscope::test {

namespace {

std::vector<Json> run_for_json(std::vector<std::string> arguments, std::string_view input) {
  arguments.emplace_back("--json");
  const Outcome outcome = run_procscope(std::move(arguments), input);
  if (outcome.status != 0) throw std::runtime_error("procscope failed: " + outcome.err);
  return json_lines(outcome.out);
}

}  // namespace

std::vector<Json> json_lines(std::string_view text) {
  std::vector<Json> values;
  for (const std::string& line : lines_of(text)) values.push_back(Json::parse(line));
  return values;
}

Json procscope_json(std::vector<std::string> arguments) {
  return run_for_json(std::move(arguments), {}).at(0);
}

std::vector<Json> console_json(std::vector<std::string> arguments, std::string_view script) {
  arguments.insert(arguments.begin(), "debug");
  return run_for_json(std::move(arguments), script);
}

}  // namespace procscope::test
