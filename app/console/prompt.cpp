#include "app/console/prompt.h"

#include <iostream>

#include "app/signals.h"
#include "debuginfo/text_lines.h"
#include "platform/files.h"

namespace procscope {

Prompt::Prompt(bool editing, platform::LineEditor::Completer completer) {
  if (!editing) return;
  const std::filesystem::path folder = platform::state_folder();
  std::error_code ignored;
  std::filesystem::create_directories(folder, ignored);
  editor_.emplace(folder.empty() ? folder : folder / "history", std::move(completer));
}

std::optional<std::string> Prompt::read() {
  if (editor_) return editor_->read("(procscope) ");
  std::string line;
  // A line may end in LF, CR or CRLF. CRLF gives an extra empty line, which the console ignores.
  char letter = 0;
  while (std::cin.get(letter) && letter != '\n' && letter != '\r') line += letter;
  if (!std::cin && (line.empty() || quit_requested())) return std::nullopt;
  return std::string(without_byte_order_mark(line, "standard input"));
}

}  // namespace procscope
