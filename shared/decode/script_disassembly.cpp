#include <algorithm>

#include "decode/disassembly.h"
#include "decode/listing.h"
#include "decode/source_text.h"
#include "guest/error.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {
namespace {

/// Such a script is an array of structs; any other is an array of words.
bool has_struct_instructions(const Profile& profile) {
  return profile.instructions.fixed_size == 8;
}

void require_syntax(const Profile& profile, Syntax syntax) {
  if (syntax == Syntax::EventAssembler && !has_struct_instructions(profile)) {
    throw Error(fmt::format("Event Assembler cannot build for {}. Use --syntax c.", profile.id));
  }
}

std::string macro_name(const Profile& profile, const Opcode& opcode, Syntax syntax) {
  const bool alias = syntax == Syntax::EventAssembler && !opcode.alias.empty();
  return profile.instructions.macro_prefix + (alias ? opcode.alias : opcode.name);
}

/// The immediate that a macro with no such operand writes. The games' own has a 1 that nothing
/// reads in a blocking child's.
int unused_immediate(const Profile& profile, const Opcode& opcode) {
  return has_struct_instructions(profile) && opcode.effect == Effect::StartBlockingChild ? 1 : 0;
}

const OperandSpec* operand_in(const Opcode& opcode, std::uint32_t word) {
  const auto found = std::ranges::find(opcode.operands, word, &OperandSpec::word);
  return found != opcode.operands.end() ? &*found : nullptr;
}

/// Whether its macro would give the same bytes.
bool macro_fits(const Profile& profile, const Instruction& instruction, Syntax syntax) {
  const Opcode* opcode = instruction.opcode;
  if (opcode == nullptr || opcode->code != instruction.code()) return false;
  if (operand_in(*opcode, 0) == nullptr &&
      instruction.immediate() != unused_immediate(profile, *opcode)) {
    return false;
  }
  for (std::uint32_t word = 1; word < instruction.size / 4; ++word) {
    if (word == instruction.words.size()) return false;
    const Address value(instruction.words[word]);
    const bool poin = value != kCartridge.start && kCartridge.contains(value);
    if (value && (operand_in(*opcode, word) == nullptr || (syntax != Syntax::C && !poin))) {
      return false;
    }
  }
  return true;
}

std::string c_string(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c < ' ' || c > '~') {
      literal += fmt::format("\\{:03o}", static_cast<std::uint8_t>(c));
      continue;
    }
    // Two question marks would begin a trigraph.
    if (c == '"' || c == '\\' || (c == '?' && literal.back() == '?')) literal += '\\';
    literal += c;
  }
  return literal + '"';
}

/// A pointer by name or as text, where that assembles to the same.
std::optional<std::string> named_pointer(const Guest& guest, OperandKind kind, Address pointer,
                                         Syntax syntax) {
  if (kind == OperandKind::Text) {
    const auto text = guest.memory.text(pointer);
    if (syntax != Syntax::C || !text || text->size() >= kNameLimit) return std::nullopt;
    return c_string(*text);
  }
  if (kind == OperandKind::Script) return identifier_at(guest, pointer);
  if (kind != OperandKind::Routine) return std::nullopt;

  // A C linker sets the Thumb bit by itself, and Event Assembler does not.
  const Address routine = guest.profile.code_address(pointer);
  if (guest.profile.thumb && routine == pointer) return std::nullopt;
  const auto name = identifier_at(guest, routine);
  return name && syntax != Syntax::C ? *name + "|1" : name;
}

/// Adds to `comment` what a number hides.
std::string operand_text(const Guest& guest, const Instruction& instruction,
                         const OperandSpec& operand, Syntax syntax, std::string& comment) {
  const std::uint32_t value = instruction.value(operand);
  if (operand.word == 0 || value == 0) return std::to_string(static_cast<std::int32_t>(value));
  if (auto name = named_pointer(guest, operand.kind, Address(value), syntax)) return *name;

  const std::string meaning = printable(describe(guest, instruction, operand));
  if (!parse_number(meaning)) comment += (comment.empty() ? "" : ", ") + meaning;
  if (syntax != Syntax::C) return fmt::format("0x{:X}", Address(value) - kCartridge.start);
  if (operand.kind == OperandKind::Word) return fmt::format("0x{:X}", value);
  return "(void *)" + to_string(Address(value));
}

std::string as_macro(const Guest& guest, const Instruction& instruction, Syntax syntax,
                     std::string& comment) {
  const Opcode& opcode = *instruction.opcode;
  std::string code = macro_name(guest.profile, opcode, syntax);
  const char* separator = "(";
  for (const OperandSpec& operand : opcode.operands) {
    code += separator + operand_text(guest, instruction, operand, syntax, comment);
    separator = ", ";
  }
  return opcode.operands.empty() ? code : code + ')';
}

