#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "commands/arguments.h"
#include "commands/commands.h"
#include "guest/text.h"

namespace procscope {

namespace {

constexpr std::size_t kMostWords = 300;

/// Collects the words that begin with what has been typed.
class Offers {
 public:
  /// `typed` is the word so far, which may have an open quote.
  explicit Offers(std::string_view typed) : quoted_(typed.starts_with('"')) {
    const bool open = std::ranges::count(typed, '"') % 2 != 0;
    Arguments arguments(std::string(typed) + (open ? "\"" : ""));
    if (!arguments.empty()) typed_ = arguments.word("a word");
  }

  void add(std::string_view word) {
    if (words_.size() == kMostWords) return;
    std::string shown = printable(word);
    if (!equal_ignoring_case(std::string_view(shown).substr(0, typed_.size()), typed_)) return;
    quoted_ = quoted_ || quote_argument(shown) != shown;
    words_.insert(std::move(shown));
  }
  template <typename Items, typename Name = std::identity>
  void add_all(const Items& items, Name name = {}) {
    for (const auto& item : items) add(std::invoke(name, item));
  }
  void add_procs(const View& view) {
    for (const Proc& proc : view.snapshot.procs) add(proc_label(view.guest(), proc));
  }
  /// If one word needs quotes then all get them, so that their common prefix can be completed.
  std::vector<std::string> words() const {
    std::vector<std::string> words(words_.begin(), words_.end());
    for (std::string& word : words) {
      if (!quoted_) break;
      word = quote_argument(word);
      if (!word.starts_with('"')) word = fmt::format("\"{}\"", word);
    }
    return words;
  }

 private:
  std::string typed_;
  bool quoted_;
  std::set<std::string> words_;
};

/// Offers the values for one placeholder in a command's usage, such as PROC.
void offer(Offers& offers, std::string_view placeholder, bool of_ap, const View& view) {
  if (placeholder == "COMMAND") return offers.add_all(commands(), &Command::name);
  if (placeholder == "KIND") return offers.add_all(all_finding_kinds(), &FindingKind::name);
  if (placeholder == "BUTTONS") return offers.add_all(kButtonNames);
  if (placeholder == "FIELD") {
    return offers.add_all(of_ap ? ap_fields() : view.profile->proc.header, &Field::name);
  }
  if (placeholder == "PROC" || placeholder == "WHAT") offers.add_procs(view);
  if (placeholder == "WHAT" || placeholder == "WHERE")
    offers.add_all(view.symbols->all(), &Symbol::name);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find(separator));
    if (!part.empty()) parts.push_back(part);
    text.remove_prefix(std::min(part.size() + separator.size(), text.size()));
  }
  return parts;
}

/// Matches `words` against one form of a usage, and offers the next word. Keywords are lower case.
void offer_form(Offers& offers, std::string_view form, std::span<const std::string> words,
                const View& view) {
  std::string bare(form);
  std::erase_if(bare, [](char c) { return c == '[' || c == ']'; });
  const std::vector<std::string_view> parts = split(bare, " ");
  if (words.size() >= parts.size()) return;
  const auto is_keyword = [](std::string_view part) { return part == lower_case(part); };

  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto keywords = split(parts[i], "|");
    if (is_keyword(parts[i]) && std::ranges::count(keywords, lower_case(words[i])) == 0) return;
  }
  const std::string_view part = parts[words.size()];
  if (is_keyword(part)) return offers.add_all(split(part, "|"));
  offer(offers, part, parts.front() == "ap", view);
}

/// Just past the last space that is outside quotes.
std::size_t start_of_last_word(std::string_view line) {
  std::size_t start = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') quoted = !quoted;
    if (line[i] == ' ' && !quoted) start = i + 1;
  }
  return start;
}

}  // namespace

std::vector<std::string> complete(const View& view, std::string_view line) {
  const std::size_t start = start_of_last_word(line);
  std::vector<std::string> words;
  for (Arguments before(line.substr(0, start)); !before.empty();)
    words.push_back(before.word("a word"));
  Offers offers(line.substr(start));
  if (words.empty()) {
    offers.add_all(commands(), &Command::name);
  } else if (const Command* command = find_command(words.front());
             command != nullptr && view.profile) {
    for (const std::string_view form : split(command->usage, " | ")) {
      offer_form(offers, form, std::span(words).subspan(1), view);
    }
  }
  // A line editor replaces only what follows the last space, even within quotes.
  const std::size_t kept = line.find_last_of(' ') + 1 - start;
  std::vector<std::string> endings = offers.words();
  for (std::string& ending : endings) ending.erase(0, kept);
  return endings;
}

}  // namespace procscope
