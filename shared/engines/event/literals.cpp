#include "engines/event/literals.h"

#include <algorithm>
#include <array>
#include <unordered_set>
#include <utility>

namespace procscope {

namespace {

/// A branch's distance in bytes, from the low `bits` of its instruction.
std::uint32_t branch_distance(std::uint32_t instruction, unsigned bits) {
  const std::uint32_t sign = 1U << (bits - 1);
  return (((instruction & (2 * sign - 1)) ^ sign) - sign) * 2;
}

Address without_thumb_bit(Address pointer) { return Address(pointer.value() & ~1U); }

class ThumbWalk {
 public:
  ThumbWalk(const Memory& memory, Address routine) : memory_(memory) {
    paths_.push_back(without_thumb_bit(routine));
    while (!paths_.empty()) {
      const Address start = paths_.back();
      paths_.pop_back();
      follow(start);
    }
  }

  std::vector<Address> literals, calls;

 private:
  static constexpr std::size_t kMostInstructions = 512;

  void follow(Address at) {
    // The last instruction's register and constant, if it loaded one.
    std::optional<std::pair<std::uint32_t, Address>> loaded;
    for (; seen_.size() < kMostInstructions && seen_.insert(at).second; at = at + 2) {
      const std::uint32_t op = memory_.u16(at).value_or(0);
      const Address pc = at + 4;
      const auto before = std::exchange(loaded, std::nullopt);
      if (op == 0 || (op & 0xFF00U) == 0xBD00) return;  // No code, or pop {pc}.
      if ((op & 0xF800U) == 0x4800) {                   // ldr rN, [pc, #n]
        literals.push_back(memory_.pointer(Address(pc.value() & ~3U) + (op & 0xFFU) * 4));
        loaded = {op >> 8U & 7U, literals.back()};
      } else if ((op & 0xFF87U) == 0x4700 || (op & 0xFF87U) == 0x4687) {  // bx rN, mov pc, rN
        if (before && before->first == (op >> 3U & 15U)) {
          paths_.push_back(without_thumb_bit(before->second));
        }
        return;
      } else if ((op & 0xF800U) == 0xE000) {  // b
        paths_.push_back(pc + branch_distance(op, 11));
        return;
      } else if (op >= 0xD000 && op < 0xDE00) {  // b with a condition
        paths_.push_back(pc + branch_distance(op, 8));
      } else if ((op & 0xF800U) == 0xF000) {  // bl, in two halves
        at = at + 2;
        const std::uint32_t low = memory_.u16(at).value_or(0) & 0x7FFU;
        calls.push_back(pc + (branch_distance(op, 11) << 11U) + low * 2);
      }
    }
  }

  const Memory& memory_;
  std::vector<Address> paths_;
  std::unordered_set<Address> seen_;
};

}  // namespace

std::vector<Address> literals_of(const Memory& memory, Address routine, int call_depth) {
  constexpr std::size_t kMostCalls = 16;
  ThumbWalk walk(memory, routine);
  walk.calls.resize(call_depth > 0 ? std::min(walk.calls.size(), kMostCalls) : 0);
  for (const Address callee : walk.calls) {
    const std::vector<Address> more = literals_of(memory, callee, call_depth - 1);
    walk.literals.insert(walk.literals.end(), more.begin(), more.end());
  }
  return std::move(walk.literals);
}

}  // namespace procscope
