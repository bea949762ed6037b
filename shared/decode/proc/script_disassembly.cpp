#include <algorithm>
#include <map>
#include <utility>

#include "decode/disassembly.h"
#include "decode/listing.h"
#include "decode/source_text.h"
#include "guest/error.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {
namespace {

/// If true, a script is an array of structs in C. Otherwise it is an array of words.
bool has_struct_instructions(const Profile& profile) {
  return profile.instructions.fixed_size == 8;
}

/// Where FE6's decompilation has another name for a macro than FE8's.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kFe6Names = {{
    {"SET_END_CB", "ONEND"},
    {"START_CHILD_BLOCKING", "START_CHILD_LOCKING"},
    {"START_MAIN_BUGGED", "START_BUGGED"},
    {"JUMP", "GOTO_SCR"},
    {"END_IF_DUPLICATE", "END_IF_DUP"},
    {"SET_BIT4", "SET_FLAG2"},
    {"END_DUPLICATES", "END_DUPS"},
}};

void require_syntax(const Profile& profile, Syntax syntax, Dialect dialect) {
  if (syntax == Syntax::EventAssembler && !has_struct_instructions(profile)) {
    throw Error(fmt::format("Event Assembler cannot build for {}. Use --syntax c.", profile.id));
  }
  if (dialect != Dialect::Fe8 && (syntax != Syntax::C || !has_struct_instructions(profile))) {
    throw Error("FE6's and FE7's macros are only for a GBA game, in C.");
  }
}

std::string macro_name(const Profile& profile, const Opcode& opcode, Syntax syntax,
                       Dialect dialect) {
  const bool alias = syntax == Syntax::EventAssembler && !opcode.alias.empty();
  std::string name = alias ? opcode.alias : opcode.name;
  for (const auto& [fe8, fe6] : kFe6Names) {
    if (dialect == Dialect::Fe6 && name == fe8) name = fe6;
  }
  return profile.instructions.macro_prefix + name;
}

/// The type of a script's elements in C.
const char* element_type(const Profile& profile, Dialect dialect) {
  if (!has_struct_instructions(profile)) return "u32";
  return dialect == Dialect::Fe6 ? "struct ProcScr" : "struct ProcCmd";
}

/// Event Assembler's POIN takes an offset in the ROM, and leaves 0 as null.
bool fits_poin(Address pointer) {
  return pointer != kCartridge.start && kCartridge.contains(pointer);
}

