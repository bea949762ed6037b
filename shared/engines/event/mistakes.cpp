#include "engines/event/mistakes.h"

#include <algorithm>

#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

/// The instructions that fail when their unit is not there: a code, and a bit for each sub-code.
constexpr std::array<std::pair<std::uint32_t, std::uint32_t>, 11> kNeedAUnit = {{
    {0x26, 0x0202},
    {0x2F, 0x0202},
    {0x31, 0x0001},
    {0x33, 0x01FA},
    {0x34, 0x01FF},
    {0x37, 0x0007},
    {0x38, 0xFFFF},
    {0x3B, 0x0022},
    {0x43, 0xFFFF},
    {0x44, 0xFFFF},
    {0x45, 0xFFFF},
}};

bool needs_a_unit(const EventInstruction& instruction) {
  return std::ranges::any_of(kNeedAUnit, [&](const auto& row) {
    return row.first == instruction.code && (row.second >> instruction.sub_code() & 1U) != 0;
  });
}

std::string slot_value(const EventGuest& game, std::uint32_t slot) {
  const auto value = event_slot(game, slot);
  return value ? fmt::format("0x{:X}", *value) : "unknown";
}

std::string slot_b_position(const EventGuest& game) {
  const auto value = event_slot(game, 0xB);
  return value ? fmt::format("[{}, {}], the position in slot B", *value & 0xFFFFU, *value >> 16U)
               : "the position in slot B";
}

std::string missing_unit(const EventGuest& game, const EventInstruction& instruction) {
  // For a move, the moving unit may be missing, but the target unit may not.
  const std::uint32_t unit = instruction.halfword(instruction.code == fe8::kMove ? 6 : 2);
  switch (static_cast<std::int16_t>(unit)) {
    case 0: return "there is no leader (unit 0x0) on the map";
    case -1: return "there is no active unit (unit 0xFFFF)";
    case -2: return fmt::format("no unit stands at {} (unit 0xFFFE)", slot_b_position(game));
    case -3:
      return fmt::format("there is no unit {}, the character in slot 2 (unit 0xFFFD)",
                         slot_value(game, 2));
    default: return fmt::format("there is no unit 0x{:X}", unit);
  }
}

/// Why the retail handler would fail on this instruction; empty if no such failure is known.
std::string known_error(const EventGuest& game, const EventScript& event,
                        const EventInstruction& instruction) {
  if (needs_a_unit(instruction)) return missing_unit(game, instruction);
  const std::uint32_t sub_code = instruction.sub_code(), operand = instruction.halfword(2);
  const auto shows_background = [](std::uint32_t mode) { return mode == 1 || mode == 2; };
  const auto sub_code_above = [&](std::uint32_t last) {
    return sub_code > last ? fmt::format("its sub-code is {}, and the last is {}", sub_code, last)
                           : "";
  };
  switch (instruction.code) {
    case 0x06: return sub_code_above(9);
    case fe8::kBranch:
    case 0x1A: return sub_code_above(5);
    case 0x17: return sub_code_above(3);
    case 0x18: return sub_code_above(2);
    case 0x10: return operand > 4 ? fmt::format("its mode is {}, and the last is 4", operand) : "";
    case 0x21:
      if (shows_background(event.text_mode) || sub_code > 2 ||
          (sub_code == 1 && shows_background(instruction.halfword(4)))) {
        return {};
      }
      return fmt::format(
          "the text mode is {}, and a background needs REMOVEPORTRAITS or "
          "CGTEXTSTART first",
          event.text_mode);
    case 0x27:
      if (operand == 0xFFFF) return "there is no tile change at " + slot_b_position(game);
      return operand == 0xFFFE ? "there is no tile change under the active unit" : "";
    case 0x42:
      if (sub_code != 0 || (event.text_mode != 2 && event.text_mode != 5)) return {};
      return fmt::format("the text mode is {}, which has no earthquake", event.text_mode);
    default: return {};
  }
}

