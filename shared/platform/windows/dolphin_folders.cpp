// Where Dolphin and its user's files are.

#include <sstream>

#include "platform/dolphin.h"
#include "platform/files.h"
#include "platform/windows/api.h"

namespace procscope::platform {

namespace fs = std::filesystem;

namespace {

constexpr DWORD kLongestPath = 32768;
constexpr const wchar_t* kDolphinKey = L"Software\\Dolphin Emulator";

/// Empty if there is none.
std::wstring registry_text(HKEY root, const std::wstring& key, const wchar_t* name) {
  std::wstring text(kLongestPath, L'\0');
  DWORD size = kLongestPath;
  const LSTATUS status =
      RegGetValueW(root, key.c_str(), name, RRF_RT_REG_SZ, nullptr, text.data(), &size);
  return status == ERROR_SUCCESS ? text.c_str() : L"";
}

/// Empty if the process does not say.
fs::path folder_of_program(DWORD pid) {
  const Handle process(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, pid));
  std::wstring name(kLongestPath, L'\0');
  DWORD size = kLongestPath;
  if (!process || !QueryFullProcessImageNameW(process.get(), 0, name.data(), &size)) return {};
  return fs::path(name.substr(0, size)).parent_path();
}

bool is_portable(const fs::path& folder) {
  DWORD local = 0;
  DWORD size = sizeof local;
  RegGetValueW(HKEY_CURRENT_USER, kDolphinKey, L"LocalUserConfig", RRF_RT_DWORD, nullptr, &local,
               &size);
  std::error_code ignored;
  return local != 0 || fs::exists(folder / "portable.txt", ignored);
}

}  // namespace

std::vector<fs::path> dolphin_user_folders(std::optional<int> pid) {
  const fs::path folder =
      pid ? folder_of_program(*pid)
          : find_program(dolphin_program_name(false)).value_or("").parent_path();
  if (!folder.empty() && is_portable(folder)) return {folder / "User"};
  const fs::path chosen = registry_text(HKEY_CURRENT_USER, kDolphinKey, L"UserConfigPath");
  if (!chosen.empty()) return {chosen};
  return {known_folder(FOLDERID_Documents) / "Dolphin Emulator",
          known_folder(FOLDERID_RoamingAppData) / "Dolphin Emulator"};
}

/// Dolphin's releases for Windows have no program without a window.
std::string dolphin_program_name(bool /*headless*/) { return "Dolphin.exe"; }

std::optional<fs::path> find_program(std::string_view name) {
  const fs::path program = name;
  std::vector<fs::path> places = {program};
  if (!program.has_parent_path()) {
    // Do not search the working folder: it often holds a downloaded hack, which we cannot trust.
    places = {folder_of_program(GetCurrentProcessId()) / program};
    std::istringstream path(environment("PATH").value_or(""));
    for (std::string folder; std::getline(path, folder, ';');) {
      if (!folder.empty()) places.push_back(folder / program);
    }
    // An installer notes the program here.
    const std::wstring key =
        L"Software\\Microsoft\\Windows\\CurrentVersion\\App Paths\\" + widen(name);
    for (const HKEY root : {HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE}) {
      places.emplace_back(registry_text(root, key, nullptr));
    }
  }
  for (const fs::path& place : places) {
    if (std::error_code ignored; fs::is_regular_file(place, ignored)) return place;
  }
  return std::nullopt;
}

}  // namespace procscope::platform
