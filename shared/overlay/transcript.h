#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

namespace procscope::ui {

/// The last commands and their answers, whether they came from the console, a button or a key.
class Transcript {
 public:
  enum class Kind : std::uint8_t { Command, Answer, Failure };
  struct Line {
    Kind kind = Kind::Answer;
    std::string text;
  };

  /// `text` is printable, and may be several lines.
  void add(Kind kind, std::string_view text) {
    while (!text.empty()) {
      const std::string_view line = text.substr(0, text.find('\n'));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      if (lines_.size() == kLimit) lines_.pop_front();
      lines_.push_back({kind, std::string(line)});
      ++total_;
    }
  }

  const std::deque<Line>& lines() const { return lines_; }
  /// How many lines there have ever been.
  std::uint64_t total() const { return total_; }

 private:
  static constexpr std::size_t kLimit = 2000;

  std::deque<Line> lines_;
  std::uint64_t total_ = 0;
};

}  // namespace procscope::ui
