#include "engines/event/codes.h"

#include <algorithm>

namespace procscope {

namespace {

/// The number of fixed bits in `code`; nothing if `bytes` does not match all of them.
std::optional<std::uint32_t> fixed_bits(const EventCode& code,
                                        std::span<const std::uint8_t> bytes) {
  std::uint32_t count = 0;
  for (const EventOperand& operand : code.operands) {
    if (operand.kind != EventOperand::Kind::Fixed) continue;
    if (bits_at(bytes, operand.position, operand.width) != operand.fixed) return std::nullopt;
    count += operand.width;
  }
  return count;
}

/// Event Assembler treats any other pointer value as a ROM offset, and adds 0x08000000.
bool survives_as_pointer(std::uint32_t value) { return value == 0 || (value & 0x08000000U) != 0; }

}  // namespace

std::uint32_t bits_at(std::span<const std::uint8_t> bytes, std::uint32_t position,
                      std::uint32_t width) {
  std::uint64_t window = 0;
  for (std::size_t i = 0; i < 5 && position / 8 + i < bytes.size(); ++i) {
    window |= std::uint64_t{bytes[position / 8 + i]} << (8 * i);
  }
  return static_cast<std::uint32_t>(window >> position % 8 & ((std::uint64_t{1} << width) - 1));
}

bool spells(const EventCode& code, std::span<const std::uint8_t> bytes) {
  using Kind = EventOperand::Kind;
  if (!code.assembles || code.size != bytes.size()) return false;
  Bytes rest(bytes.begin(), bytes.end());
  for (const EventOperand& operand : code.operands) {
    if ((operand.kind == Kind::Pointer || operand.kind == Kind::Routine) &&
        !survives_as_pointer(bits_at(bytes, operand.position, operand.width))) {
      return false;
    }
    for (std::uint32_t bit = operand.position; bit < operand.position + operand.width; ++bit) {
      if (bit / 8 < rest.size()) rest[bit / 8] &= static_cast<std::uint8_t>(~(1U << bit % 8));
    }
  }
  return std::ranges::all_of(rest, [](std::uint8_t byte) { return byte == 0; });
}

const EventCode* match_event_code(EventGame game, std::span<const EventCode> raws,
                                  std::span<const std::uint8_t> bytes) {
  const EventCode* best = nullptr;
  std::pair<bool, std::uint32_t> best_rank;
  const auto consider = [&](const EventCode& code) {
    const auto fixed = code.is_for(game) ? fixed_bits(code, bytes) : std::nullopt;
    if (!fixed) return;
    const std::pair rank(spells(code, bytes), *fixed);
    if (best != nullptr && rank <= best_rank) return;
    best = &code;
    best_rank = rank;
  };
  std::ranges::for_each(retail_event_codes(game), consider);
  std::for_each(raws.rbegin(), raws.rend(), consider);
  return best;
}

}  // namespace procscope
