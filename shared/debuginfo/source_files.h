#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "guest/embedded_file.h"

namespace procscope {

struct SourceLine {
  /// The path on the machine that built the ELF, as normal_source_path() gives it.
  std::string file;
  /// From 1.
  std::uint32_t line = 0;

  bool operator==(const SourceLine&) const = default;
};

/// As in "file.c:40".
std::string to_string(const SourceLine& source);

/// A path from any system, with forward slashes, and with no "." or ".." that can be removed.
std::string normal_source_path(std::string_view path);

struct SourceText {
  /// Where the file was found; empty if it was not.
  std::filesystem::path path;
  /// Whether it was found by the end of its path alone, so that it could be another file.
  bool guessed = false;
  /// Ready to show: tabs are spaces, and the rest is printable(). Line 1 is the first.
  std::vector<std::string> lines;
  /// Why it could not be read, as a message for the user; empty if it was read.
  std::string problem;
};

/// Finds and reads the source files that an ELF names. Safe to share between threads.
///
/// It tries the recorded path, also converted to this system's form. Then it tries shorter and
/// shorter suffixes of that path under each ELF's folder and that folder's parents. Letter case
/// does not matter.
class SourceFiles {
 public:
  /// A file in `built_in` is used before any other, if its name is the recorded path.
  explicit SourceFiles(const std::vector<std::filesystem::path>& elf_folders = {},
                       std::span<const EmbeddedFile> built_in = {});

  /// Never null, and never throws Error. The answer is kept, even a failure: make a new SourceFiles
  /// when the game is rebuilt. A file may have up to 16 MiB.
  std::shared_ptr<const SourceText> read(const SourceLine& source) const;

 private:
  SourceText locate(const std::string& file) const;

  std::vector<std::filesystem::path> elf_folders_;
  std::span<const EmbeddedFile> built_in_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::shared_ptr<const SourceText>> cache_;
};

}  // namespace procscope
