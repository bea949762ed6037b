#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace procscope::test {

using FuzzInput = std::span<const std::uint8_t>;

/// One parser, as libFuzzer and the ordinary tests both drive it.
struct FuzzTarget {
  std::string_view name;
  /// May refuse its input by throwing Error. Any other exception is a fault.
  void (*run)(FuzzInput input);
  /// Inputs that it accepts, for mutations to start from.
  std::vector<std::string> (*seeds)();
};

std::vector<FuzzTarget> file_targets();
std::vector<FuzzTarget> memory_targets();
std::vector<FuzzTarget> emulator_targets();
std::vector<FuzzTarget> event_targets();
std::vector<FuzzTarget> native_targets();
std::vector<FuzzTarget> gdb_targets();
FuzzTarget console_target();
FuzzTarget battle_target();
FuzzTarget names_target();
std::vector<FuzzTarget> all_fuzz_targets();

/// Runs `target`, and returns whether it accepted the input.
bool accepts(const FuzzTarget& target, FuzzInput input);

/// Throws std::logic_error unless a promise of the parser's holds.
void require(bool holds, const char* promise);

/// The contents of each file in a folder of the checkout, by name.
std::vector<std::string> files_in(std::string_view folder, std::string_view ending = "");

}  // namespace procscope::test
