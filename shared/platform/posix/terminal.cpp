#include "platform/terminal.h"

#include <editline/readline.h>
#include <unistd.h>

#include <cerrno>
#include <clocale>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "platform/posix/descriptor.h"

namespace procscope::platform {

namespace {

/// libedit has only global state.
const LineEditor::Completer* current_completer = nullptr;

char* next_completion(const char* /*word*/, int index) {
  static std::vector<std::string> words;
  if (index == 0)
    words = (*current_completer)({rl_line_buffer, static_cast<std::size_t>(rl_point)});
  const auto at = static_cast<std::size_t>(index);
  return at < words.size() ? strdup(words[at].c_str()) : nullptr;
}

/// Given only next_completion(), libedit escapes each word as if it were a file's name in a shell.
char** completions(const char* word, int /*start*/, int /*end*/) {
  rl_attempted_completion_over = 1;
  return rl_completion_matches(word, next_completion);
}

}  // namespace

// On POSIX, streams never convert line ends, and the system opens no terminal for a program.
void prepare_terminal() {}
void close_own_terminal() {}
void show_if_terminal_closed(const std::string& /*error*/) {}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::optional<std::size_t> read_input(std::span<std::uint8_t> buffer,
                                      std::chrono::milliseconds patience) {
  return read_within(STDIN_FILENO, buffer, patience);
}

LineEditor::LineEditor(std::filesystem::path history, Completer completer)
    : history_(std::move(history)), completer_(std::move(completer)) {
  std::setlocale(LC_CTYPE, "");
  rl_attempted_completion_function = completions;
  rl_basic_word_break_characters = " ";
  using_history();
  stifle_history(kHistoryLines);
  read_history(history_.c_str());
}

LineEditor::~LineEditor() { write_history(history_.c_str()); }

std::optional<std::string> LineEditor::read(const std::string& prompt) {
  current_completer = &completer_;
  errno = 0;
  const std::unique_ptr<char, decltype(&std::free)> line(readline(prompt.c_str()), std::free);
  if (!line) {
    const bool interrupted = errno == EINTR;
    std::puts("");
    return interrupted ? std::optional<std::string>("") : std::nullopt;
  }
  if (*line != '\0') add_history(line.get());
  return line.get();
}

}  // namespace procscope::platform
