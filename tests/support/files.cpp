#include "tests/support/files.h"

#include <fmt/core.h>

#include <random>
#include <sstream>

#include "guest/file.h"
#include "guest/text.h"

namespace procscope::test {

std::filesystem::path source_path(std::string_view relative) {
  return std::filesystem::path(SOURCE_DIR) / relative;
}

std::filesystem::path build_path(std::string_view relative) {
  return std::filesystem::path(BINARY_DIR) / relative;
}

std::string read_text(const std::filesystem::path& path) {
  return std::string(as_text(read_file(path, "test file", 1024 * kMebibyte)));
}

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  std::istringstream stream{std::string(text)};
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

TempDir::TempDir() {
  std::random_device random;
  do {
    path_ = std::filesystem::temp_directory_path() / fmt::format("procscope tést {:08x}", random());
  } while (!std::filesystem::create_directory(path_));
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempDir::write(std::string_view name, std::string_view contents) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  write_file_atomically(file, as_bytes(contents));
  return file;
}

}  // namespace procscope::test
