#include "debuginfo/text_lines.h"

#include <fmt/core.h>

#include "guest/error.h"
#include "guest/text.h"

namespace procscope {

namespace {

/// Several times faster than find_first_of(), which makes a call for each letter.
std::size_t length_until(std::string_view text, char one, char other) {
  std::size_t length = 0;
  while (length < text.size() && text[length] != one && text[length] != other) ++length;
  return length;
}

}  // namespace

std::string_view without_byte_order_mark(std::string_view text, std::string_view source) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw Error(fmt::format("{}: this text is in UTF-16. Save it as UTF-8.", source));
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  return text;
}

std::optional<std::string_view> TextLines::next() {
  // DOS tools, armips among them, end a file with Ctrl-Z.
  if (rest_.empty() || rest_.front() == '\x1A') return std::nullopt;
  std::string_view line = rest_.substr(0, length_until(rest_, '\n', '\r'));
  rest_.remove_prefix(line.size());
  if (rest_.starts_with('\r')) rest_.remove_prefix(1);
  if (rest_.starts_with('\n')) rest_.remove_prefix(1);
  if (line.ends_with('\x1A')) line.remove_suffix(1);
  ++number_;
  return trim(line);
}

std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, length_until(text, ' ', '\t'));
  text = trim(text.substr(word.size()));
  return word;
}

std::string_view before(std::string_view text, std::string_view mark) {
  return trim(text.substr(0, text.find(mark)));
}

}  // namespace procscope