/// The immediate that a macro writes if it has no operand for it. The games' own macro for a
/// blocking child writes 1, which nothing reads.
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
    if (value &&
        (operand_in(*opcode, word) == nullptr || (syntax != Syntax::C && !fits_poin(value)))) {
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

/// Writes the lines of one script, and collects the external names that they use.
class ScriptWriter {
 public:
  ScriptWriter(const Guest& guest, Address script, Syntax syntax, Dialect dialect)
      : guest_(guest), script_(script), syntax_(syntax), dialect_(dialect) {}

  std::string line_for(const ListingLine& line) {
    const Instruction& instruction = line.instruction;
    const bool fits = macro_fits(guest_.profile, instruction, syntax_);
    std::string comment = fits ? "" : printable(describe(guest_, instruction));
    const std::string code = fits ? as_macro(instruction, comment) : as_row(instruction);
    if (line.problem) {
      comment += fmt::format("{}{}: {}", comment.empty() ? "" : "; ", line.problem->kind,
                             line.problem->message);
    }
    return source_line(syntax_ == Syntax::C ? code + ',' : code, comment);
  }

  std::string outside_names() const {
    std::string text;
    for (const auto& [name, declaration] : declarations_) text += declaration;
    return text;
  }

 private:
  std::optional<std::string> outside_name(Address address, bool is_routine) {
    auto name = identifier_at(guest_, address);
    if (!name || address == script_) return name;
    std::string declaration;
    if (syntax_ != Syntax::C) {
      declaration = fmt::format("#ifndef {0}\n#define {0} 0x{1:X}\n#endif\n", *name,
                                address - kCartridge.start);
    } else if (is_routine) {
      declaration = fmt::format("void {}();\n", *name);
    } else {
      declaration =
          fmt::format("extern const {} {}[];\n", element_type(guest_.profile, dialect_), *name);
    }
    declarations_.emplace(*name, declaration);
    return name;
  }

  /// A pointer as a symbol or a string literal. Empty if that would not assemble to the same value.
  std::optional<std::string> named_pointer(OperandKind kind, Address pointer) {
    if (syntax_ != Syntax::C && !fits_poin(pointer)) return std::nullopt;
    if (kind == OperandKind::Text && syntax_ == Syntax::C) {
      const auto text = guest_.memory.text(pointer);
      if (!text || text->size() >= kNameLimit) return std::nullopt;
      return c_string(*text);
    }
    // A word that may be anything is a pointer if it leads into memory.
    if (kind == OperandKind::Word && !guest_.memory.contains(pointer)) return std::nullopt;
    const Address routine = guest_.profile.code_address(pointer);
    if (kind != OperandKind::Routine && (kind != OperandKind::Word || routine == pointer)) {
      return outside_name(pointer, false);
    }

    // A C linker sets the Thumb bit by itself, and Event Assembler does not.
    if (guest_.profile.thumb && routine == pointer) return std::nullopt;
    const auto name = outside_name(routine, true);
    return name && syntax_ != Syntax::C ? *name + "|1" : name;
  }

  /// If the operand has to be written as a number, adds its symbol or text to `comment`.
  std::string operand_text(const Instruction& instruction, const OperandSpec& operand,
                           std::string& comment) {
    const std::uint32_t value = instruction.value(operand);
    if (operand.word == 0 || value == 0) return std::to_string(static_cast<std::int32_t>(value));
    if (auto name = named_pointer(operand.kind, Address(value))) return *name;

    const std::string meaning = printable(describe(guest_, instruction, operand));
    if (!parse_number(meaning)) comment += (comment.empty() ? "" : ", ") + meaning;
    if (syntax_ != Syntax::C) return fmt::format("0x{:X}", Address(value) - kCartridge.start);
    if (operand.kind == OperandKind::Word) return fmt::format("0x{:X}", value);
    return "(void *)" + to_string(Address(value));
  }

  std::string as_macro(const Instruction& instruction, std::string& comment) {
    const Opcode& opcode = *instruction.opcode;
    std::string code = macro_name(guest_.profile, opcode, syntax_, dialect_);
    const char* separator = "(";
    for (const OperandSpec& operand : opcode.operands) {
      code += separator + operand_text(instruction, operand, comment);
      separator = ", ";
    }
    return opcode.operands.empty() ? code : code + ')';
  }

  std::optional<std::string> named_word(const Instruction& instruction, std::uint32_t word) {
    const Address value = guest_.memory.pointer(instruction.address + 4 * word);
    if (word == 0 || !value) return std::nullopt;
    const OperandSpec* operand =
        instruction.opcode != nullptr ? operand_in(*instruction.opcode, word) : nullptr;
    return named_pointer(operand != nullptr ? operand->kind : OperandKind::Word, value);
  }

  /// An instruction that no macro fits. Its pointers keep their names, so that they can be moved.
  std::string as_row(const Instruction& instruction) {
    if (syntax_ != Syntax::C) {
      const auto name = named_word(instruction, 1);
      return fmt::format("SHORT 0x{:02X} 0x{:X}; {}", instruction.code(),
                         instruction.words[0] >> 16U,
                         name ? "POIN " + *name : fmt::format("WORD 0x{:X}", instruction.words[1]));
    }
    if (has_struct_instructions(guest_.profile)) {
      return fmt::format(
          "{{{}0x{:02X}, {}, {}}}", instruction.code() > INT16_MAX ? "(short)" : "",
          instruction.code(), instruction.immediate(),
          named_word(instruction, 1).value_or(fmt::format("(void *)0x{:X}", instruction.words[1])));
    }
    std::string code;
    for (std::uint32_t word = 0; word < instruction.size / 4; ++word) {
      const auto name = named_word(instruction, word);
      const std::uint32_t value = guest_.memory.u32(instruction.address + 4 * word).value_or(0);
      code += (word == 0 ? "" : ", ") + (name ? "(u32)" + *name : fmt::format("0x{:08X}", value));
    }
    return code;
  }

  Guest guest_;
  Address script_;
  Syntax syntax_;
  Dialect dialect_;
  /// By name.
  std::map<std::string, std::string> declarations_;
};

/// Any bytes can be listed as a script. Returns a warning comment if these are probably not a
/// script.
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

std::string macro_definition(const Profile& profile, const Opcode& opcode, Syntax syntax,
                             Dialect dialect) {
  const auto parameter = [&](std::uint32_t word, int unused) {
    return operand_in(opcode, word) != nullptr ? fmt::format("({})", "npqr"[word % 4])
                                               : std::to_string(unused);
  };
  std::string head = macro_name(profile, opcode, syntax, dialect);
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
  return disassemble_script_in(Dialect::Fe8, guest, address, syntax);
}

Disassembly disassemble_script_in(Dialect dialect, const Guest& guest, Address address,
                                  Syntax syntax) {
  require_syntax(guest.profile, syntax, dialect);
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
    result.text += fmt::format("const {} {}[] = {{\n", element_type(guest.profile, dialect), name);
  } else {
    result.text += fmt::format("ALIGN 4\n{}:\n", name);
  }
  ScriptWriter writer(guest, address, syntax, dialect);
  bool doubted = false;
  for (const ListingLine& line : lines) {
    if (line.uncertain && !std::exchange(doubted, true)) {
      result.text += "    // The script may end here: what follows may belong to something else.\n";
    }
    if (line.instruction.effect() == Effect::Label && &line != lines.data()) result.text += '\n';
    result.text += writer.line_for(line);
    if (line.problem) result.problems.push_back(*line.problem);
  }
  if (syntax == Syntax::C) result.text += "};\n";
  result.outside_names = writer.outside_names();
  return result;
}

std::string script_macros(const Profile& profile, Syntax syntax) {
  return script_macros_in(Dialect::Fe8, profile, syntax);
}

std::string script_macros_in(Dialect dialect, const Profile& profile, Syntax syntax) {
  require_syntax(profile, syntax, dialect);
  std::string text;
  if (syntax == Syntax::C && has_struct_instructions(profile)) {
    text = fmt::format("{} {{ short opcode; short immediate; const void *pointer; }};\n\n",
                       element_type(profile, dialect));
  }
  for (const auto& [code, opcode] : profile.instructions.opcodes) {
    text += macro_definition(profile, opcode, syntax, dialect);
  }
  return text;
}

}  // namespace procscope
