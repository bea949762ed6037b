// The Windows console does the editing, and keeps the history for as long as its window is open. At
// Tab it returns the line to us, and we give it back completed.

#include <algorithm>

#include "platform/terminal.h"
#include "platform/windows/api.h"

namespace procscope::platform {

namespace {

constexpr std::size_t kLongestLine = 4096;
constexpr wchar_t kCtrlD = 4, kCtrlZ = 26;

void write_console(std::wstring_view text) {
  DWORD written = 0;
  WriteConsoleW(GetStdHandle(STD_OUTPUT_HANDLE), text.data(), static_cast<DWORD>(text.size()),
                &written, nullptr);
}

/// Continues reading after `typed`, which is already on the screen. The result includes the key
/// that ended the read, at the cursor's position. It is "" after Ctrl-C, and nullopt if the console
/// has gone.
std::optional<std::wstring> read_console(std::wstring typed) {
  CONSOLE_READCONSOLE_CONTROL control{.nLength = sizeof control,
                                      .nInitialChars = static_cast<ULONG>(typed.size()),
                                      .dwCtrlWakeupMask = 1U << L'\t' | 1U << kCtrlD};
  typed.resize(typed.size() + kLongestLine);
  DWORD size = 0;
  if (!ReadConsoleW(GetStdHandle(STD_INPUT_HANDLE), typed.data(), static_cast<DWORD>(typed.size()),
                    &size, &control) &&
      GetLastError() != ERROR_OPERATION_ABORTED) {
    return std::nullopt;
  }
  return typed.substr(0, size);
}

/// Blanks what was typed to the right of the cursor.
void clear_rest_of_row() {
  const HANDLE screen = GetStdHandle(STD_OUTPUT_HANDLE);
  CONSOLE_SCREEN_BUFFER_INFO info{};
  DWORD written = 0;
  if (!GetConsoleScreenBufferInfo(screen, &info)) return;
  FillConsoleOutputCharacterW(screen, L' ', info.dwSize.X - info.dwCursorPosition.X,
                              info.dwCursorPosition, &written);
}

/// `line` with its last word extended to the longest common prefix of `words`.
std::wstring completed(const std::wstring& line, const std::vector<std::string>& words) {
  if (words.empty()) return line;
  std::wstring common = widen(words.front()) + L' ';
  for (const std::string& word : words) {
    common.erase(std::ranges::mismatch(common, widen(word) + L' ').in1, common.end());
  }
  const std::wstring longer = line.substr(0, line.rfind(L' ') + 1) + common;
  return longer.size() < line.size() ? line : longer;
}

}  // namespace

LineEditor::LineEditor(std::filesystem::path history, Completer completer)
    : history_(std::move(history)), completer_(std::move(completer)) {}

LineEditor::~LineEditor() = default;

std::optional<std::string> LineEditor::read(const std::string& prompt) {
  write_console(widen(prompt));
  for (std::wstring line;;) {
    const auto typed = read_console(line);
    if (!typed || typed->starts_with(kCtrlD) || typed->starts_with(kCtrlZ)) {
      write_console(L"\r\n");
      return std::nullopt;
    }
    const std::size_t end = typed->find_first_of(std::wstring{L'\r', L'\n', L'\t', kCtrlD});
    if (end == std::wstring::npos) {
      write_console(L"\r\n");
      return "";
    }
    const std::wstring before = typed->substr(0, end);
    if ((*typed)[end] == L'\r' || (*typed)[end] == L'\n') return narrow(before);

    clear_rest_of_row();
    const std::vector<std::string> words = completer_(narrow(before));
    line = completed(before, words);
    if (line.starts_with(before) && (line != before || words.empty())) {
      write_console(line.substr(before.size()));
      continue;
    }
    std::string choices = "\r\n";
    if (words.size() > 1) {
      for (const std::string& word : words) choices += word + "  ";
      choices += "\r\n";
    }
    write_console(widen(choices + prompt) + line);
  }
}

}  // namespace procscope::platform
