#pragma once

// A narrow string is UTF-8 on every system. So a path is made from a std::string, and turned back
// with path.string(), as usual. If a system's standard library uses another encoding, the code in
// that system's folder corrects it for the whole program.

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace procscope::platform {

/// A variable of this process's environment.
std::optional<std::string> environment(const std::string& name);

/// Empty if the system does not say.
std::filesystem::path home_folder();
/// Where procscope keeps the user's settings. It may not exist yet.
std::filesystem::path settings_folder();
/// Where procscope keeps less important files, such as the console's history. Empty if the system
/// has no such folder.
std::filesystem::path state_folder();

/// The roots of the file system, such as drives.
std::vector<std::filesystem::path> root_folders();

/// A new folder that only this user can enter. Throws Error.
std::filesystem::path make_private_folder();

/// As write_file_atomically(), and the new file survives a power cut. Throws Error.
void save_file(const std::filesystem::path& path, std::span<const std::uint8_t> bytes);

/// When a file was last written, as finely as the system knows, from an epoch of the system's own.
std::optional<std::chrono::nanoseconds> write_time(const std::filesystem::path& path);

}  // namespace procscope::platform
