#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tests/support/process.h"

namespace procscope::test {

/// A new Wine prefix that is shared by all of the tests, with the zip unpacked in a folder whose
/// name has a space and an accent.
class Wine {
 public:
  static const Wine& get();
  ~Wine();

  /// What the zip holds.
  const std::filesystem::path& unpacked() const { return unpacked_; }
  std::filesystem::path application_data() const;

  /// For Process. It has no display, unless one is added.
  std::vector<std::string> environment() const;
  /// procscope.exe followed by `arguments`, as a command for Process.
  std::vector<std::string> command(std::vector<std::string> arguments) const;
  /// Runs procscope.exe to its end.
  Outcome run(std::vector<std::string> arguments, std::string_view input = {}) const;
  /// Runs any command with the prefix's environment, and throws unless it exits with 0.
  std::string check(const std::vector<std::string>& command) const;
  /// Ends every program in the prefix.
  void restart() const;

 private:
  Wine();
  void stop() const;

  TempDir prefix_, folder_;
  std::filesystem::path unpacked_;
};

/// A path in the folder that `tools/package windows` builds in.
std::filesystem::path windows_build_path(std::string_view relative);

/// As a Windows user would write it: "Z:\tmp\hack.gba".
std::string windows_path(const std::filesystem::path& path);

}  // namespace procscope::test
