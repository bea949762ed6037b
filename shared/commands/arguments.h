#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "commands/commands.h"

namespace procscope {

/// "#12" for a live proc's name with its id, as in "Fade (#12)". Any other text stays as it is.
std::string id_if_title(const View& view, std::string text);

/// The words of a command line, to be taken in order. Quotes keep spaces in a word, and a doubled
/// quote is a literal quote. A backslash is not an escape, so Windows paths work. Mistakes throw
/// Error.
class Arguments {
 public:
  explicit Arguments(std::string_view line);
  /// How the command is written, for messages.
  void set_usage(std::string usage) { usage_ = std::move(usage); }

  bool empty() const { return next_ == words_.size(); }
  /// Takes the next word. `what` describes it in the error if it is missing, as in "a file".
  std::string word(std::string_view what);
  /// Takes the next word if it is `keyword`, ignoring case.
  bool accept(std::string_view keyword);
  std::uint64_t number(std::string_view what);
  /// A number above 0, or 1 if there is no word left.
  std::uint64_t count();
  /// Takes the next word, or several words if together they name a live proc: names with spaces are
  /// printed without quotes. The result goes through id_if_title().
  std::string name(const View& view, std::string_view what);
  /// A live proc, by `#id`, slot address, name, or its script's symbol or address.
  const Proc& proc(const View& view);
  /// As proc(), but if no word is left, the proc whose turn it is.
  const Proc& proc_or_current(const View& view);
  const Command& command();
  /// Throws Error if any word is left over.
  void finish() const;

  [[noreturn]] void fail(std::string_view problem) const;

 private:
  std::vector<std::string> words_;
  std::size_t next_ = 0;
  std::string usage_;
};

}  // namespace procscope
