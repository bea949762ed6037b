#include "cpu/branches.h"

#include <algorithm>
#include <array>

#include "guest/text.h"

namespace procscope {

namespace {

constexpr std::uint32_t kThumbBxLr = 0x4770, kThumbMovLrPc = 0x46FE, kArmMovLrPc = 0xE1A0E00F;

bool is_bl_prefix(std::uint32_t half) { return (half & 0xF800U) == 0xF000U; }
bool is_bl_suffix(std::uint32_t half) { return (half & 0xF800U) == 0xF800U; }
bool is_thumb_bx(std::uint32_t half) { return (half & 0xFF80U) == 0x4700U; }
bool is_thumb_swi(std::uint32_t half) { return (half & 0xFF00U) == 0xDF00U; }

std::uint32_t half_at(const Memory& memory, Address at) { return memory.u16(at).value_or(0); }

/// The low `bits` bits of `value`, as a signed number that wraps in 32 bits.
std::uint32_t sign_extended(std::uint32_t value, unsigned bits) {
  return static_cast<std::uint32_t>(static_cast<std::int32_t>(value << (32 - bits)) >> (32 - bits));
}

}  // namespace

bool is_indirect_branch(const Memory& memory, Address at, bool thumb) {
  const auto code = memory.read(at, thumb ? 2 : 4);
  if (!code) return true;
  if (!thumb) return (*code >> 25U & 7U) != 5 && (*code >> 24U & 15U) != 15;
  // Hacks call through LR with the second half of a BL alone.
  if (is_bl_suffix(*code)) return !is_bl_prefix(half_at(memory, at - 2));
  return *code < 0xD000U;
}

Address start_of_instruction(const Memory& memory, Address at, bool thumb) {
  const bool second_half =
      thumb && is_bl_suffix(half_at(memory, at)) && is_bl_prefix(half_at(memory, at - 2));
  return second_half ? at - 2 : at;
}

std::optional<CallSite> call_before(const Memory& memory, std::uint32_t link) {
  const Address after(link & ~1U);
  const std::uint32_t first = half_at(memory, after - 4);
  const std::uint32_t second = half_at(memory, after - 2);
  // A Thumb "mov lr, pc" leaves the Thumb bit clear.
  if (first == kThumbMovLrPc && (second & 0xFC00U) == 0x4400U) return CallSite{after - 2};
  if ((link & 1U) != 0) {
    if (!is_bl_suffix(second)) return std::nullopt;
    if (!is_bl_prefix(first)) return CallSite{after - 2};
    return CallSite{after - 4, after + (sign_extended(first, 11) << 12U) + (second & 0x7FFU) * 2};
  }
  if (link % 4 != 0) return std::nullopt;
  const std::uint32_t word = second << 16U | first;
  if ((word >> 24U & 15U) == 0xB)
    return CallSite{after - 4, after + 4 + sign_extended(word, 24) * 4};
  if (memory.u32(after - 8) == kArmMovLrPc) return CallSite{after - 4};
  return std::nullopt;
}

bool is_stub(const Program& program, Address entry) {
  const std::uint32_t first = half_at(program.memory, entry);
  const std::uint32_t second = half_at(program.memory, entry + 2);
  if (is_thumb_bx(first)) return first != kThumbBxLr;
  if (is_thumb_swi(first)) return second == kThumbBxLr;
  // "ldr rN, =Routine", and then "bx rN".
  if ((first & 0xF800U) == 0x4800U && second == (0x4700U | (first >> 8U & 7U) << 3U)) return true;
  if (((second << 16U | first) & 0xFFFFFFF0U) == 0xE12FFF10U) return (first & 15U) != 14;

  constexpr std::array kNames = {"_call_via_*", "__*_veneer", "__*Thunk_*", "__*_from_thumb",
                                 "__*_from_arm"};
  const Symbol* symbol = program.symbols.at(entry);
  return symbol != nullptr && std::ranges::any_of(kNames, [&](const char* pattern) {
           return matches_wildcard(pattern, symbol->name);
         });
}

}  // namespace procscope
