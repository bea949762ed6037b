// The `registers` and `code` commands.

#include <utility>

#include "commands/handlers.h"
#include "commands/native/calls.h"
#include "commands/output/fields.h"
#include "cpu/listing.h"
#include "cpu/where.h"
#include "guest/format.h"
#include "guest/text.h"
#include "target/gba.h"

namespace procscope {

namespace {

std::string flags_text(const Registers& cpu) {
  std::string text;
  for (std::uint32_t i = 0; i < 4; ++i) text += (cpu.cpsr >> (31 - i) & 1U) != 0 ? "NZCV"[i] : '-';
  return fmt::format("{} {}{}", text, cpu.thumb() ? "Thumb" : "ARM",
                     (cpu.cpsr & 0x80U) != 0 ? ", interrupts off" : "");
}

}  // namespace

handlers::Result handlers::registers(Debugger& debugger, Arguments& arguments) {
  arguments.finish();
  const Registers cpu = debugger.halt_cpu().registers();
  const auto view = debugger.view();
  Rows rows;
  Json all = Json::object();
  for (std::size_t i = 0; i < cpu.r.size(); ++i) {
    const Address value(cpu.r[i]);
    const char* role = i == Registers::kSp   ? " sp"
                       : i == Registers::kLr ? " lr"
                       : i == Registers::kPc ? " pc"
                                             : "";
    rows.push_back({fmt::format("r{}{}", i, role), to_string(value), address_note(*view, value)});
    all[fmt::format("r{}", i)] = to_string(value);
  }
  rows.push_back({"cpsr", to_string(Address(cpu.cpsr)), flags_text(cpu)});
  all["cpsr"] = to_string(Address(cpu.cpsr));
  return result(table_text(rows), {{"registers", all}});
}

handlers::Result handlers::code(Debugger& debugger, Arguments& arguments) {
  const std::string where = arguments.empty() ? "" : arguments.word("a place in the code");
  arguments.finish();
  const Cpu& cpu = debugger.halt_cpu();
  const auto view = debugger.view();
  const Program program = view->program();
  const Address pc = cpu.registers().pc();
  const Address at = where.empty() ? pc : parse_code(program, where).front();
  const CodeListing listing =
      list_code(program, cpu.disassembler(), cpu.registers(), at, where.empty() ? 6 : 0, 24);
  if (listing.lines.empty()) {
    throw Error(fmt::format("{} is {}. \"stack\" shows the game's own code that led there.", at,
                            gba::kBios.contains(at) ? "in the BIOS" : "outside the game's memory"));
  }

  Rows rows = {{fmt::format(
      "{}, {}{}", printable(view->symbols->describe(listing.lines.front().instruction.address)),
      listing.thumb ? "Thumb" : "ARM", listing.mode_guessed ? " (a guess)" : "")}};
  Json lines = Json::array();
  std::optional<SourceLine> last;
  for (const CodeLine& line : listing.lines) {
    const CpuInstruction& instruction = line.instruction;
    if (std::exchange(last, line.source) != line.source && line.source) {
      rows.push_back({source_text(*view, *line.source)});
    }
    rows.push_back({pc - instruction.address < instruction.size ? ">" : " ",
                    to_string(instruction.address), instruction.text, line.comment});
    lines.push_back({{"address", to_string(instruction.address)},
                     {"text", instruction.text},
                     {"comment", line.comment},
                     {"source", source_json(line.source)}});
  }
  if (const auto source = program.debug_info.line_at(at)) {
    if (const auto file = view->sources->read(*source); !file->problem.empty())
      rows.push_back({printable(file->problem)});
  }
  Reply reply =
      result(table_text(rows),
             {{"address", to_string(at)}, {"thumb", listing.thumb}, {"instructions", lines}});
  reply.code = at;
  return reply;
}

}  // namespace procscope
