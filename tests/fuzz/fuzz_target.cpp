#include "tests/fuzz/fuzz_target.h"

#include <set>
#include <stdexcept>

#include "guest/error.h"
#include "tests/support/files.h"

namespace procscope::test {

std::vector<FuzzTarget> all_fuzz_targets() {
  std::vector<FuzzTarget> all = {console_target(), battle_target(), names_target()};
  for (const auto& group : {file_targets(), memory_targets(), emulator_targets(), event_targets(),
                            native_targets(), gdb_targets()}) {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

bool accepts(const FuzzTarget& target, FuzzInput input) {
  try {
    target.run(input);
    return true;
  } catch (const Error& error) {
    require(*error.what() != '\0', "a refusal says why");
    return false;
  }
}

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(std::string("broken promise: ") + promise);
}

std::vector<std::string> files_in(std::string_view folder, std::string_view ending) {
  std::error_code none_yet;
  const std::set<std::filesystem::path> paths(
      std::filesystem::directory_iterator(source_path(folder), none_yet), {});
  std::vector<std::string> contents;
  contents.reserve(paths.size());
  for (const auto& path : paths) {
    if (path.string().ends_with(ending)) contents.push_back(read_text(path));
  }
  return contents;
}

}  // namespace procscope::test
