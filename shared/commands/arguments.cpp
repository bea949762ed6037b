#include "commands/arguments.h"

#include <fmt/core.h>

#include "engines/proc/selector.h"
#include "guest/error.h"
#include "guest/text.h"

namespace procscope {

namespace {

constexpr std::string_view kBlanks = " \t\r\n";
/// Far more frames than can be run, but small enough that adding a frame number cannot overflow.
constexpr std::uint64_t kLargestNumber = std::uint64_t{1} << 48U;
/// Room for a name with every byte written as an escape, plus an id.
constexpr std::size_t kLongestTitle = 4 * kNameLimit + 32;

/// Whether `text` is a proc's title as it is printed: "Fade (#12)" or "Fade #12".
bool is_title_of(const Guest& guest, const Proc& proc, std::string_view text) {
  if (proc.id == 0) return false;
  const std::string label = proc_label(guest, proc);
  return equal_ignoring_case(text, fmt::format("{} (#{})", label, proc.id)) ||
         equal_ignoring_case(text, fmt::format("{} #{}", label, proc.id));
}

std::vector<const Proc*> procs_named(const View& view, std::string_view text) {
  const Guest guest = view.guest();
  const Selector selector{std::string(text), guest};
  std::vector<const Proc*> found;
  for (const Proc& proc : view.snapshot.procs) {
    if (selector.selects(guest, proc) || is_title_of(guest, proc, text)) found.push_back(&proc);
  }
  return found;
}

}  // namespace

std::string id_if_title(const View& view, std::string text) {
  for (const Proc& proc : view.snapshot.procs) {
    if (is_title_of(view.guest(), proc, text)) return fmt::format("#{}", proc.id);
  }
  return text;
}

Arguments::Arguments(std::string_view line) {
  bool in_word = false;
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (!quoted && kBlanks.find(line[i]) != std::string_view::npos) {
      in_word = false;
      continue;
    }
    if (!in_word) words_.emplace_back();
    in_word = true;
    if (line[i] != '"') {
      words_.back() += line[i];
    } else if (quoted && line.substr(i).starts_with("\"\"")) {
      words_.back() += line[++i];
    } else {
      quoted = !quoted;
    }
  }
  if (quoted) throw Error("A quote is not closed.");
}

std::string quote_argument(std::string_view word) {
  if (!word.empty() && word.find_first_of(" \t\r\n\"") == std::string_view::npos) {
    return std::string(word);
  }
  std::string quoted = "\"";
  for (const char c : word) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string Arguments::word(std::string_view what) {
  if (empty()) fail(fmt::format("Give {}", what));
  return words_[next_++];
}

bool Arguments::accept(std::string_view keyword) {
  if (empty() || !equal_ignoring_case(words_[next_], keyword)) return false;
  ++next_;
  return true;
}

std::uint64_t Arguments::number(std::string_view what) {
  const std::string text = word(what);
  const auto value = parse_number(text);
  if (!value || *value > kLargestNumber) {
    fail(fmt::format("\"{}\" is not {}", printable(text), what));
  }
  return *value;
}

std::uint64_t Arguments::count() {
  const std::uint64_t value = empty() ? 1 : number("a count");
  if (value == 0) fail("A count is 1 or more");
  return value;
}

std::string Arguments::name(const View& view, std::string_view what) {
  std::string text = word(what);
  std::string longer = text;
  for (std::size_t i = next_; i < words_.size() && longer.size() < kLongestTitle; ++i) {
    longer += ' ' + words_[i];
    if (procs_named(view, longer).empty()) continue;
    text = longer;
    next_ = i + 1;
  }
  return id_if_title(view, std::move(text));
}

const Proc& Arguments::proc(const View& view) {
  const std::string text = name(view, "a proc");
  const std::vector<const Proc*> found = procs_named(view, text);
  if (found.empty()) {
    throw Error(fmt::format("No live proc is \"{}\". \"tree\" lists them.", printable(text)));
  }
  if (found.size() == 1) return *found.front();

  std::string ids;
  for (const Proc* proc : found) {
    if (view.stop && view.stop->proc == proc->address) return *proc;
    if (ids.size() < 60) ids += fmt::format("{}#{}", ids.empty() ? "" : ", ", proc->id);
  }
  throw Error(fmt::format("{} procs are \"{}\". Name one by its id: {}.", found.size(),
                          printable(text), ids));
}

const Proc& Arguments::proc_or_current(const View& view) {
  if (!empty()) return proc(view);
  const Proc* current = view.stop ? view.snapshot.proc_at(view.stop->proc) : nullptr;
  if (current == nullptr) fail("The game is not stopped in a proc's turn, so name a proc");
  return *current;
}

const Command& Arguments::command() {
  const std::string name = word("a command");
  if (const Command* found = find_command(name)) return *found;
  throw Error(fmt::format("There is no command \"{}\". \"help\" lists them.", printable(name)));
}

void Arguments::finish() const {
  if (!empty()) fail(fmt::format("\"{}\" is one word too many", printable(words_[next_])));
}

void Arguments::fail(std::string_view problem) const {
  throw Error(fmt::format("{}. Usage: {}", problem, usage_));
}

}  // namespace procscope
