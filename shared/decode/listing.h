#pragma once

#include <optional>
#include <vector>

#include "decode/static_checks.h"

namespace procscope {

/// An instruction, with what is known about it without running it.
struct ListingLine {
  Instruction instruction;
  /// Where a goto or a jump leads; null for others, and for a missing label.
  Address target;
  /// The index of that line, if it is in the same listing.
  std::optional<std::size_t> target_line;
  std::optional<Problem> problem;
  /// It may lie past the script's end, so it is not checked.
  bool uncertain = false;
};

/// The script at `script`; or with `at`, the listing that holds it: see decode_script_around().
std::vector<ListingLine> list_script(const Guest& guest, Address script, Address at = {});

}  // namespace procscope
