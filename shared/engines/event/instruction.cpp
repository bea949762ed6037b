#include "engines/event/instruction.h"

#include <algorithm>
#include <set>

#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

using Role = EventInstruction::Role;

/// The most bytes that any walk through a script covers.
constexpr std::uint32_t kLongestScript = 0x10000;

Role fe8_role(const EventInstruction& instruction) {
  switch (instruction.code) {
    case fe8::kEnd: return Role::End;
    case fe8::kLabel: return instruction.header == 0x0820 ? Role::Label : Role::Plain;
    case fe8::kGoto: return Role::Goto;
    case fe8::kBranch: return Role::Branch;
    default: return Role::Plain;
  }
}

Role older_role(EventGame game, std::uint32_t code) {
  if (code <= 1) return Role::End;
  // In each game LABEL is followed by GOTO, the conditional branches and JUMP.
  const std::uint32_t label = game == EventGame::Fe6 ? 0x1B : game == EventGame::Fe7 ? 0x44 : 0x42;
  if (code == label) return Role::Label;
  if (game == EventGame::Fe7j || code < label) return Role::Plain;
  const std::uint32_t jump = game == EventGame::Fe6 ? 0x25 : 0x58;
  if (code == label + 1) return Role::Goto;
  if (code < jump) return Role::Branch;
  return code == jump ? Role::Jump : Role::Plain;
}

/// Whether `address` is past the script at `start`, as far as its symbol tells. One with no size
/// ends at the next symbol that comes directly after an END.
bool is_past_script(const Guest& guest, Address start, Address address, bool after_end) {
  const Symbol* own = guest.symbols.at(start);
  if (own == nullptr) return false;
  if (own->size != 0) return address - start >= own->size;
  return after_end && guest.symbols.at(address) != nullptr;
}

std::string pointer_text(const Guest& guest, Address pointer) {
  const Address code = guest.profile.code_address(pointer);
  const Symbol* symbol = guest.symbols.at(code);
  return symbol != nullptr && code ? printable(symbol->name) : to_string(pointer);
}

}  // namespace

std::optional<EventInstruction> decode_event_instruction(const EventGuest& game, Address address) {
  const Memory& memory = game.guest.memory;
  const EventEngine& engine = game.engine;
  const auto first = memory.u32(address);
  if (!first) return std::nullopt;
  EventInstruction instruction{.address = address, .header = static_cast<std::uint16_t>(*first)};
  if (engine.is_fe8()) {
    instruction.code = instruction.header >> 8U;
    instruction.size = (instruction.header >> 4U & 0xFU) * 2;
    instruction.role = fe8_role(instruction);
    instruction.label = *first >> 16U;
  } else {
    instruction.code = engine.game == EventGame::Fe6 ? *first : instruction.header;
    if (instruction.code < engine.low.entries) {
      instruction.size = memory.u8(engine.entry_of(instruction.code) + 4).value_or(0) * 4U;
    }
    instruction.role = older_role(engine.game, instruction.code);
    instruction.label = memory.u32(address + 4).value_or(0);
  }
  const auto bytes = memory.bytes(address, std::max(instruction.size, 4U));
  if (bytes.empty()) return std::nullopt;
  instruction.bytes.assign(bytes.begin(), bytes.end());
  return instruction;
}

const EventCode* code_of(const EventGuest& game, const EventInstruction& instruction) {
  return match_event_code(game.engine.game, game.raws, instruction.bytes);
}

std::string mnemonic(const EventGuest& game, const EventInstruction& instruction) {
  const EventCode* code = code_of(game, instruction);
  return code != nullptr ? code->name : fmt::format("_0x{:04X}", instruction.header);
}

std::string operand_text(const EventInstruction& instruction, const EventOperand& operand) {
  const std::uint32_t value = instruction.value(operand);
  if (operand.kind == EventOperand::Kind::Decimal && value < 0x8000) return std::to_string(value);
  if (operand.kind != EventOperand::Kind::Position) return fmt::format("0x{:X}", value);
  const std::uint32_t width = operand.width / operand.parts;
  std::string text;
  for (std::uint32_t i = 0; i < operand.parts; ++i) {
    text += fmt::format("{}{}", i == 0 ? "[" : ", ",
                        bits_at(instruction.bytes, operand.position + i * width, width));
  }
  return text + "]";
}

