#include "decode/ap_array.h"

#include <algorithm>

#include "decode/ap_definition.h"

namespace procscope {
namespace {

constexpr std::uint32_t kFrameTableField = 4, kAnimationField = 8, kCursorField = 12;

bool leads_to_frame_table(const Memory& memory, Address slot) {
  const Address definition = memory.pointer(slot);
  const auto offset = memory.u16(definition);
  return offset && memory.pointer(slot + kFrameTableField) == definition + (*offset & ~1U);
}

/// Freeing a slot clears only its definition. The other pointers stay, and lie close together,
/// since the offsets in a definition have 16 bits.
bool was_used(const Memory& memory, Address slot) {
  constexpr std::uint32_t kReach = 0x10000;
  const Address frames = memory.pointer(slot + kFrameTableField);
  const Address animation = memory.pointer(slot + kAnimationField);
  return frames && memory.contains(frames) &&
         std::min(animation - frames, frames - animation) < 2 * kReach && animation != frames &&
         memory.pointer(slot + kCursorField) - animation < kReach &&
         (!memory.pointer(slot) || leads_to_frame_table(memory, slot));
}

bool is_healthy(const Memory& memory, Address slot) {
  if (!leads_to_frame_table(memory, slot) || !was_used(memory, slot)) return false;
  const auto tables = decode_ap_tables(memory, memory.pointer(slot));
  return tables &&
         std::ranges::count(tables->animations, memory.pointer(slot + kAnimationField)) != 0;
}

}  // namespace

bool is_ap_array(const Memory& memory, const Profile& profile, Address start) {
  const std::uint32_t size = profile.ap_slots * profile.ap_size;
  if (!memory.contains(start, size)) return false;
  // The engine takes the lowest free slot, so the slots that have ever been used come first.
  std::uint32_t used = 0;
  while (used < size && was_used(memory, start + used)) used += profile.ap_size;
  return std::ranges::all_of(memory.bytes(start, size).subspan(used),
                             [](std::uint8_t byte) { return byte == 0; });
}

Address ap_array_around(const Memory& memory, const Profile& profile, Address slot) {
  if (!is_healthy(memory, slot)) return {};
  Address start = slot;
  for (std::uint32_t i = 1; i < profile.ap_slots && was_used(memory, start - profile.ap_size);
       ++i) {
    start = start - profile.ap_size;
  }
  return is_ap_array(memory, profile, start) ? start : Address();
}

}  // namespace procscope
