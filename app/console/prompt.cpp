#include "app/console/prompt.h"

#include <editline/readline.h>

#include <cerrno>
#include <clocale>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <iostream>
#include <memory>

#include "app/signals.h"
#include "app/terminal.h"
#include "debuginfo/text_lines.h"

namespace procscope {

namespace {

constexpr int kHistoryLines = 1000;

Prompt::Completer current_completer;

char* next_completion(const char* /*word*/, int index) {
  static std::vector<std::string> words;
  if (index == 0) words = current_completer({rl_line_buffer, static_cast<std::size_t>(rl_point)});
  const auto at = static_cast<std::size_t>(index);
  return at < words.size() ? strdup(words[at].c_str()) : nullptr;
}

/// Given only next_completion(), libedit escapes each word as if it were a file's name in a shell.
char** completions(const char* word, int /*start*/, int /*end*/) {
  rl_attempted_completion_over = 1;
  return rl_completion_matches(word, next_completion);
}

std::string history_path() {
  const char* state = std::getenv("XDG_STATE_HOME");
  const char* home = std::getenv("HOME");
  const bool named = state != nullptr && *state != '\0';
  if (!named && home == nullptr) return {};
  const auto folder =
      (named ? std::filesystem::path(state) : std::filesystem::path(home) / ".local/state") /
      "procscope";
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  return folder / "history";
}

}  // namespace

Prompt::Prompt(bool editing, Completer completer) : editing_(editing) {
  if (!editing_) return;
  std::setlocale(LC_CTYPE, "");
  current_completer = std::move(completer);
  rl_attempted_completion_function = completions;
  rl_basic_word_break_characters = " ";
  history_path_ = history_path();
  using_history();
  stifle_history(kHistoryLines);
  read_history(history_path_.c_str());
}

Prompt::~Prompt() {
  if (editing_) write_history(history_path_.c_str());
  current_completer = nullptr;
}

std::optional<std::string> Prompt::read() {
  if (!editing_) {
    std::string line;
    // A line may end in LF, CR or both. The empty line within a CRLF does nothing.
    char letter = 0;
    while (std::cin.get(letter) && letter != '\n' && letter != '\r') line += letter;
    if (!std::cin && (line.empty() || quit_requested())) return std::nullopt;
    return std::string(without_byte_order_mark(line, "standard input"));
  }
  errno = 0;
  const std::unique_ptr<char, decltype(&std::free)> line(readline("(procscope) "), std::free);
  if (!line) {
    const bool interrupted = errno == EINTR;
    print("\n");
    return interrupted ? std::optional<std::string>("") : std::nullopt;
  }
  if (*line != '\0') add_history(line.get());
  return line.get();
}

}  // namespace procscope
