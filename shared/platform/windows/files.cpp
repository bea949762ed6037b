#include "platform/files.h"

#include <fmt/core.h>

#include <random>

#include "guest/error.h"
#include "platform/windows/api.h"

namespace procscope::platform {

namespace fs = std::filesystem;

namespace {

/// Creates a file beside `path` under a name that nothing else has.
Handle create_beside(const fs::path& path, fs::path& name) {
  for (int number = 1;; ++number) {
    name = path;
    name += fmt::format(".{}.part", number);
    Handle file = own(CreateFileW(name.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW, 0, nullptr));
    if (file || GetLastError() != ERROR_FILE_EXISTS) return file;
  }
}

/// An open file cannot be replaced, and a virus scanner opens every new one for a moment.
DWORD replace_patiently(const fs::path& from, const fs::path& to) {
  for (int attempt = 1;; ++attempt) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
      return ERROR_SUCCESS;
    }
    const DWORD error = GetLastError();
    if (attempt == 20 || (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION)) {
      return error;
    }
    Sleep(25);
  }
}

}  // namespace

fs::path known_folder(const KNOWNFOLDERID& id) {
  wchar_t* name = nullptr;
  const HRESULT result = SHGetKnownFolderPath(id, 0, nullptr, &name);
  const fs::path folder = SUCCEEDED(result) ? name : L"";
  CoTaskMemFree(name);
  return folder;
}

std::optional<std::string> environment(const std::string& name) {
  const std::wstring wide_name = widen(name);
  const DWORD size = GetEnvironmentVariableW(wide_name.c_str(), nullptr, 0);
  if (size == 0) return std::nullopt;
  std::wstring value(size, L'\0');
  value.resize(GetEnvironmentVariableW(wide_name.c_str(), value.data(), size));
  return narrow(value);
}

fs::path home_folder() { return known_folder(FOLDERID_Profile); }

fs::path settings_folder() { return known_folder(FOLDERID_RoamingAppData) / "procscope"; }

fs::path state_folder() {
  const fs::path local = known_folder(FOLDERID_LocalAppData);
  return local.empty() ? local : local / "procscope";
}

std::vector<fs::path> root_folders() {
  std::vector<fs::path> roots;
  const DWORD drives = GetLogicalDrives();
  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    if ((drives >> (letter - 'A') & 1U) != 0) roots.emplace_back(fmt::format("{}:\\", letter));
  }
  return roots;
}

/// The temporary folder is in the user's profile, and a new folder inherits its rights.
fs::path make_private_folder() {
  std::error_code error;
  const fs::path parent = fs::temp_directory_path(error);
  for (std::random_device random; !error;) {
    const fs::path folder = parent / fmt::format("procscope-{:08x}", random());
    if (fs::create_directory(folder, error)) return folder;
  }
  throw Error(
      fmt::format("cannot make a temporary folder for Dolphin: {}. Set TMP to a folder that you "
                  "can write to.",
                  error.message()));
}

/// write_file_atomically() needs fopen()'s mode "x", which Windows' own msvcrt.dll lacks.
void save_file(const fs::path& path, std::span<const std::uint8_t> bytes) {
  fs::path temporary;
  Handle file = create_beside(path, temporary);
  DWORD written = 0;
  const bool whole =
      file &&
      WriteFile(file.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) &&
      written == bytes.size() && FlushFileBuffers(file.get());
  DWORD error = GetLastError();
  if (file) {
    file.reset();
    if (whole) error = replace_patiently(temporary, path);
    if (whole && error == ERROR_SUCCESS) return;
    DeleteFileW(temporary.c_str());
  }
  throw Error(fmt::format("{}: cannot write this file: {}.", path.string(), error_text(error)));
}

/// std::filesystem has only whole seconds here. This does not open the file.
std::optional<std::chrono::nanoseconds> write_time(const fs::path& path) {
  WIN32_FILE_ATTRIBUTE_DATA data{};
  if (!GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &data)) return std::nullopt;
  // Windows counts tenths of a microsecond from 1601, which is too long ago for nanoseconds.
  constexpr std::int64_t kTicksTo1970 = 116'444'736'000'000'000;
  const FILETIME time = data.ftLastWriteTime;
  const std::int64_t ticks = std::int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime;
  return std::chrono::nanoseconds(100 * std::max<std::int64_t>(ticks - kTicksTo1970, 0));
}

}  // namespace procscope::platform
