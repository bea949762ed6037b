#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "decode/ap.h"
#include "decode/ap_definition.h"

namespace procscope {

/// In the game's pixels.
struct Rect {
  int x = 0, y = 0, width = 0, height = 0;

  bool empty() const { return width <= 0 || height <= 0; }
  bool contains(int px, int py) const {
    return px >= x && py >= y && px < x + width && py < y + height;
  }
  /// The smallest that holds both.
  Rect with(const Rect& other) const;
  bool operator==(const Rect&) const = default;
};

/// Where a picture's tiles came from, from the most reliable source to the least.
enum class TileSource : std::uint8_t {
  Vram,
  /// Not in VRAM now: read from the AP's graphics sheet, which the engine copies them from.
  Sheet,
  /// Nowhere that can be read. Such parts are hatched.
  Unknown,
};

struct SpriteImage {
  /// Relative to the AP's position.
  Rect bounds;
  /// Row by row; the bytes of a pixel are red, green, blue and alpha. 0 is transparent.
  std::vector<std::uint32_t> pixels;
  TileSource source = TileSource::Vram;
  /// Each pixel's entry of sprite_palette(); 0 where it is transparent or hatched.
  std::vector<std::uint8_t> indices;

  /// The pixel at a point, in the same coordinates as `bounds`; 0 outside them.
  std::uint32_t at(int x, int y) const;
};

/// A part as the engine passes it to the hardware, with the tile base, first matrix and position
/// flags of `ap` applied. Its coordinates stay relative to the AP's position.
ApPart part_as_drawn(ApPart part, const Ap& ap);

/// The box that the hardware fills for a part; empty if it draws nothing.
Rect part_bounds(const ApPart& part);

/// The built-in profile of a game ("FE8U"), or of an engine with no addresses ("gba", "fe9",
/// "fe10"). Throws Error, which lists the valid ids.
std::vector<std::uint32_t> sprite_palette(const Memory& memory);

/// Draws `frame` as the hardware would if `ap` showed it now, without blending or mosaic. Only a
/// slot says where a definition's tiles are, so with a null `ap` they are unknown.
SpriteImage draw_frame(const Memory& memory, const ApFrame& frame, const Ap* ap);

/// The frame that `ap` will be drawn with next. Empty if that is not a frame.
std::optional<SpriteImage> draw_ap(const Memory& memory, const Ap& ap);

/// The box around the pixels of `ap` on the screen. Empty if its position is not known.
std::optional<Rect> screen_bounds(const Memory& memory, const Ap& ap);

/// The slot of the front AP that has a pixel at this point of the screen, or else of the smallest
/// whose screen_bounds() hold it.
std::optional<std::uint32_t> ap_at(const Memory& memory, std::span<const Ap> aps, int x, int y);

}  // namespace procscope
