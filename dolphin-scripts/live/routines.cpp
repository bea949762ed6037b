#include "dolphin-scripts/live/routines.h"

#include <algorithm>
#include <bitset>
#include <map>

#include "dolphin-scripts/live/guest_ram.h"
#include "dolphin-scripts/live/powerpc.h"

namespace procscope {

namespace {

/// How far into a routine to look, in bytes.
constexpr std::uint32_t kReach = 48 * 4;

Address handler_of(const Memory& memory, const Profile& profile, Effect effect) {
  const Address dictionary = memory.pointer(profile.at(Site::Registry));
  for (const auto& [code, opcode] : profile.instructions.opcodes) {
    if (opcode.effect == effect && code <= 0xFF) return memory.pointer(dictionary + 4U * code);
  }
  return {};
}

/// `known` if the handler leads to it, and else the first routine that the handler calls.
Address routine_behind(const Memory& memory, Address handler, Address known) {
  Address first;
  for (Address at = handler; at != handler + kReach; at = at + 4) {
    const std::uint32_t word = memory.u32(at).value_or(powerpc::kReturn);
    if (word == powerpc::kReturn) break;
    const auto target = powerpc::branch_target(word, at);
    if (target == known) return known;
    if (!first && powerpc::is_call(word) && memory.contains(*target)) first = *target;
  }
  return first;
}

/// Whether the routine begins by loading the upper half of an address near `variable`.
bool refers_to(const Memory& memory, Address routine, Address variable) {
  const Address start =
      powerpc::branch_target(memory.u32(routine).value_or(0), routine).value_or(routine);
  for (Address at = start; at != start + kReach; at = at + 4) {
    const std::uint32_t word = memory.u32(at).value_or(powerpc::kReturn);
    if (word == powerpc::kReturn) break;
    const bool is_lis = (word & 0xFC1F0000U) == 0x3C000000U;
    if (is_lis && Address(word << 16U) - variable + 0x10000U < 0x20000U) return true;
  }
  return false;
}

/// Finds the run-tree routine. A main loop runs several trees, close together, each with `li r3,
/// tree` and `bl`. Returns `known` if it is called in that way. Otherwise returns the only routine
/// that is called in that way and uses the tree roots, or null.
Address find_run_tree(const Memory& memory, const Profile& profile, Address known) {
  constexpr std::size_t kFewestTrees = 3;
  constexpr std::size_t kConvincingTrees = 5;
  constexpr std::uint32_t kLoopSize = 0x400;
  struct Calls {
    Address last;
    std::bitset<256> trees;
  };
  std::map<Address, Calls> calls_to;
  Address found;
  bool ambiguous = false;

  const std::uint8_t* bytes = memory.bytes(kMem1.start, kMem1.size).data();
  for (std::uint32_t offset = 0; offset + 8 <= kMem1.size; offset += 4) {
    const std::uint8_t* li = bytes + offset;
    if (li[0] != 0x38 || li[1] != 0x60 || li[2] != 0 || li[3] >= profile.proc.trees) continue;
    const Address at = kMem1.start + offset + 4;
    const std::uint32_t word = memory.u32(at).value_or(0);
    if (!powerpc::is_call(word)) continue;
    const Address routine = *powerpc::branch_target(word, at);

    Calls& calls = calls_to[routine];
    if (at - calls.last > kLoopSize) calls.trees.reset();
    calls.last = at;
    const std::size_t trees = calls.trees.set(li[3]).count();
    if (trees < kFewestTrees) continue;
    const bool uses_roots = refers_to(memory, routine, profile.at(Site::Roots));
    if (routine == known && (uses_roots || trees >= kConvincingTrees)) return known;
    if (uses_roots && routine != found) {
      ambiguous = ambiguous || found;
      found = routine;
    }
  }
  return ambiguous ? Address() : found;
}

/// For each opcode whose handler's address is known, sets its code to the position of that handler
/// in the game's dictionary.
void match_handlers(const Memory& memory, InstructionSet& set) {
  const std::map<std::uint16_t, Opcode> inferred = set.opcodes;
  for (auto& [key, opcode] : set.opcodes) {
    const std::size_t dictionary = key >> 8U;
    if (!opcode.handler || dictionary >= set.dictionary_addresses.size()) continue;
    const Address live = memory.pointer(set.dictionary_addresses[dictionary] + 4 * (key & 0xFFU));
    for (const auto& [other_key, other] : inferred) {
      if (!live || other.handler != live) continue;
      opcode = other;
      opcode.code = static_cast<std::uint16_t>(other.code - other_key + key);
    }
  }
}

}  // namespace

Address find_start_blocking(const Memory& memory, const Profile& profile) {
  const Address create = profile.at(Site::ProcStart);
  const Address handler = handler_of(memory, profile, Effect::StartBlockingChild);
  const Address called = routine_behind(memory, handler, create);
  return called != create && routine_behind(memory, called, create) == create ? called : Address();
}

Profile with_routines(const Memory& memory, Profile profile) {
  const auto settle = [&](Site site, Address found) {
    if (found == profile.at(site)) return;
    profile.set(site, found, found ? Origin::Discovered : Origin::Unknown);
  };
  for (const auto& [site, effect] :
       {std::pair(Site::ProcEnd, Effect::End), std::pair(Site::ProcStart, Effect::StartChild)}) {
    settle(site, routine_behind(memory, handler_of(memory, profile, effect), profile.at(site)));
  }
  settle(Site::ProcRun, find_run_tree(memory, profile, profile.at(Site::ProcRun)));
  match_handlers(memory, profile.instructions);
  // If a build has moved the engine, it has also moved the routines that the handlers call.
  if (profile.location(Site::ProcStart).origin == Origin::Discovered) {
    for (auto& [key, opcode] : profile.instructions.opcodes) opcode.waits_on = {};
  }
  return profile;
}

}  // namespace procscope
