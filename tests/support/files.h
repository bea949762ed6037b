#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace procscope::test {

/// A path in the checkout, as in "tests/vectors/gba-procs.json".
std::filesystem::path source_path(std::string_view relative);
/// A path in the build folder, as in "demo/gba/demo.gba" or "bin/procscope".
std::filesystem::path build_path(std::string_view relative);

std::string read_text(const std::filesystem::path& path);
std::vector<std::string> lines_of(std::string_view text);

/// A folder that is removed with this object. Its name has a space and an accent, as users' do.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
  /// Makes a file, and returns its path.
  std::filesystem::path write(std::string_view name, std::string_view contents) const;

 private:
  std::filesystem::path path_;
};

}  // namespace procscope::test
