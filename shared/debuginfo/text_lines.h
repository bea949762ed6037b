#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace procscope {

/// `text` without its UTF-8 byte order mark. Throws Error, naming `source`, if the mark is
/// UTF-16's.
std::string_view without_byte_order_mark(std::string_view text, std::string_view source);

/// The lines of a text as people save it: they may end in LF, CRLF or CR.
class TextLines {
 public:
  /// Throws as without_byte_order_mark() does.
  TextLines(std::string_view text, std::string_view source)
      : rest_(without_byte_order_mark(text, source)) {}

  /// The next line, trimmed; nothing after the last.
  std::optional<std::string_view> next();
  /// The number of the line that next() returned last, from 1.
  std::size_t number() const { return number_; }

 private:
  std::string_view rest_;
  std::size_t number_ = 0;
};

/// Removes the first word from a trimmed `text`, and the blanks after it.
std::string_view take_word(std::string_view& text);

/// `text` up to the first `mark`, trimmed.
std::string_view before(std::string_view text, std::string_view mark);

}  // namespace procscope
