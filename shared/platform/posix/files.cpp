#include "platform/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "guest/error.h"
#include "guest/file.h"
#include "platform/posix/descriptor.h"

namespace procscope::platform {

namespace fs = std::filesystem;

std::optional<std::string> environment(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

fs::path home_folder() { return environment("HOME").value_or(""); }

fs::path settings_folder() {
  // The XDG specification says to ignore a relative path.
  const fs::path config = environment("XDG_CONFIG_HOME").value_or("");
  return (config.is_absolute() ? config : home_folder() / ".config") / "procscope";
}

fs::path state_folder() {
  const fs::path state = environment("XDG_STATE_HOME").value_or("");
  if (state.is_absolute()) return state / "procscope";
  return home_folder().empty() ? "" : home_folder() / ".local/state/procscope";
}

std::vector<fs::path> root_folders() { return {"/"}; }

fs::path make_private_folder() {
  std::error_code error;
  std::string name = fs::temp_directory_path(error) / "procscope-XXXXXX";
  if (error || mkdtemp(name.data()) == nullptr) {
    throw Error(
        fmt::format("cannot make a temporary folder for Dolphin: {}. Set TMPDIR to a "
                    "folder that you can write to.",
                    error ? error.message() : std::strerror(errno)));
  }
  return name;
}

void save_file(const fs::path& path, std::span<const std::uint8_t> bytes) {
  write_file_atomically(path, bytes, [](std::FILE* file) { return fsync(fileno(file)) == 0; });
  // The rename is a change to the folder, which not every file system can sync.
  std::error_code ignored;
  const fs::path folder = fs::canonical(path, ignored).parent_path();
  fsync(Descriptor(open(folder.c_str(), O_RDONLY | O_CLOEXEC)).get());
}

std::optional<std::chrono::nanoseconds> write_time(const fs::path& path) {
  std::error_code error;
  const fs::file_time_type time = fs::last_write_time(path, error);
  return error ? std::nullopt : std::optional(time.time_since_epoch());
}

}  // namespace procscope::platform
