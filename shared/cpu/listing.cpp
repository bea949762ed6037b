#include "cpu/listing.h"

#include <algorithm>
#include <set>

#include "cpu/branches.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

/// Nearly every ARM instruction has the condition "always".
bool looks_like_arm(const Memory& memory, Address at) {
  const Address word(at.value() & ~3U);
  return memory.u8(word + 3).value_or(0) >> 4U == 0xE &&
         memory.u8(word + 7).value_or(0) >> 4U == 0xE;
}

std::string comment_on(const Program& program, const CpuInstruction& instruction) {
  const auto name = [&](Address address) {
    return program.symbols.containing(address) != nullptr ? program.symbols.describe(address) : "";
  };
  if (instruction.target) return printable(name(instruction.target));
  if (!instruction.literal) return {};
  const Address value = program.memory.pointer(instruction.literal);
  const Address code(value.value() & ~1U);
  const bool is_routine =
      program.symbols.at(value) == nullptr && program.symbols.at(code) != nullptr;
  return printable(trim(fmt::format("={} {}", value, name(is_routine ? code : value))));
}

}  // namespace

CodeListing list_code(const Program& program, Disassembler disassembler, const Registers& cpu,
                      Address at, std::uint32_t before, std::uint32_t after) {
  CodeListing listing;
  const auto kind = program.debug_info.kind_at(at);
  if (at == cpu.pc()) {
    listing.thumb = cpu.thumb();
  } else if (kind && *kind != CodeKind::Data) {
    listing.thumb = *kind == CodeKind::Thumb;
  } else {
    listing.thumb = !looks_like_arm(program.memory, at);
    listing.mode_guessed = true;
  }
  const std::uint32_t width = listing.thumb ? 2 : 4;
  at = Address(at.value() & ~(width - 1));
  Address first = at - before * width;
  Address end = at + after * width;
  if (const Symbol* routine = program.symbols.containing(at)) {
    first = std::max(first, routine->address);
    if (routine->size != 0) end = std::min(end, routine->address + routine->size);
  }
  if (!program.memory.contains(first)) first = at;

  std::set<Address> literals;
  for (Address next = start_of_instruction(program.memory, first, listing.thumb); next < end;) {
    auto instruction = disassembler(program.memory, next, listing.thumb);
    if (!instruction) break;
    const bool marked =
        kind != CodeKind::Data && program.debug_info.kind_at(next) == CodeKind::Data;
    if ((marked || literals.contains(next)) && next != at && next.value() % 4 == 0) {
      instruction = {next, 4, fmt::format(".word {}", program.memory.pointer(next))};
    }
    if (instruction->literal) literals.insert(instruction->literal);
    listing.lines.push_back(
        {*instruction, comment_on(program, *instruction), program.debug_info.line_at(next)});
    next = next + instruction->size;
  }
  return listing;
}

}  // namespace procscope
