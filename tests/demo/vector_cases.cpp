#include "tests/demo/vector_cases.h"

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>

#include "demo/gba/vectors/case.h"
#include "tests/support/files.h"

namespace procscope::test {

namespace {

using nlohmann::json;

constexpr std::uint32_t kCaseOffset = VECTOR_CASE_ADDRESS - 0x08000000;
constexpr Address kData(VECTOR_CASE_ADDRESS + offsetof(VectorCase, data));
constexpr std::uint32_t kInstructionSize = 8;

/// By opcode, as the vectors spell them.
constexpr std::array<std::string_view, 26> kCommands = {"END",
                                                        "NAME",
                                                        "CALL",
                                                        "REPEAT",
                                                        "SET_END_CB",
                                                        "START_CHILD",
                                                        "START_CHILD_BLOCKING",
                                                        "START_ROOT",
                                                        "WHILE_EXISTS",
                                                        "END_EACH",
                                                        "BREAK_EACH",
                                                        "LABEL",
                                                        "GOTO",
                                                        "JUMP",
                                                        "SLEEP",
                                                        "MARK",
                                                        "BLOCK",
                                                        "END_IF_DUPLICATE",
                                                        "OP_12",
                                                        "OP_13",
                                                        "WHILE",
                                                        "OP_15",
                                                        "CALL_2",
                                                        "END_DUPLICATES",
                                                        "CALL_ARG",
                                                        "OP_19"};
/// By enum VectorVerb.
constexpr std::array<std::string_view, 9> kVerbs = {"",           "start",    "start_blocking",
                                                    "break_self", "end_self", "end_parent",
                                                    "goto",       "end",      "goto_in"};

template <typename Names>
std::uint32_t index_of(const Names& names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw std::invalid_argument("the vectors name an unknown " + name);
  return static_cast<std::uint32_t>(found - names.begin());
}

const json& proc_cases() {
  static const json file = json::parse(read_text(source_path("tests/vectors/gba-procs.json")));
  return file.at("cases");
}

const json& ap_cases() {
  static const json file = json::parse(read_text(source_path("tests/vectors/ap-timing.json")));
  return file.at("cases");
}

VectorCase blank_case(const Bytes& runner) {
  VectorCase blank{};
  std::memcpy(&blank, &runner.at(kCaseOffset), sizeof(blank));
  return blank;
}

VectorCartridge burn(const json& scenario, const VectorCase& filled, Bytes rom) {
  std::memcpy(&rom.at(kCaseOffset), &filled, sizeof(filled));
  return {scenario.at("name"), std::move(rom), filled.frames + 2};
}

std::vector<std::string> joined_rows(const json& rows) {
  std::vector<std::string> lines;
  for (const json& row : rows) {
    std::string& line = lines.emplace_back();
    for (const json& item : row) {
      line +=
          (line.empty() ? "" : " ") + (item.is_string() ? item.get<std::string>() : item.dump());
    }
  }
  return lines;
}

using Pointers = std::map<std::string, std::uint32_t>;

void fill_actions(const json& actions, const Pointers& pointers, std::span<VectorAction> out) {
  for (const json& action : actions) {
    out.front().verb = index_of(kVerbs, action.at(0));
    for (std::size_t i = 1; i < action.size(); ++i) {
      if (action[i].is_string()) out.front().script = pointers.at(action[i]);
      if (action[i].is_number()) out.front().number = action[i];
    }
    out = out.subspan(1);
  }
}

void fill_callback(const json& behaviour, const Pointers& pointers, VectorCallback& out) {
  if (behaviour.is_array()) return fill_actions(behaviour, pointers, out.actions);
  out.on_call = behaviour.value("on_call", 0U);
  fill_actions(behaviour.value("do", json::array()), pointers, out.actions);
  std::ranges::copy(behaviour.value("returns", Bytes()), out.returns);
}

/// One of an AP case's rows, from the timer on.
void add_slot(const json& row, std::size_t first, std::vector<int>& state) {
  for (std::size_t i = first; i < first + 6; ++i) {
    state.push_back(row.at(i).is_null() ? VECTOR_NONE : row[i].get<int>());
  }
}

}  // namespace

std::string ProcVector::place(Address instruction) const {
  const auto script = std::prev(scripts.upper_bound(instruction));
  return script->second + " " + std::to_string((instruction - script->first) / kInstructionSize);
}

std::size_t proc_vector_count() { return proc_cases().size(); }
std::size_t ap_vector_count() { return ap_cases().size(); }

ProcVector proc_vector(std::size_t index, const Bytes& runner) {
  const json& scenario = proc_cases().at(index);
  VectorCase filled = blank_case(runner);
  ProcVector vector;
  Pointers pointers;
  Address next = kData;
  for (const auto& [name, commands] : scenario.at("scripts").items()) {
    pointers[name] = next.value();
    vector.scripts[next] = name;
    next = next + static_cast<std::uint32_t>(commands.size()) * kInstructionSize;
  }
  for (const auto& [name, behaviour] : scenario.at("callbacks").items()) {
    fill_callback(behaviour, pointers, filled.callbacks[vector.callbacks.size()]);
    vector.callbacks.push_back(name);
  }

  std::uint32_t* word = filled.data;
  for (const json& commands : scenario.at("scripts")) {
    for (const json& command : commands) {
      word[0] = index_of(kCommands, command.at(0));
      for (std::size_t i = 1; i < command.size(); ++i) {
        if (command[i].is_number()) {
          word[0] |= command[i].get<std::uint32_t>() << 16U;
        } else if (pointers.contains(command[i])) {
          word[1] = pointers[command[i]];
        } else {
          const VectorCallback& callback = filled.callbacks[index_of(vector.callbacks, command[i])];
          word[1] = command[0] == "CALL_ARG" ? callback.routine_with_argument : callback.routine;
        }
      }
      word += 2;
    }
  }
  fill_actions(scenario.at("setup"), pointers, filled.setup);
  filled.frames = scenario.at("frames");

  static_cast<VectorCartridge&>(vector) = burn(scenario, filled, runner);
  vector.events = joined_rows(scenario.at("events"));
  vector.survivors = joined_rows(scenario.at("final"));
  return vector;
}

ApVector ap_vector(std::size_t index, const Bytes& runner) {
  const json& scenario = ap_cases().at(index);
  VectorCase filled = blank_case(runner);
  filled.is_ap = 1;
  filled.frames = static_cast<std::uint32_t>(scenario.at("updates").size());
  filled.animation = scenario.at("animation");
  filled.step = scenario.at("step");
  std::ranges::fill(filled.switches, VECTOR_NONE);
  for (const json& change : scenario.at("switches")) {
    filled.switches[change.at(0).get<std::size_t>()] = change.at(1);
  }
  const auto definition = scenario.at("definition").get<std::vector<std::uint16_t>>();
  std::memcpy(filled.data, definition.data(), 2 * definition.size());

  ApVector vector{burn(scenario, filled, runner)};
  std::vector<int>& initial = vector.states.emplace_back(2, VECTOR_NONE);
  add_slot(scenario.at("initial"), 0, initial);
  initial.resize(VECTOR_VALUES, VECTOR_NONE);
  for (const json& row : scenario.at("updates")) {
    std::vector<int> state = {row.at(0), row.at(1).is_null() ? VECTOR_NONE : row[1].get<int>()};
    add_slot(row, 2, state);
    state.resize(VECTOR_VALUES, VECTOR_NONE);
    for (const json& matrix : row.size() > 8 ? row[8] : json::array()) {
      const std::size_t first = VECTOR_FIRST_MATRIX + 4 * matrix.at(0).get<std::size_t>();
      for (std::size_t i = 0; i < 4; ++i) state.at(first + i) = matrix.at(i + 1);
    }
    vector.states.push_back(state);
  }
  return vector;
}

}  // namespace procscope::test
