#pragma once

// Windows' headers, and what every file here needs in order to call them.

// clang-format off
// Otherwise windows.h brings in the first Winsock.
#include <winsock2.h>
#include <windows.h>
// clang-format on
#include <shlobj.h>
#include <tlhelp32.h>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace procscope::platform {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Null if the call failed, whether Windows returned NULL or INVALID_HANDLE_VALUE.
inline Handle own(HANDLE handle) {
  return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

/// From UTF-8 and back. What is not valid becomes U+FFFD.
std::wstring widen(std::string_view text);
std::string narrow(std::wstring_view text);

/// Windows' message for an error code, with no full stop.
std::string error_text(DWORD code = GetLastError());

/// Empty if there is none.
std::filesystem::path known_folder(const KNOWNFOLDERID& id);

}  // namespace procscope::platform
