#include <algorithm>
#include <array>
#include <locale>

#include "platform/windows/api.h"

namespace procscope::platform {

std::wstring widen(std::string_view text) {
  const int size = static_cast<int>(text.size());
  std::wstring wide(text.size(), L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

std::string narrow(std::wstring_view text) {
  const int size = static_cast<int>(text.size());
  std::string bytes(3 * text.size(), '\0');
  bytes.resize(
      WideCharToMultiByte(CP_UTF8, 0, text.data(), size, bytes.data(), 3 * size, nullptr, nullptr));
  return bytes;
}

std::string error_text(DWORD code) {
  std::array<wchar_t, 512> words{};
  const DWORD size = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS,
                                    nullptr, code, 0, words.data(), words.size(), nullptr);
  const std::string text = narrow({words.data(), size});
  return text.empty() ? "error " + std::to_string(code)
                      : text.substr(0, text.find_last_not_of(".\r\n ") + 1);
}

/// GCC 12 converts a narrow string to a path with std::codecvt<wchar_t, char>::do_in(), which
/// treats each byte as one character, although path.string() gives UTF-8. The linker's --wrap sends
/// those calls here, so that every path in the program is decoded as UTF-8.
extern "C" std::codecvt_base::result __wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(
    const void* /*facet*/, std::mbstate_t& /*state*/, const char* from, const char* from_end,
    const char*& from_next, wchar_t* to, wchar_t* to_end, wchar_t*& to_next) {
  const std::wstring wide = widen({from, from_end});
  if (std::ssize(wide) > to_end - to) return std::codecvt_base::error;
  from_next = from_end;
  to_next = std::ranges::copy(wide, to).out;
  return std::codecvt_base::ok;
}

}  // namespace procscope::platform
