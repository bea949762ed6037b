#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "guest/memory.h"

namespace procscope {

/// One hardware sprite of a frame, as its three OAM attributes. Its position counts from the AP's.
struct ApPart {
  std::array<std::uint16_t, 3> attributes{};
  /// The number of its first tile in the AP's graphics sheet. Meaningful only for an AP that has a
  /// sheet. Empty if it lies outside memory.
  std::optional<std::uint16_t> source_tile;

  int x() const { return ((attributes[1] & 0x1FF) ^ 0x100) - 0x100; }
  int y() const { return ((attributes[0] & 0xFF) ^ 0x80) - 0x80; }
  /// In pixels; 0 for the shape that the hardware forbids.
  int width() const;
  int height() const;

  bool affine() const { return (attributes[0] & 0x100) != 0; }
  bool double_size() const { return affine() && (attributes[0] & 0x200) != 0; }
  bool hidden() const { return !affine() && (attributes[0] & 0x200) != 0; }
  bool has_256_colours() const { return (attributes[0] & 0x2000) != 0; }
  /// Which of the hardware's matrices, if it is affine.
  std::uint32_t matrix() const { return attributes[1] >> 9U & 0x1FU; }
  bool flipped_x() const { return !affine() && (attributes[1] & 0x1000) != 0; }
  bool flipped_y() const { return !affine() && (attributes[1] & 0x2000) != 0; }

  std::uint32_t tile() const { return attributes[2] & 0x3FFU; }
  std::uint32_t priority() const { return attributes[2] >> 10U & 3U; }
  std::uint32_t palette() const { return attributes[2] >> 12U; }
};

struct RotScale {
  /// 256 is a full circle.
  std::uint16_t angle = 0;
  /// 0x100 is 100%.
  std::uint16_t scale_x = 0, scale_y = 0;

  /// The hardware's pa, pb, pc and pd, in 8.8 fixed point. A scale of 0 gives entries of 0.
  std::array<std::int16_t, 4> matrix() const;
};

struct ApFrame {
  Address address;
  /// Just past the parts, where their source tiles are if it has any.
  Address end;
  std::vector<RotScale> rot_scales;
  /// The first is in front.
  std::vector<ApPart> parts;
};

struct ApAnimation {
  struct Entry {
    /// In updates. If it is 0, the engine skips the entry and ignores `frame`.
    std::uint16_t duration = 0;
    std::uint16_t frame = 0;
  };
  enum class Ending : std::uint8_t {
    Loops,
    /// The slot stays in use, on the last frame.
    Stops,
    Frees,
    /// Memory ended first, or it is too long to be an animation.
    Missing,
  };
  static constexpr std::uint32_t kEntrySize = 4;

  Address address;
  /// Without the terminating entry.
  std::vector<Entry> entries;
  Ending ending = Ending::Missing;

  /// In updates, at the normal step.
  std::uint32_t duration() const;
  /// Just past the entry that ends it.
  Address end() const;
};

/// A definition's two tables.
///
/// No count is stored. A table ends at the lowest address above it at which the other table, a
/// frame or an animation starts.
struct ApTables {
  Address frame_table, animation_table;
  std::vector<Address> frames, animations;
};

/// Empty if there is no valid definition at that address. Much faster than decode_ap_definition().
std::optional<ApTables> decode_ap_tables(const Memory& memory, Address definition);

/// Empty if it is not all in memory, or has more parts or matrices than the hardware has.
std::optional<ApFrame> decode_ap_frame(const Memory& memory, Address address);

ApAnimation decode_ap_animation(const Memory& memory, Address address);

struct ApDefinition {
  Address address;
  ApTables tables;
  /// One for each entry of the tables.
  std::vector<std::optional<ApFrame>> frames;
  std::vector<ApAnimation> animations;
};

std::optional<ApDefinition> decode_ap_definition(const Memory& memory, Address address);

}  // namespace procscope
