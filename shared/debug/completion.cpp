#include <algorithm>
#include <set>

#include "debug/arguments.h"
#include "debug/commands.h"
#include "guest/text.h"

namespace procscope {

namespace {

constexpr std::size_t kMostWords = 300;

/// Collects the words that begin with what has been typed.
class Offers {
 public:
  explicit Offers(std::string_view typed) : typed_(typed) {}

  void add(std::string_view word) {
    if (words_.size() < kMostWords && equal_ignoring_case(word.substr(0, typed_.size()), typed_)) {
      words_.insert(quote_argument(printable(word)));
    }
  }
  template <typename Items, typename Name = std::identity>
  void add_all(const Items& items, Name name = {}) {
    for (const auto& item : items) add(std::invoke(name, item));
  }
  void add_procs(const View& view) {
    for (const Proc& proc : view.snapshot.procs) add(proc_label(view.guest(), proc));
  }
  std::vector<std::string> words() const { return {words_.begin(), words_.end()}; }

 private:
  std::string_view typed_;
  std::set<std::string> words_;
};

/// Offers what one word of a command's usage stands for.
void offer(Offers& offers, std::string_view placeholder, bool of_ap, const View& view) {
  if (placeholder == "COMMAND") return offers.add_all(commands(), &Command::name);
  if (placeholder == "KIND") return offers.add_all(finding_kinds(), &FindingKind::name);
  if (placeholder == "BUTTONS") return offers.add_all(kButtonNames);
  if (placeholder == "FIELD") {
    return offers.add_all(of_ap ? ap_fields() : view.profile->proc.header, &Field::name);
  }
  if (placeholder == "PROC" || placeholder == "WHAT") offers.add_procs(view);
  if (placeholder == "WHAT") offers.add_all(view.symbols->all(), &Symbol::name);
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

/// Follows one form of a usage, in which keywords are in small letters, as far as `words` go.
void offer_form(Offers& offers, std::string_view form, std::span<const std::string_view> words,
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

}  // namespace

std::vector<std::string> complete(const View& view, std::string_view line) {
  const std::size_t start = line.find_last_of(' ') + 1;
  const std::vector<std::string_view> words = split(line.substr(0, start), " ");
  Offers offers(line.substr(start));
  if (words.empty()) {
    offers.add_all(commands(), &Command::name);
  } else if (const Command* command = find_command(words.front());
             command != nullptr && view.profile) {
    for (const std::string_view form : split(command->usage, " | ")) {
      offer_form(offers, form, std::span(words).subspan(1), view);
    }
  }
  return offers.words();
}

}  // namespace procscope
