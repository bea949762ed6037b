#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "engines/event/codes.h"

namespace procscope {

/// The instructions that the user's Event Assembler knows.
struct Raws {
  std::filesystem::path folder;
  std::vector<EventCode> codes;
  /// For each file that was left out, its name, its line and what is wrong there.
  std::vector<std::string> problems;
};

/// The instructions of one file, without its data and its aliases. Throws Error, with `source` and
/// the line, if it is broken.
std::vector<EventCode> parse_raws(std::string_view text, std::string_view source);

/// Reads every .txt file in and under `folder`: at most 1,000 of them, of up to 4 MiB each.
/// Throws Error if it is not a folder.
Raws load_raws(const std::filesystem::path& folder);

/// The nearest folder named "Language Raws" in `folder`, or up to three levels under it; empty if
/// there is none. It looks into 500 folders at most.
std::filesystem::path find_raws_folder(const std::filesystem::path& folder);

}  // namespace procscope