std::string as_numbers(const Guest& guest, const Instruction& instruction, Syntax syntax) {
  if (syntax != Syntax::C) {
    return fmt::format("SHORT 0x{:02X} 0x{:X}; WORD 0x{:X}", instruction.code(),
                       instruction.words[0] >> 16U, instruction.words[1]);
  }
  if (has_struct_instructions(guest.profile)) {
    return fmt::format("{{{}0x{:02X}, {}, (void *)0x{:X}}}",
                       instruction.code() > INT16_MAX ? "(short)" : "", instruction.code(),
                       instruction.immediate(), instruction.words[1]);
  }
  std::string code;
  for (std::uint32_t offset = 0; offset < instruction.size; offset += 4) {
    code += fmt::format("{}0x{:08X}", offset == 0 ? "" : ", ",
                        guest.memory.u32(instruction.address + offset).value_or(0));
  }
  return code;
}

std::string line_for(const Guest& guest, const ListingLine& line, Syntax syntax) {
  const Instruction& instruction = line.instruction;
  const bool fits = macro_fits(guest.profile, instruction, syntax);
  std::string comment = fits ? "" : printable(describe(guest, instruction));
  const std::string code =
      fits ? as_macro(guest, instruction, syntax, comment) : as_numbers(guest, instruction, syntax);
  if (line.problem) {
    comment += fmt::format("{}{}: {}", comment.empty() ? "" : "; ", line.problem->kind,
                           line.problem->message);
  }
  return source_line(syntax == Syntax::C ? code + ',' : code, comment);
}

/// Any bytes can be listed as a script. This is a comment for those that are likely something else.
std::string doubt_about(const Guest& guest, const std::vector<ListingLine>& lines) {
  const auto faults = std::ranges::count_if(
      lines, [](const ListingLine& line) { return line.problem.has_value(); });
  if (faults == 0) return {};
  const auto definition = decode_ap_definition(guest.memory, lines[0].instruction.address);
  if (guest.profile.ap_slots != 0 && definition &&
      definition->tables.frame_table == definition->address + 4 &&
      check_ap_definition(*definition).empty()) {
    return "// This looks like an AP definition, which --ap shows.\n";
  }
  return faults > std::ssize(lines) / 2 ? "// This does not look like a script.\n" : "";
}

std::string macro_definition(const Profile& profile, const Opcode& opcode, Syntax syntax) {
  const auto parameter = [&](std::uint32_t word, int unused) {
    return operand_in(opcode, word) != nullptr ? fmt::format("({})", "npqr"[word % 4])
                                               : std::to_string(unused);
  };
  std::string head = macro_name(profile, opcode, syntax);
  for (const OperandSpec& operand : opcode.operands) {
    head += fmt::format("{}{}", &operand == opcode.operands.data() ? "(" : ", ",
                        "npqr"[operand.word % 4]);
  }
  if (!opcode.operands.empty()) head += ')';

  const std::string immediate = parameter(0, unused_immediate(profile, opcode));
  std::string body;
  if (syntax != Syntax::C) {
    body = fmt::format("\"SHORT 0x{:02X} {}; POIN {}\"", opcode.code, immediate, parameter(1, 0));
  } else if (has_struct_instructions(profile)) {
    body = fmt::format("{{0x{:02X}, {}, {}}}", opcode.code, immediate, parameter(1, 0));
  } else {
    body = fmt::format("0x{:04X}", opcode.code);
    if (operand_in(opcode, 0) != nullptr) body = fmt::format("((u32)(n) << 16 | {})", body);
    for (std::uint32_t word = 1; word < opcode.size / 4; ++word) {
      body += ", (u32)" + parameter(word, 0);
    }
  }
  return fmt::format("#define {:<32} {}\n", head, body);
}

}  // namespace

Disassembly disassemble_script(const Guest& guest, Address address, Syntax syntax) {
  require_syntax(guest.profile, syntax);
  address = whole_address(guest.memory, address);
  if (address.value() % 4 != 0) {
    throw Error(
        fmt::format("no script at {}: a script's address is a multiple of 4. For an AP "
                    "definition, add --ap.",
                    address));
  }
  const std::vector<ListingLine> lines = list_script(guest, address);
  if (lines.empty()) {
    throw Error(fmt::format(
        "no script at {}: that is outside the game's memory. Check the address, or give a symbol.",
        address));
  }

  const std::string name = identifier_for(guest, address, "ProcScr");
  Disassembly result;
  result.text = fmt::format("// {}: {}\n", address, counted(lines.size(), "instruction"));
  result.text += doubt_about(guest, lines);
  if (syntax == Syntax::C) {
    result.text +=
        fmt::format("const {} {}[] = {{\n",
                    has_struct_instructions(guest.profile) ? "struct ProcCmd" : "u32", name);
  } else {
    result.text += fmt::format("ALIGN 4\n{}:\n", name);
  }
  for (const ListingLine& line : lines) {
    if (line.instruction.effect() == Effect::Label && &line != lines.data()) result.text += '\n';
    result.text += line_for(guest, line, syntax);
    if (line.problem) result.problems.push_back(*line.problem);
  }
  if (syntax == Syntax::C) result.text += "};\n";
  return result;
}

std::string script_macros(const Profile& profile, Syntax syntax) {
  require_syntax(profile, syntax);
  std::string text;
  if (syntax == Syntax::C && has_struct_instructions(profile)) {
    text = "struct ProcCmd { short opcode; short immediate; const void *pointer; };\n\n";
  }
  for (const auto& [code, opcode] : profile.instructions.opcodes) {
    text += macro_definition(profile, opcode, syntax);
  }
  return text;
}

}  // namespace procscope
