#include "dolphin-scripts/live/hooks.h"

#include <algorithm>

#include "dolphin-scripts/agent/protocol.h"
#include "dolphin-scripts/live/powerpc.h"
#include "guest/format.h"

namespace procscope {

namespace {

constexpr Address kCode(AGENT_CODE);
constexpr Address kMemorySize = kMem1.start + 0x28;

/// Calls `visit(address, word)` for each word of the agent's code, in order. Zero words, such as
/// the stubs' blanks, are skipped.
template <typename Visit>
void for_each_word(Visit visit) {
  const Memory image(std::endian::big, {{kCode, agent_files().front().bytes}});
  for (Address at = kCode; const auto word = image.u32(at); at = at + 4) {
    if (*word != 0) visit(at, *word);
  }
}

bool agent_can_read(const ProcLayout& proc) {
  return proc.script.offset == PROC_SCRIPT && proc.cursor.offset == PROC_CURSOR &&
         proc.name.offset == PROC_NAME && proc.parent.offset == PROC_PARENT &&
         proc.flags.offset == PROC_FLAGS && proc.lock.offset == PROC_LOCK &&
         proc.pause.offset == PROC_PAUSE && proc.ended_flag == PROC_ENDED_FLAG;
}

bool is_word_in_ram(Address address) { return kMem1.contains(address) && address.value() % 4 == 0; }

}  // namespace

std::optional<std::string> Hooks::obstacle() const {
  if (!agent_can_read(profile_.proc)) return "the profile moves fields that the hooks read";
  if (!profile_.at(Site::Registry)) {
    return "the registry of dictionaries was not found; give its address with --game FILE.toml";
  }
  if (ram_.load(kMemorySize) > kMem1.size) {
    return "the game has the memory that the hooks need; turn off \"Enable Emulated Memory Size "
           "Override\" in Dolphin's Config > Advanced";
  }

  Address taken;
  const auto expect = [&](Address at, std::uint32_t word) {
    if (!taken && ram_.load(at) != 0 && ram_.load(at) != word) taken = at;
  };
  for_each_word(expect);
  for (std::uint32_t offset = 0; offset < AGENT_STATE_SIZE && ram_.load(kCode) == 0; offset += 4) {
    expect(Address(AGENT_STATE) + offset, 0);
  }
  if (!taken) return std::nullopt;
  return fmt::format(
      "the room for the hooks is in use at {}; turn off any cheat code that writes "
      "there, or, if another version of procscope did, start the game again",
      taken);
}

bool Hooks::has_code() const { return ram_.load(kCode) != 0 && !obstacle(); }

void Hooks::place_code() {
  tables_.assign(profile_.instructions.dictionaries.size(), Address());
  hooked_.clear();
  patches_.open();
  for_each_word([&](Address at, std::uint32_t word) { ram_.store(at, word); });
}

bool Hooks::hook_dictionaries() {
  bool any = false;
  for (std::uint32_t index = 0; index < tables_.size(); ++index) {
    const Address table(ram_.load(profile_.at(Site::Registry) + 4 * index));
    if (table != tables_[index] &&
        hook_dictionary(table, profile_.instructions.dictionaries[index])) {
      tables_[index] = table;
      any = true;
    }
  }
  return any;
}

bool Hooks::hook_dictionary(Address table, std::uint32_t length) {
  if (!is_word_in_ram(table) || !is_word_in_ram(table + 4 * length)) return false;
  std::vector<std::pair<Address, std::uint32_t>> handlers;
  for (Address entry = table; entry != table + 4 * length; entry = entry + 4) {
    const std::uint32_t handler = patches_.original(entry);
    if (handler == 0) continue;
    if (!is_word_in_ram(Address(handler))) return false;
    handlers.emplace_back(entry, handler);
  }
  for (const auto& [entry, handler] : handlers) {
    if (handler == AGENT_CODE) continue;
    ram_.store(Address(AGENT_STORE + STORE_HANDLERS) + (entry.value() & HANDLER_MASK), handler);
    if (patches_.apply(entry, handler, AGENT_CODE)) hooked_.emplace_back(entry, AGENT_CODE);
  }
  return !handlers.empty();
}

bool Hooks::covers(Address cursor) const {
  if (!is_word_in_ram(cursor)) return false;
  const std::uint32_t header = ram_.load(cursor);
  const Address table(ram_.load(profile_.at(Site::Registry) + 4 * (header >> 8U & 7U)));
  return is_word_in_ram(table) && ram_.load(table + 4 * (header & 0xFFU)) == AGENT_CODE;
}

bool Hooks::hook_routine(Address routine, std::uint32_t kind) {
  if (!is_word_in_ram(routine)) return false;
  const Address stub = kind == KIND_WRAPPER_CALL ? Address(AGENT_WRAPPER_STUB)
                                                 : Address(AGENT_STUBS) + kind * STUB_SIZE;
  const Address blank = stub + STUB_DISPLACED;
  const std::uint32_t first = patches_.original(routine);
  const auto displaced = powerpc::moved(first, routine, blank);
  if (!displaced || !patches_.note_code(blank) || !patches_.note_code(blank + 4)) return false;

  const std::uint32_t hook = powerpc::branch(routine, stub);
  if (first == hook) return false;
  ram_.store(blank, *displaced);
  ram_.store(blank + 4, powerpc::branch(blank + 4, routine + 4));
  if (!patches_.apply(routine, first, hook)) return false;
  hooked_.emplace_back(routine, hook);
  return true;
}

bool Hooks::intact() const {
  return std::ranges::all_of(
      hooked_, [&](const auto& hook) { return ram_.load(hook.first) == hook.second; });
}

}  // namespace procscope
