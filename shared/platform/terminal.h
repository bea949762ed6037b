#pragma once

// The standard streams carry bytes unchanged on every system: no line end is ever translated.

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

bool is_terminal(std::FILE* stream);

/// How many bytes of standard input came within `patience`; empty at its end. This goes past the
/// buffers of stdin and std::cin, so do not mix it with them.
std::optional<std::size_t> read_input(std::span<std::uint8_t> buffer,
                                      std::chrono::milliseconds patience);

/// Reads lines from a terminal, with editing, history and completion. There can be one at a time.
class LineEditor {
 public:
  /// Gives the words that may replace the last word of `line`, which ends at the cursor.
  using Completer = std::function<std::vector<std::string>(std::string_view line)>;
  static constexpr int kHistoryLines = 1000;

  /// The history is kept in the file `history`, unless that is empty.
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