bool branch_is_taken(const EventGuest& game, const EventInstruction& branch) {
  const auto left = event_slot(game, branch.halfword(4)),
             right = event_slot(game, branch.halfword(6));
  if (!left || !right) return false;
  const auto a = static_cast<std::int32_t>(*left), b = static_cast<std::int32_t>(*right);
  const std::array<bool, 6> outcomes = {a == b, a != b, a >= b, (a > b), a <= b, (a < b)};
  return branch.sub_code() < outcomes.size() && outcomes[branch.sub_code()];
}

/// An operand, or slot 2 if it is negative.
std::optional<Address> pointer_or_slot_2(const EventGuest& game, std::uint32_t operand) {
  const auto value = operand >> 31U != 0 ? event_slot(game, 2) : operand;
  return value ? std::optional(Address(*value)) : std::nullopt;
}

std::string bad_routine(const Guest& guest, Address routine) {
  const auto first = guest.memory.u32(Address(routine.value() & ~3U));
  if (!first || !routine) return fmt::format("calls {}, which is not in memory.", routine);
  // Nearly every ARM routine begins with an instruction that has no condition.
  if (routine.value() % 2 == 1 || (routine.value() % 4 == 0 && *first >> 28U == 0xE)) return {};
  return fmt::format("calls the even address {}, so Thumb code runs as ARM. Add 1 to it.", routine);
}

bool is_blank(const EventInstruction& instruction) {
  const bool jumps = instruction.code == fe8::kEnd || instruction.code == fe8::kGoto;
  return (instruction.size == 0 && !jumps) || instruction.header == 0xFFFF;
}

}  // namespace

std::string explain_error(const EventGuest& game, const EventScript& event,
                          const EventInstruction& instruction) {
  const std::string cause = known_error(game, event, instruction);
  const std::string_view advice =
      needs_a_unit(instruction) ? " Load the unit first, or test for it with CHECK_EXISTS." : "";
  return fmt::format("failed{}{}. The engine tries it again for ever, so the game freezes.{}",
                     cause.empty() ? "" : ": ", cause, advice);
}

std::string missing_label(const EventGuest& game, const EventScript& event,
                          const EventInstruction& instruction) {
  using Result = LabelSearch::Result;
  if (instruction.code != fe8::kGoto &&
      (instruction.code != fe8::kBranch || !branch_is_taken(game, instruction))) {
    return {};
  }
  const LabelSearch search = find_event_label(game, event.script, instruction.label);
  if (search.result == Result::Found) return {};
  const std::string at = printable(game.guest.symbols.describe(search.at));
  const std::string outcome =
      search.result == Result::InLaterScript ? "finds that label in a later script, at " + at
      : search.result == Result::Stuck       ? "gets stuck at " + at + ", so the game freezes"
                                             : "runs on through whatever follows";
  return fmt::format(
      "goes to label 0x{0:X}, which the script does not have. The search {1}. Add "
      "LABEL 0x{0:X}.",
      instruction.label, outcome);
}

std::string missing_end(const EventGuest& game, const EventScript& event,
                        const EventInstruction& instruction) {
  if (!is_blank(instruction)) return {};
  const std::string_view outcome = instruction.size == 0
                                       ? "has a size of 0, so the engine never gets past it"
                                       : "is free space, which the engine runs as code";
  const auto last = event_instruction_before(game, event.script, instruction.address);
  if (!last) return fmt::format("{}. Check the pointer to this script.", outcome);
  return fmt::format("{}. The script has no ENDA after its {}.", outcome, describe(game, *last));
}

