#include "engines/event/source.h"

#include <algorithm>
#include <map>
#include <set>

#include "decode/source_text.h"
#include "engines/event/state.h"
#include "guest/error.h"
#include "guest/format.h"

namespace procscope {

namespace {

class SourceWriter {
 public:
  SourceWriter(const EventGuest& game, Address start) : game_(game), start_(start) {
    name_ = usable_name(start).value_or(fmt::format("Event_{:08X}", start.value()));
  }

  std::string write() {
    std::string body;
    const std::vector<EventInstruction> listing = decode_event_script(game_, start_);
    for (const EventInstruction& instruction : listing) body += line(instruction);
    std::string text =
        fmt::format("// The event script at {}, for {}.\n", start_, to_string(game_.engine.game));
    for (const auto& [name, address] : definitions_) {
      text += fmt::format("#ifndef {0}\n#define {0} {1}\n#endif\n", name, address);
    }
    return fmt::format("{}\n{}:\n{}", text, name_, body);
  }

 private:
  using Kind = EventOperand::Kind;
  using Role = EventInstruction::Role;

  /// Event Assembler's own words are in capitals, so a symbol in capitals could redefine one.
  std::optional<std::string> usable_name(Address address) const {
    auto name = identifier_at(game_.guest, address);
    const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
    return name && std::ranges::any_of(*name, is_lower) ? name : std::nullopt;
  }

  std::string pointer(Address value) {
    if (value == start_) return name_;
    const Address target = game_.guest.profile.code_address(value);
    const auto name = kCartridge.contains(target) ? usable_name(target) : std::nullopt;
    if (!name || target == start_) return to_string(value);
    definitions_[*name] = target;
    return target == value ? *name : *name + "+1";
  }

  std::string note(const EventInstruction& instruction, const EventCode* code) {
    if (instruction.size == 0) return "no instruction: is an ENDA missing?";
    if (instruction.role == Role::Label && !labels_.insert(instruction.label).second) {
      return "never used: the first label with this number wins";
    }
    if ((instruction.role == Role::Goto || instruction.role == Role::Branch) &&
        find_event_label(game_, start_, instruction.label).result != LabelSearch::Result::Found) {
      return "the script has no such label";
    }
    if (code == nullptr) return {};
    for (const EventOperand& operand : code->operands) {
      const std::uint32_t flag = instruction.value(operand);
      // 0 and 0x64 do nothing, and a negative one means slot 2.
      if (operand.kind == Kind::Flag && !is_retail_flag(flag) && flag != 0 && flag != 0x64 &&
          flag < 0x8000) {
        return "not a flag of the retail game: it needs a hack that adds flags";
      }
    }
    return code->effect;
  }

  std::string line(const EventInstruction& instruction) {
    const EventCode* code = code_of(game_, instruction);
    const std::string remark = note(instruction, code);
    if (code == nullptr || instruction.size != code->size || !spells(*code, instruction.bytes)) {
      return numbers(instruction, remark);
    }
    std::string text = code->name;
    for (const EventOperand& operand : code->operands) {
      if (operand.kind == Kind::Fixed) continue;
      text += ' ';
      text += operand.kind == Kind::Pointer || operand.kind == Kind::Routine
                  ? pointer(Address(instruction.value(operand)))
                  : operand_text(instruction, operand);
    }
    return source_line(text, remark);
  }

  std::string numbers(const EventInstruction& instruction, const std::string& remark) const {
    std::string text = "SHORT";
    for (std::uint32_t at = 0; at < (instruction.size == 0 ? 4 : instruction.size); at += 2) {
      text += fmt::format(" 0x{:04X}", instruction.halfword(at));
    }
    if (instruction.size == 0) return source_line(text, remark);
    return source_line(text, describe(game_, instruction) + (remark.empty() ? "" : ": " + remark));
  }

  const EventGuest& game_;
  Address start_;
  std::string name_;
  std::map<std::string, Address> definitions_;
  std::set<std::uint32_t> labels_;
};

}  // namespace

std::string event_source(const EventGuest& game, Address start) {
  if (!decode_event_instruction(game, start)) {
    throw Error(fmt::format("{} is not in memory, so there is no event script there.", start));
  }
  if (start.value() % 2 != 0) {
    throw Error(fmt::format("{} is an odd address, so there is no event script there.", start));
  }
  return SourceWriter(game, start).write();
}

}  // namespace procscope
