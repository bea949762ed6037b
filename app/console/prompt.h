#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace procscope {

/// Reads commands from standard input: with editing, history and completion on a terminal.
/// There can be one at a time, as the line editor has only global state.
class Prompt {
 public:
  using Completer = std::function<std::vector<std::string>(std::string_view line)>;

  /// `editing` needs a terminal for both input and output.
  Prompt(bool editing, Completer completer);
  ~Prompt();
  Prompt(const Prompt&) = delete;
  Prompt& operator=(const Prompt&) = delete;

  /// Nothing at the end of input. On a terminal, Ctrl-C gives an empty line.
  std::optional<std::string> read();

 private:
  bool editing_;
  std::string history_path_;
};

}  // namespace procscope
