#include "overlay/widgets/shorten.h"

#include <algorithm>

#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

constexpr std::size_t kShortestOpcode = 4;

/// Words that may be shortened, and then a number that may not.
struct Phrase {
  std::string_view words, number;
};

/// The length of the "0x1C", "+0x1C" or "#12" that `text` begins with, or 0.
std::size_t number_length(std::string_view text) {
  for (const std::string_view prefix : {"+0x", "0x", "#"}) {
    if (!text.starts_with(prefix)) continue;
    const char* digits = prefix == "#" ? "0123456789" : "0123456789ABCDEFabcdef";
    const std::size_t end = std::min(text.find_first_not_of(digits, prefix.size()), text.size());
    return end > prefix.size() ? end : 0;
  }
  return 0;
}

std::vector<Phrase> phrases_of(std::string_view text) {
  std::vector<Phrase> phrases;
  while (!text.empty()) {
    std::size_t start = 0;
    while (start < text.size() && number_length(text.substr(start)) == 0) ++start;
    const std::size_t end = start + number_length(text.substr(start));
    // The space before a number stays with it.
    if (start > 0 && end > start && text[start - 1] == ' ') --start;
    phrases.push_back({text.substr(0, start), text.substr(start, end - start)});
    text.remove_prefix(end);
  }
  return phrases;
}

/// The start of the UTF-8 character that holds this byte.
std::size_t character_start(std::string_view text, std::size_t at) {
  while (at > 0 && at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80) --at;
  return at;
}

bool is_opcode(std::string_view word) {
  return word.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789") == std::string_view::npos;
}

bool starts_with_opcode(std::string_view words) {
  const std::size_t space = words.find(' ');
  return space != std::string_view::npos && is_opcode(words.substr(0, space));
}

/// With at most `most` bytes of each phrase's words.
std::string joined(std::span<const Phrase> phrases, std::size_t most) {
  std::string text;
  for (const auto& [words, number] : phrases) {
    const std::size_t space = words.find(' ');
    const bool is_symbol =
        number.starts_with('+') || (!number.empty() && words.find('_') != std::string_view::npos);
    if (words.size() <= most + 1) {
      text.append(words);
    } else if (starts_with_opcode(words) && words.size() - space + kShortestOpcode <= most) {
      text.append(words.substr(0, most - (words.size() - space)))
          .append("…")
          .append(words.substr(space));
    } else if (is_symbol && space == std::string_view::npos && !is_opcode(words)) {
      // Keep a symbol's end, which is where names such as ProcScr_Fade and ProcScr_Unit differ.
      text.append("…").append(words.substr(character_start(words, words.size() - most)));
    } else {
      text.append(words.substr(0, character_start(words, most))).append("…");
    }
    text.append(number);
  }
  return text;
}

/// The largest count, up to `most`, that `fits`; or else 0.
std::size_t largest(std::size_t most, const auto& fits) {
  std::size_t least = 0;
  while (least < most) {
    const std::size_t middle = (least + most + 1) / 2;
    if (fits(middle)) {
      least = middle;
    } else {
      most = middle - 1;
    }
  }
  return least;
}

}  // namespace

std::string shortened(std::string_view words, float width) {
  if (text_width(words) <= width) return std::string(words);
  std::vector<Phrase> phrases = phrases_of(words);
  // If even the numbers do not fit, drop whole numbers from the end.
  while (phrases.size() > 1 && text_width(joined(phrases, 0)) > width) {
    if (phrases.back().number.empty()) phrases.pop_back();
    phrases.back() = {phrases.size() > 1 ? "…" : phrases.back().words, ""};
  }
  if (!phrases.empty() && text_width(joined(phrases, 0)) > width) phrases.back().number = {};
  const auto marked = [&](std::size_t most) {
    const std::string text = joined(phrases, most);
    return text.find("…") != std::string::npos ? text : text + "…";
  };
  return marked(
      largest(words.size(), [&](std::size_t most) { return text_width(marked(most)) <= width; }));
}

std::vector<std::string_view> wrapped(std::string_view words, float width) {
  std::vector<std::string_view> lines;
  while (text_width(words) > width) {
    const auto fits = [&](std::size_t length) {
      return text_width(words.substr(0, character_start(words, length))) <= width;
    };
    const std::size_t room = character_start(words, largest(words.size(), fits));
    if (room == 0) break;
    std::size_t space = words.rfind(' ', room);
    if (space != std::string_view::npos && words.substr(0, space).ends_with(" frame")) {
      space = words.rfind(' ', space - 1);
    }
    const bool at_space = space != std::string_view::npos && space > 0;
    lines.push_back(words.substr(0, at_space ? space : room));
    words.remove_prefix(at_space ? space + 1 : room);
  }
  lines.push_back(words);
  return lines;
}

}  // namespace procscope::ui
