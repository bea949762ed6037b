#pragma once

#include <optional>
#include <string>

#include "platform/terminal.h"

namespace procscope {

/// Reads commands from standard input: with editing, history and completion on a terminal.
class Prompt {
 public:
  /// `editing` needs a terminal for both input and output.
  Prompt(bool editing, platform::LineEditor::Completer completer);

  /// Returns nullopt at the end of input. On a terminal, Ctrl-C gives an empty line.
  std::optional<std::string> read();

 private:
  std::optional<platform::LineEditor> editor_;
};

}  // namespace procscope
