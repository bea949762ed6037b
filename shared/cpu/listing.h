#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cpu/program.h"
#include "target/cpu.h"

namespace procscope {

struct CodeLine {
  CpuInstruction instruction;
  /// The name of a branch's target, or the value of a literal. Printable.
  std::string comment;
  std::optional<SourceLine> source;
};

struct CodeListing {
  std::vector<CodeLine> lines;
  bool thumb = true;
  /// Nothing says whether this is ARM or Thumb code.
  bool mode_guessed = false;
};

/// About `before` instructions up to `at` and `after` from there on, within its routine if a symbol
/// says where that is. If `at` is the CPU's PC, `cpu` decides between ARM and Thumb.
CodeListing list_code(const Program& program, Disassembler disassembler, const Registers& cpu,
                      Address at, std::uint32_t before, std::uint32_t after);

}  // namespace procscope
