#include "engines/battle/anim.h"

#include <algorithm>
#include <array>

#include "guest/format.h"

namespace procscope {

namespace {

using AnimKind = AnimInstruction::Kind;

AnimKind kind_of_anim_word(std::uint32_t word) {
  using enum AnimInstruction::Kind;
  constexpr std::array kFrom80 = {Stop, End, Loop, Move, Wait, Command, Frame};
  const std::uint32_t top = word >> 24U;
  if (top < 0x80) return ShortFrame;
  if (top - 0x80 < kFrom80.size()) return kFrom80[top - 0x80];
  if (top >> 4U == 0xC) return Call;
  return top >> 4U == 0xD ? Jump : Nothing;
}

bool ends_anim_script(AnimKind kind) {
  using enum AnimInstruction::Kind;
  return kind == Stop || kind == End || kind == Loop || kind == Jump;
}

}  // namespace

std::uint32_t AnimInstruction::delay() const {
  switch (kind) {
    case Kind::Frame:
    case Kind::Wait: return word & 0xFFFFU;
    case Kind::ShortFrame: return (word >> 28U) * 4 + (word & 3U);
    case Kind::Move: return word >> 16U & 0xFFU;
    case Kind::Call:
    case Kind::Nothing: return 0;
    default: return 1;
  }
}

bool AnimInstruction::holds() const {
  constexpr auto kHolding =
      std::to_array<std::uint8_t>({0x01, 0x02, 0x03, 0x04, 0x05, 0x13, 0x18, 0x2D, 0x39, 0x52});
  return kind == Kind::Command && std::ranges::binary_search(kHolding, command());
}

std::optional<AnimInstruction> decode_anim_instruction(const Memory& memory, Address address) {
  const auto word = memory.u32(address);
  if (!word) return std::nullopt;
  return AnimInstruction{address, *word, kind_of_anim_word(*word)};
}

std::vector<AnimInstruction> decode_anim_script(const Memory& memory, Address start) {
  // A fighter's script buffer holds at most this many words.
  constexpr std::size_t kMost = 0x2A00 / 4;
  std::vector<AnimInstruction> script;
  for (Address at = start; script.size() < kMost; at = script.back().next()) {
    const auto instruction = decode_anim_instruction(memory, at);
    if (!instruction || instruction->word == 0) break;
    script.push_back(*instruction);
    if (ends_anim_script(instruction->kind)) break;
  }
  return script;
}

std::string describe(const AnimInstruction& instruction) {
  const std::uint32_t word = instruction.word;
  const Address target(word & 0x0FFFFFFEU);
  switch (instruction.kind) {
    case AnimKind::Frame:
      return fmt::format("frame {} for {}", word >> 16U & 0xFFU, instruction.delay());
    case AnimKind::ShortFrame:
      return fmt::format("sprites {} for {}", Address(word & 0x0FFFFFFCU), instruction.delay());
    case AnimKind::Command: return fmt::format("C{:02X}", instruction.command());
    case AnimKind::Stop: return "STOP";
    case AnimKind::End: return "END";
    case AnimKind::Loop: return "LOOP";
    case AnimKind::Move:
      return fmt::format("MOVE {}, {} for {}", int{static_cast<std::int8_t>(word)},
                         int{static_cast<std::int8_t>(word >> 8U)}, instruction.delay());
    case AnimKind::Wait: return fmt::format("WAIT {}", instruction.delay());
    case AnimKind::Call: return fmt::format("CALL {}", target);
    case AnimKind::Jump: return fmt::format("JUMP {}", target);
    case AnimKind::Nothing: break;
  }
  return fmt::format("WORD 0x{:08X}", word);
}

std::string_view anim_command_meaning(std::uint8_t command) {
  if (command >= 0x08 && command <= 0x0C) return "deal a critical hit";
  switch (command) {
    case 0x01: return "wait for the hit to be over";
    case 0x02:
    case 0x18: return "wait for the blow, to dodge it";
    case 0x03: return "begin the attack";
    case 0x04: return "prepare the hit";
    case 0x05: return "start the spell or missile";
    case 0x06: return "start the opponent's next round";
    case 0x07: return "show a skill";
    case 0x0D: return "end the mode";
    case 0x13: return "wait for the thrown axe";
    case 0x1A: return "deal the hit";
    case 0x2D:
    case 0x52: return "wait for the silencer's effect";
    case 0x39: return "wait for a flash";
    default: return {};
  }
}

std::optional<Anim> decode_anim(const Memory& memory, Address address) {
  constexpr std::uint32_t kQueueSize = 7;
  if (!address || address.value() % 4 != 0 || !memory.contains(address, Anim::kSize)) {
    return std::nullopt;
  }
  const auto half = [&](std::uint32_t offset) { return memory.u16(address + offset).value_or(0); };
  const auto byte = [&](std::uint32_t offset) { return memory.u8(address + offset).value_or(0); };
  if (half(0x00) == 0) return std::nullopt;
  // Emptying the queue leaves its first command in place.
  const std::uint32_t queued = std::clamp<std::uint32_t>(byte(0x14), 1, kQueueSize);
  return Anim{.address = address,
              .state = half(0x00),
              .flags = half(0x0C),
              .signals = half(0x10),
              .x = static_cast<std::int16_t>(half(0x02)),
              .y = static_cast<std::int16_t>(half(0x04)),
              .timer = static_cast<std::int16_t>(half(0x06)),
              .rounds_begun = half(0x0E),
              .round_type = byte(0x12),
              .last_command = byte(0x14 + queued),
              .cursor = memory.pointer(address + 0x20),
              .start = memory.pointer(address + 0x24)};
}

std::optional<std::size_t> current_anim_instruction(const Anim& anim,
                                                    const std::vector<AnimInstruction>& script) {
  constexpr unsigned kReadFrame = 0x2000, kReadStop = 0x4000;
  const auto next = std::ranges::find(script, anim.cursor, &AnimInstruction::address);
  if (next == script.end()) {
    if (script.empty() || script.back().next() != anim.cursor) return std::nullopt;
    return script.size() - 1;
  }
  const bool stays =
      next->kind == AnimKind::Stop
          ? (anim.flags & kReadStop) != 0
          : next->holds() && next->command() == anim.last_command && (anim.flags & kReadFrame) == 0;
  const auto index = static_cast<std::size_t>(next - script.begin());
  return index == 0 || (stays && anim.timer == 1) ? index : index - 1;
}

std::vector<std::string> signal_names(const Anim& anim) {
  constexpr auto kNames = std::to_array<std::pair<std::uint16_t, std::string_view>>({
      {Anim::kBlowHasCome, "blow has come"},
      {Anim::kNextRound, "next round"},
      {Anim::kInRound, "in a round"},
      {Anim::kHitDealt, "hit dealt"},
      {Anim::kAwaitsEffect, "awaits an effect"},
      {Anim::kEffectOver, "effect over"},
      {Anim::kFirstRound, "first round"},
  });
  std::vector<std::string> names;
  unsigned others = anim.signals;
  for (const auto& [bit, name] : kNames) {
    if (anim.has(bit)) names.emplace_back(name);
    others &= ~unsigned{bit};
  }
  if (others != 0) names.push_back(fmt::format("0x{:04X}", others));
  return names;
}

}  // namespace procscope