std::string overflow(const EventGuest& game, const EventScript& event,
                     const EventInstruction& instruction) {
  if (instruction.code == fe8::kCall && event.calls.size() == EventEngine::kCallDepth) {
    const EventCall& lost = event.calls.back();
    return fmt::format(
        "is the ninth nested CALL, and the engine remembers eight. It will never "
        "return to {}.",
        event_place(game.guest, lost.script, lost.at));
  }
  const auto length = event_slot(game, EventEngine::kQueueLengthSlot);
  if (instruction.code == fe8::kDequeue && length) {
    if (instruction.sub_code() == 2 && *length == 0) {
      return "takes from an empty queue: slot D is 0. The engine then shifts all the memory after "
             "the queue, and the game crashes.";
    }
    if (instruction.sub_code() < 2 && *length >= EventEngine::kQueueWords) {
      return fmt::format(
          "adds to a full queue: slot D is {}, and 30 words fit. It overwrites the "
          "counters, and then the call stack. Start a queue with SVAL 0xD 0x0.",
          *length);
    }
  }
  if (instruction.code != 0x05 && instruction.code != 0x06 && instruction.code != fe8::kDequeue &&
      instruction.code != fe8::kBranch) {
    return {};
  }
  const EventCode* code = code_of({game.guest, game.engine}, instruction);
  if (code == nullptr) return {};
  for (const EventOperand& operand : code->operands) {
    const std::uint32_t slot = instruction.value(operand);
    if (operand.kind != EventOperand::Kind::Slot || slot < EventEngine::kSlots) continue;
    return fmt::format(
        "uses slot 0x{:X}, but the last slot is 0xD. The queue and other variables "
        "lie after it.",
        slot);
  }
  return {};
}

bool never_counts_down(const EventInstruction& stall) {
  return static_cast<std::int16_t>(stall.halfword(2)) <= 0;
}

std::string bad_instruction(const EventGuest& game, const EventScript& event,
                            const EventInstruction& instruction) {
  const Memory& memory = game.guest.memory;
  const EventEngine& engine = game.engine;
  if (is_blank(instruction)) return {};
  if ((instruction.code < 0x80 ? engine.low : engine.high).start &&
      !engine.has_handler(memory, instruction.code)) {
    return fmt::format(
        "has the code 0x{:02X}, for which the engine has no handler, so it jumps to "
        "{}. Install the hack that adds it, or look for a missing ENDA before it.",
        instruction.code, memory.pointer(engine.entry_of(instruction.code)));
  }
  switch (instruction.code) {
    case fe8::kStall:
      if (event.skipping() || instruction.sub_code() % 2 == 1 || !never_counts_down(instruction)) {
        return {};
      }
      return "never ends, unless the player skips the event. Give it from 1 to 32767 frames.";
    case fe8::kAsmc:
      if (event.skipping() && instruction.sub_code() == 1) return {};
      return bad_routine(game.guest, Address(instruction.word(4)));
    case fe8::kCall: {
      const auto script = pointer_or_slot_2(game, instruction.word(4));
      if (!script || (*script && memory.contains(*script, 4))) return {};
      return fmt::format("calls {}, which is not in memory.", *script);
    }
    case fe8::kEnd:
      if (!event.in_battle || event.calls.empty()) return {};
      return fmt::format(
          "ends a battle event inside a CALL, instead of returning. The next event "
          "will return to {} in its place. Do not use CALL in a battle event.",
          event_place(game.guest, event.calls[0].script, event.calls[0].at));
    default: return {};
  }
}

std::string suspect_hang(const EventGuest& game, const EventScript& event,
                         const EventInstruction& instruction) {
  if (is_blank(instruction)) return "it is not an instruction, as when a script has no ENDA";
  const std::string error = known_error(game, event, instruction);
  if (!error.empty())
    return (needs_a_unit(instruction) ? "it fails if " : "it fails since ") + error;
  // A search for a label leaves the cursor at the start of the script.
  if (event.cursor != event.script) return {};
  for (const EventInstruction& jump : decode_event_script(game, event.script)) {
    if (jump.code != fe8::kGoto && jump.code != fe8::kBranch) continue;
    if (find_event_label(game, event.script, jump.label).result == LabelSearch::Result::Stuck) {
      return fmt::format("{} at {} goes to a label that the script does not have",
                         describe(game, jump), event_place(game.guest, event.script, jump.address));
    }
  }
  return {};
}

}  // namespace procscope
