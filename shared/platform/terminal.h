#pragma once

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace procscope::platform {

/// From now on the standard streams carry bytes unchanged, line ends included, and a terminal shows
/// them as UTF-8. Call it before any stream is used. Flush output that must appear at once.
void prepare_terminal();

bool is_terminal(std::FILE* stream);

/// Closes the terminal if the system opened it only for this program, as for a double click.
void close_own_terminal();
/// If close_own_terminal() closed the terminal, shows `error` in a message box and waits.
void show_if_terminal_closed(const std::string& error);

/// How many bytes of standard input arrived within `patience`; empty at its end. This bypasses the
/// buffers of stdin and std::cin, so do not mix it with them.
std::optional<std::size_t> read_input(std::span<std::uint8_t> buffer,
                                      std::chrono::milliseconds patience);

/// Reads lines from a terminal, with editing, history and completion. There can be one at a time.
class LineEditor {
 public:
  /// Gives the words that may replace the last word of `line`, which ends at the cursor.
  using Completer = std::function<std::vector<std::string>(std::string_view line)>;
  static constexpr int kHistoryLines = 1000;

  /// The history is kept in the file `history`, unless that is empty or the terminal keeps its own.
  LineEditor(std::filesystem::path history, Completer completer);
  ~LineEditor();
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;

  /// Nothing at the end of input. Ctrl-C gives an empty line.
  std::optional<std::string> read(const std::string& prompt);

 private:
  std::filesystem::path history_;
  Completer completer_;
};

}  // namespace procscope::platform