std::string describe(const EventGuest& game, const EventInstruction& instruction) {
  using Kind = EventOperand::Kind;
  const EventCode* code = code_of(game, instruction);
  std::string text = mnemonic(game, instruction);
  if (game.engine.is_fe8() && instruction.code == fe8::kAsmc &&
      (code == nullptr || !spells(*code, instruction.bytes))) {
    // Hacks pass arguments in the halfword and the sub-code that the engine does not use.
    text = (instruction.sub_code() == 1 ? "ASMC2 " : "ASMC ") +
           pointer_text(game.guest, Address(instruction.word(4)));
    if (instruction.halfword(2) != 0) text += fmt::format(" (+2: 0x{:X})", instruction.halfword(2));
    if (instruction.sub_code() > 1) text += fmt::format(" (sub-code {})", instruction.sub_code());
    return text;
  }
  if (code == nullptr) {
    for (std::uint32_t at = 2; at < instruction.size; at += 2) {
      text += fmt::format(" 0x{:X}", instruction.halfword(at));
    }
    return text;
  }
  for (const EventOperand& operand : code->operands) {
    if (operand.kind == Kind::Fixed || operand.position >= instruction.bytes.size() * 8) continue;
    const bool pointer = operand.kind == Kind::Pointer || operand.kind == Kind::Routine;
    text += ' ';
    text += pointer ? pointer_text(game.guest, Address(instruction.value(operand)))
                    : operand_text(instruction, operand);
  }
  return text;
}

std::string describe_event_instruction_at(const EventGuest& game, Address address) {
  const auto instruction = decode_event_instruction(game, address);
  return instruction ? describe(game, *instruction) : "(outside memory)";
}

std::string event_place(const Guest& guest, Address script, Address address) {
  const Symbol* own = guest.symbols.at(script);
  const Symbol* nearer = guest.symbols.containing(address);
  if (own == nullptr || address - script >= kLongestScript ||
      (nearer != nullptr && nearer->address >= script)) {
    return printable(guest.symbols.describe(address));
  }
  return fmt::format("{}+0x{:X}", printable(own->name), address - script);
}

std::vector<EventInstruction> decode_event_script(const EventGuest& game, Address start,
                                                  Address reach) {
  std::vector<EventInstruction> listing;
  if (reach - start >= kLongestScript) reach = start;
  std::set<std::uint32_t> searched;
  bool falls_through = true, after_end = false;
  for (Address at = start; at - start < kLongestScript; at = listing.back().next()) {
    if (at > reach && (!falls_through || is_past_script(game.guest, start, at, after_end))) break;
    auto instruction = decode_event_instruction(game, at);
    if (!instruction) break;
    const Role role = instruction->role;
    if ((role == Role::Goto || role == Role::Branch) &&
        searched.insert(instruction->label).second) {
      const LabelSearch search = find_event_label(game, start, instruction->label);
      if (search.result == LabelSearch::Result::Found) reach = std::max(reach, search.at);
    }
    after_end = role == Role::End;
    falls_through = !after_end && role != Role::Jump;
    // A script may end with a GOTO, but often an END follows that nothing reaches.
    if (role == Role::Goto) {
      const auto next = decode_event_instruction(game, instruction->next());
      falls_through = next && next->role == Role::End;
    }
    const bool erased = instruction->word(0) == 0xFFFFFFFF;
    listing.push_back(std::move(*instruction));
    if (listing.back().size == 0 || erased) break;
  }
  return listing;
}

std::optional<EventInstruction> event_instruction_before(const EventGuest& game, Address script,
                                                         Address cursor) {
  if (cursor - script >= kLongestScript) return std::nullopt;
  for (Address at = script; at < cursor;) {
    auto instruction = decode_event_instruction(game, at);
    if (!instruction || instruction->size == 0) break;
    if (instruction->next() == cursor) return instruction;
    at = instruction->next();
  }
  return std::nullopt;
}

LabelSearch find_event_label(const EventGuest& game, Address script, std::uint32_t label) {
  using Result = LabelSearch::Result;
  bool past = false, after_end = false;
  Address at = script;
  while (at - script < kLongestScript) {
    const auto instruction = decode_event_instruction(game, at);
    if (!instruction) break;
    past = past || is_past_script(game.guest, script, at, after_end);
    if (instruction->role == Role::Label && instruction->label == label) {
      return {past ? Result::InLaterScript : Result::Found, at};
    }
    if (instruction->size == 0 || (!game.engine.is_fe8() && instruction->word(0) == 0)) {
      return {Result::Stuck, at};
    }
    after_end = instruction->role == Role::End;
    at = instruction->next();
  }
  return {Result::Lost, at};
}

}  // namespace procscope
