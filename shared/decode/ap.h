#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "decode/guest.h"

namespace procscope {

/// Where an AP was drawn: the arguments of the call, whose high bits are flags.
struct ApPosition {
  std::uint16_t x = 0;
  std::uint16_t y = 0;

  /// On the screen. The hardware wraps at 512 and 256, so what is past the far edge is negative.
  int screen_x() const { return ((x + 128) & 0x1FF) - 128; }
  int screen_y() const { return ((y + 48) & 0xFF) - 48; }
};

/// A slot of the AP array that is in use.
struct Ap {
  Address address;
  std::uint32_t slot = 0;

  Address definition;
  Address frame_table;
  Address animation_start;
  Address cursor;
  Address parts;
  Address rot_scale;
  std::int16_t timer = 0;
  std::uint16_t step = 0;
  std::uint16_t accumulator = 0;
  std::uint16_t layer = 0;
  bool graphics_dirty = false;
  std::uint8_t first_affine = 0;
  std::uint16_t tile_base = 0;
  Address graphics;

  /// Indices into the definition's tables, of what will be drawn next. Empty where the slot's
  /// pointers match no entry.
  std::optional<std::uint32_t> animation, frame;
  /// The lengths of those tables; 0 if `definition` does not point at a valid definition.
  std::uint32_t animation_count = 0, frame_count = 0;

  /// A slot stores neither of these. They come from the last call that drew it, or without hooks
  /// from a proc that keeps a pointer to it.
  Address owner;
  std::optional<ApPosition> position;

  /// Where the frame that will be drawn next starts.
  Address frame_address() const { return rot_scale ? rot_scale : parts; }
};

/// Every field of a slot by name, for inspectors and watchpoints.
std::span<const Field> ap_fields();

/// Empty if the slot is free.
std::optional<Ap> decode_ap(const Guest& guest, std::uint32_t slot);

/// A sentence on what makes no sense in a slot, if anything.
std::optional<std::string> ap_damage(const Guest& guest, const Ap& ap);

/// The slots in use, each with the owner and position that the proc pool suggests. Adds a
/// sentence to `damage` for each that makes no sense. Empty if the AP array is not known.
std::vector<Ap> decode_aps(const Guest& guest, std::vector<std::string>& damage);

}  // namespace procscope
