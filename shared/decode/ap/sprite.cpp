#include "decode/sprite.h"

#include <algorithm>
#include <array>
#include <tuple>

namespace procscope {
namespace {

constexpr Address kSpritePalettes{0x05000200};
constexpr Address kSpriteTiles{0x06010000};
constexpr Address kOam{0x07000000};

/// The games use the hardware's two-dimensional mapping, so VRAM has rows of 32 tiles. A graphics
/// sheet has no rows: a part's tiles follow one another.
constexpr std::uint32_t kTileSize = 32, kTilesInRow = 32, kTileCount = 1024;

constexpr std::array<std::uint32_t, 2> kHatch = {0xB0A050C8, 0x50A050C8};

using Matrix = std::array<std::int16_t, 4>;

/// The sprite tiles in VRAM, as they will be after the engine has copied in one frame's tiles from
/// the graphics sheet.
class Tiles {
 public:
  Tiles(const Memory& memory, const ApFrame& frame, const Ap& ap)
      : vram_(memory.bytes(kSpriteTiles, kTileCount * kTileSize)) {
    if (!ap.graphics) return;
    // The engine copies the parts side by side from the tile base, whatever tile numbers they have.
    std::uint32_t target = ap.tile_base % kTileCount;
    streamed_.resize(kTileCount);
    for (const ApPart& part : frame.parts) {
      const auto columns = static_cast<std::uint32_t>(part.width() / 8);
      const auto rows = static_cast<std::uint32_t>(part.height() / 8);
      for (std::uint32_t i = 0; i < columns * rows; ++i) {
        const std::uint32_t offset = i / columns * kTilesInRow + i % columns;
        const std::uint32_t source = part.source_tile.value_or(0) % kTileCount + i;
        stream(
            (target + offset) % kTileCount,
            part.source_tile ? memory.bytes(ap.graphics + source * kTileSize, kTileSize) : Tile());
      }
      target += columns;
    }
  }

  bool differ_from_vram() const { return differ_; }

  std::optional<std::uint8_t> byte(std::uint32_t offset) const {
    const std::uint32_t index = offset / kTileSize % kTileCount;
    const Tile tile = !streamed_.empty() && streamed_[index] ? *streamed_[index] : in_vram(index);
    if (tile.empty()) return std::nullopt;
    return tile[offset % kTileSize];
  }

 private:
  /// Empty if it cannot be read.
  using Tile = std::span<const std::uint8_t>;

  Tile in_vram(std::uint32_t index) const {
    return vram_.empty() ? Tile() : vram_.subspan(index * kTileSize, kTileSize);
  }
  void stream(std::uint32_t index, Tile tile) {
    streamed_[index] = tile;
    differ_ = differ_ || !std::ranges::equal(tile, in_vram(index));
  }

