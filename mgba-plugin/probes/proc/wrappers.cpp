#include "mgba-plugin/probes/proc/wrappers.h"

namespace procscope::mgba {

namespace {

/// The last routine that a short Thumb routine calls before it returns; null if none is seen.
Address last_call_in(const Memory& memory, Address routine) {
  constexpr std::uint32_t kReach = 0x80;
  constexpr std::uint32_t kSign = 0x400000;
  Address called;
  for (Address at = routine; at != routine + kReach; at = at + 2) {
    const std::uint32_t first = memory.u16(at).value_or(0);
    const std::uint32_t second = memory.u16(at + 2).value_or(0);
    // BX, or a POP of the program counter.
    if ((first & 0xFF80U) == 0x4700U || (first & 0xFF00U) == 0xBD00U) return called;
    if ((first & 0xF800U) != 0xF000U || (second & 0xF800U) != 0xF800U) continue;
    const std::uint32_t offset = (first & 0x7FFU) << 12U | (second & 0x7FFU) << 1U;
    called = at + 4 + ((offset ^ kSign) - kSign);
  }
  return {};
}

}  // namespace

std::vector<Address> find_wrappers(const Guest& guest) {
  const Profile& profile = guest.profile;
  std::vector<Address> wrappers = {profile.at(Site::ApProcCreate)};
  for (const std::string& name : profile.wrapper_symbols) {
    if (const Symbol* symbol = guest.symbols.find(name)) wrappers.push_back(symbol->address);
  }
  // Even without symbols, two wrappers can be found through the handlers that call them.
  for (const auto& [code, opcode] : profile.instructions.opcodes) {
    const bool ends_each = opcode.effect == Effect::EndOthers && !opcode.operands.empty();
    if (opcode.effect != Effect::StartBlockingChild && !ends_each) continue;
    const Address handler = guest.memory.pointer(profile.at(Site::Handlers) + 4U * code);
    wrappers.push_back(last_call_in(guest.memory, profile.code_address(handler)));
  }
  // If the compiler inlined a wrapper, the call that was found is to the start or end routine
  // itself.
  std::erase_if(wrappers, [&](Address wrapper) {
    return !wrapper || wrapper == profile.at(Site::ProcStart) ||
           wrapper == profile.at(Site::ProcEnd);
  });
  return wrappers;
}

}  // namespace procscope::mgba