  std::span<const std::uint8_t> vram_;
  std::vector<std::optional<Tile>> streamed_;
  bool differ_ = false;
};

/// Five bits a channel become eight by repeating the high ones, as in mGBA.
std::uint32_t rgba(std::uint32_t colour) {
  std::uint32_t pixel = 0xFF000000;
  for (std::uint32_t channel = 0; channel < 3; ++channel) {
    const std::uint32_t level = colour >> (channel * 5) & 0x1FU;
    pixel |= (level << 3U | level >> 2U) << (channel * 8);
  }
  return pixel;
}

/// The entry of sprite_palette() at a point of a part's own tiles, or 0 where it is transparent.
/// Empty if the tile cannot be read.
std::optional<std::uint8_t> texel(const Tiles& tiles, const ApPart& part, std::uint32_t x,
                                  std::uint32_t y) {
  const std::uint32_t bits = part.has_256_colours() ? 8 : 4;
  const std::uint32_t first = part.has_256_colours() ? part.tile() & ~1U : part.tile();
  // A part that runs past the end of a row of tiles wraps to the start of that row.
  const std::uint32_t column = (first + x / 8 * bits / 4) % kTilesInRow;
  const std::uint32_t row = first / kTilesInRow + y / 8;
  const auto byte =
      tiles.byte((row * kTilesInRow + column) * kTileSize + (y % 8 * 8 + x % 8) * bits / 8);
  if (!byte || part.has_256_colours()) return byte;

  const std::uint32_t index = *byte >> (x % 2 * 4) & 0xFU;
  return static_cast<std::uint8_t>(index != 0 ? part.palette() * 16 + index : 0);
}

/// A frame defines its own matrices, numbered from the AP's `first_affine`. Any other matrix is
/// read from OAM.
std::optional<Matrix> matrix_of(const Memory& memory, const ApFrame& frame, const Ap& ap,
                                const ApPart& part) {
  const std::uint32_t own = part.matrix() - ap.first_affine;
  if (own < frame.rot_scales.size()) return frame.rot_scales[own].matrix();
  Matrix matrix{};
  for (std::uint32_t i = 0; i < matrix.size(); ++i) {
    const auto entry = memory.u16(kOam + part.matrix() * 32 + i * 8 + 6);
    if (!entry) return std::nullopt;
    matrix[i] = static_cast<std::int16_t>(*entry);
  }
  return matrix;
}

/// Which point of its tiles a part shows at (x, y) of its box. It may be outside them.
std::pair<int, int> texel_at(const ApPart& part, const Rect& box, const Matrix& matrix, int x,
                             int y) {
  if (!part.affine()) {
    return {part.flipped_x() ? box.width - 1 - x : x, part.flipped_y() ? box.height - 1 - y : y};
  }
  x -= box.width / 2;
  y -= box.height / 2;
  return {((matrix[0] * x + matrix[1] * y) >> 8) + part.width() / 2,
          ((matrix[2] * x + matrix[3] * y) >> 8) + part.height() / 2};
}

/// Fills the pixels of `box` that are still transparent. Draws a hatch pattern where `index_at`
/// returns no value.
template <typename IndexAt>
void fill(SpriteImage& image, const Rect& box, std::span<const std::uint32_t> palette,
          const IndexAt& index_at) {
  for (int y = 0; y < box.height; ++y) {
    const int row = (box.y - image.bounds.y + y) * image.bounds.width + box.x - image.bounds.x;
    for (int x = 0; x < box.width; ++x) {
      const auto at = static_cast<unsigned>(row + x);
      if (image.pixels[at] != 0) continue;
      const std::optional<std::uint8_t> index = index_at(x, y);
      if (!index) {
        const bool edge = x == 0 || y == 0 || x == box.width - 1 || y == box.height - 1;
        image.pixels[at] = kHatch[edge || (x + y) % 4 == 0 ? 0 : 1];
        image.source = TileSource::Unknown;
      } else if (*index != 0) {
        image.pixels[at] = palette[*index];
        image.indices[at] = *index;
      }
    }
  }
}

Rect opaque_bounds(const SpriteImage& image) {
  Rect bounds;
  for (int y = image.bounds.y; y < image.bounds.y + image.bounds.height; ++y) {
    for (int x = image.bounds.x; x < image.bounds.x + image.bounds.width; ++x) {
      if (image.at(x, y) != 0) bounds = bounds.with({x, y, 1, 1});
    }
  }
  return bounds;
}

/// A fully transparent sprite gets the bounds of its whole image.
Rect bounds_on_screen(const SpriteImage& image, ApPosition position) {
  Rect bounds = opaque_bounds(image);
  if (bounds.empty()) bounds = image.bounds;
  bounds.x += position.screen_x();
  bounds.y += position.screen_y();
  return bounds;
}

}  // namespace

Rect Rect::with(const Rect& other) const {
  if (empty() || other.empty()) return empty() ? other : *this;
  const int left = std::min(x, other.x);
  const int top = std::min(y, other.y);
  return {left, top, std::max(x + width, other.x + other.width) - left,
          std::max(y + height, other.y + other.height) - top};
}

std::uint32_t SpriteImage::at(int x, int y) const {
  if (!bounds.contains(x, y)) return 0;
  return pixels[static_cast<unsigned>((y - bounds.y) * bounds.width + x - bounds.x)];
}

ApPart part_as_drawn(ApPart part, const Ap& ap) {
  const ApPosition position = ap.position.value_or(ApPosition());
  const unsigned matrix = ap.rot_scale ? ap.first_affine * 0x200U : 0U;
  part.attributes = {
      static_cast<std::uint16_t>(part.attributes[0] | (position.y & 0xFF00U)),
      static_cast<std::uint16_t>(part.attributes[1] | (position.x & 0xFE00U) | matrix),
      static_cast<std::uint16_t>(part.attributes[2] + ap.tile_base)};
  return part;
}

Rect part_bounds(const ApPart& part) {
  if (part.hidden() || part.width() == 0) return {};
  const int scale = part.double_size() ? 2 : 1;
  return {part.x(), part.y(), part.width() * scale, part.height() * scale};
}

std::vector<std::uint32_t> sprite_palette(const Memory& memory) {
  const auto bytes = memory.bytes(kSpritePalettes, 512);
  std::vector<std::uint32_t> palette(bytes.size() / 2);
  for (std::size_t i = 0; i < palette.size(); ++i) {
    palette[i] = rgba(bytes[i * 2] + bytes[i * 2 + 1] * 256U);
  }
  return palette;
}

SpriteImage draw_frame(const Memory& memory, const ApFrame& frame, const Ap* ap) {
  Ap showing = ap != nullptr ? *ap : Ap();
  showing.rot_scale = frame.rot_scales.empty() ? Address() : frame.address;

  SpriteImage image;
  std::vector<ApPart> parts;
  for (const ApPart& part : frame.parts) {
    parts.push_back(part_as_drawn(part, showing));
    image.bounds = image.bounds.with(part_bounds(parts.back()));
  }
  std::ranges::stable_sort(parts, {}, &ApPart::priority);
  image.pixels.resize(static_cast<unsigned>(image.bounds.width * image.bounds.height));
  image.indices.resize(image.pixels.size());

  const Tiles tiles(memory, frame, showing);
  if (tiles.differ_from_vram()) image.source = TileSource::Sheet;
  const std::vector<std::uint32_t> palette = sprite_palette(memory);
  for (const ApPart& part : parts) {
    const Rect box = part_bounds(part);
    const Rect own{0, 0, part.width(), part.height()};
    const auto matrix = part.affine() ? matrix_of(memory, frame, showing, part) : Matrix();
    fill(image, box, palette, [&](int x, int y) -> std::optional<std::uint8_t> {
      if (!matrix) return std::nullopt;
      const auto [u, v] = texel_at(part, box, *matrix, x, y);
      if (!own.contains(u, v)) return 0;
      if (ap == nullptr || palette.empty()) return std::nullopt;
      return texel(tiles, part, static_cast<unsigned>(u), static_cast<unsigned>(v));
    });
  }
  return image;
}

std::optional<SpriteImage> draw_ap(const Memory& memory, const Ap& ap) {
  const auto frame = decode_ap_frame(memory, ap.frame_address());
  if (!frame) return std::nullopt;
  return draw_frame(memory, *frame, &ap);
}

std::optional<Rect> screen_bounds(const Memory& memory, const Ap& ap) {
  const auto image = ap.position ? draw_ap(memory, ap) : std::nullopt;
  if (!image || image->bounds.empty()) return std::nullopt;
  return bounds_on_screen(*image, *ap.position);
}

std::optional<std::uint32_t> ap_at(const Memory& memory, std::span<const Ap> aps, int x, int y) {
  // The lowest rank wins. A hit on a pixel comes before a hit on a bounding box. Next comes the
  // hardware priority for a pixel, or the area for a box, and then the engine's layer.
  std::optional<std::tuple<bool, int, std::uint16_t, std::uint32_t>> best;
  for (const Ap& ap : aps) {
    const auto frame = ap.position ? decode_ap_frame(memory, ap.frame_address()) : std::nullopt;
    if (!frame) continue;
    const int own_x = x - ap.position->screen_x();
    const int own_y = y - ap.position->screen_y();
    Rect reach;
    std::uint32_t priority = 3;
    for (const ApPart& part : frame->parts) {
      const ApPart drawn = part_as_drawn(part, ap);
      reach = reach.with(part_bounds(drawn));
      priority = std::min(priority, drawn.priority());
    }
    if (!reach.contains(own_x, own_y)) continue;

    const SpriteImage image = draw_frame(memory, *frame, &ap);
    const Rect bounds = bounds_on_screen(image, *ap.position);
    if (!bounds.contains(x, y)) continue;
    const bool missed = image.at(own_x, own_y) == 0;
    const int order = missed ? bounds.width * bounds.height : static_cast<int>(priority);
    const auto rank = std::make_tuple(missed, order, ap.layer, ap.slot);
    if (!best || rank < *best) best = rank;
  }
  if (!best) return std::nullopt;
  return std::get<3>(*best);
}

}  // namespace procscope
