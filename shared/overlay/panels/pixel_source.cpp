#include "overlay/panels/pixel_source.h"

#include <fmt/core.h>

#include "guest/format.h"

namespace procscope::ui {
namespace {

constexpr Address kDisplayControl{0x04000000}, kBackgroundControl{0x04000008}, kScroll{0x04000010},
    kAffine{0x04000020}, kVram{0x06000000}, kObjectTiles{0x06010000}, kObjects{0x07000000};

std::uint32_t half(const Memory& memory, Address address) {
  return memory.u16(address).value_or(0);
}

int signed_half(const Memory& memory, Address address) {
  return static_cast<std::int16_t>(half(memory, address));
}

bool tile_has_pixel(const Memory& memory, Address tile, std::uint32_t bits, std::uint32_t x,
                    std::uint32_t y) {
  const std::uint32_t byte = memory.u8(tile + (y % 8 * 8 + x % 8) * bits / 8).value_or(0);
  return (bits == 8 ? byte : byte >> (x % 2 * 4) & 0xFU) != 0;
}

std::optional<PixelSource> object_at(const Memory& memory, std::uint32_t index,
                                     std::uint32_t priority, int x, int y) {
  const Address entry = kObjects + index * 8;
  ApPart object;
  for (std::uint32_t i = 0; i < 3; ++i)
    object.attributes[i] = memory.u16(entry + 2 * i).value_or(0);
  Rect box = part_bounds(object);
  // The hardware's y has 8 bits, and the screen has 160 lines.
  if (box.y + box.height <= 0) box.y += 256;
  const bool is_window = (object.attributes[0] >> 10U & 3U) == 2;
  if (object.priority() != priority || is_window || !box.contains(x, y)) return std::nullopt;

  int u = object.flipped_x() ? box.x + box.width - 1 - x : x - box.x;
  int v = object.flipped_y() ? box.y + box.height - 1 - y : y - box.y;
  if (object.affine()) {
    const auto matrix = [&](std::uint32_t i) {
      return signed_half(memory, kObjects + object.matrix() * 32 + i * 8 + 6);
    };
    const int dx = u - box.width / 2;
    const int dy = v - box.height / 2;
    u = ((matrix(0) * dx + matrix(1) * dy) >> 8) + object.width() / 2;
    v = ((matrix(2) * dx + matrix(3) * dy) >> 8) + object.height() / 2;
    if (!Rect{0, 0, object.width(), object.height()}.contains(u, v)) return std::nullopt;
  }
  const std::uint32_t bits = object.has_256_colours() ? 8 : 4;
  const bool linear = (half(memory, kDisplayControl) & 0x40U) != 0;
  const std::uint32_t stride =
      linear ? static_cast<std::uint32_t>(object.width()) / 8 * bits / 4 : 32;
  const auto column = static_cast<std::uint32_t>(u);
  const auto line = static_cast<std::uint32_t>(v);
  const std::uint32_t tile = (object.tile() + line / 8 * stride + column / 8 * bits / 4) % 1024;
  if (!tile_has_pixel(memory, kObjectTiles + tile * 32, bits, column, line)) return std::nullopt;
  return PixelSource{fmt::format("OAM {} at {}: {}×{}, tile 0x{:X}, palette {}", index, entry,
                                 object.width(), object.height(), object.tile(), object.palette()),
                     box};
}

Address tiles_of(std::uint32_t control) { return kVram + (control >> 2U & 3U) * 0x4000; }
Address map_of(std::uint32_t control) { return kVram + (control >> 8U & 0x1FU) * 0x800; }

std::optional<PixelSource> text_layer_at(const Memory& memory, std::uint32_t layer,
                                         std::uint32_t control, int x, int y) {
  const std::uint32_t width = (control & 0x4000U) != 0 ? 512 : 256;
  const std::uint32_t height = (control & 0x8000U) != 0 ? 512 : 256;
  const std::uint32_t u =
      (static_cast<std::uint32_t>(x) + half(memory, kScroll + layer * 4)) % width;
  const std::uint32_t v =
      (static_cast<std::uint32_t>(y) + half(memory, kScroll + layer * 4 + 2)) % height;
  const std::uint32_t block = u / 256 + v / 256 * (width / 256);
  const Address place = map_of(control) + block * 0x800 + (v % 256 / 8 * 32 + u % 256 / 8) * 2;
  const std::uint32_t entry = half(memory, place);
  const std::uint32_t bits = (control & 0x80U) != 0 ? 8 : 4;
  if (!tile_has_pixel(memory, tiles_of(control) + (entry & 0x3FFU) * bits * 8, bits,
                      (entry & 0x400U) != 0 ? ~u : u, (entry & 0x800U) != 0 ? ~v : v)) {
    return std::nullopt;
  }
  return PixelSource{fmt::format("BG{}, map entry at {}: tile 0x{:X}, palette {}", layer, place,
                                 entry & 0x3FFU, entry >> 12U)};
}

std::optional<PixelSource> affine_layer_at(const Memory& memory, std::uint32_t layer,
                                           std::uint32_t control, int x, int y) {
  const Address settings = kAffine + (layer - 2) * 16;
  const int side = 128 << (control >> 14U);
  const auto along = [&](std::uint32_t axis) {
    // The origin is a signed number of 28 bits.
    const int origin =
        static_cast<std::int32_t>(memory.u32(settings + 8 + axis * 4).value_or(0) << 4U) >> 4;
    const int at = (origin + signed_half(memory, settings + axis * 4) * x +
                    signed_half(memory, settings + axis * 4 + 2) * y) >>
                   8;
    return static_cast<std::uint32_t>((control & 0x2000U) != 0 ? at & (side - 1) : at);
  };
  const std::uint32_t u = along(0);
  const std::uint32_t v = along(1);
  const auto size = static_cast<std::uint32_t>(side);
  if (u >= size || v >= size) return std::nullopt;
  const Address place = map_of(control) + v / 8 * (size / 8) + u / 8;
  const std::uint32_t tile = memory.u8(place).value_or(0);
  if (!tile_has_pixel(memory, tiles_of(control) + tile * 64, 8, u, v)) return std::nullopt;
  return PixelSource{fmt::format("BG{}, map entry at {}: tile 0x{:X}", layer, place, tile)};
}

std::optional<PixelSource> layer_at(const Memory& memory, std::uint32_t layer,
                                    std::uint32_t priority, int x, int y) {
  const std::uint32_t display = half(memory, kDisplayControl);
  const std::uint32_t mode = display & 7U;
  const std::uint32_t control = half(memory, kBackgroundControl + layer * 2);
  if ((display >> (8 + layer) & 1U) == 0 || (control & 3U) != priority) return std::nullopt;
  if (mode == 0 || (mode == 1 && layer < 2)) return text_layer_at(memory, layer, control, x, y);
  if (mode > 2 && layer == 2) return PixelSource{"BG2, a bitmap"};
  const bool affine = layer == 2 || (mode == 2 && layer == 3);
  return affine ? affine_layer_at(memory, layer, control, x, y) : std::nullopt;
}

}  // namespace

PixelSource pixel_source(const Memory& memory, int x, int y) {
  const bool objects = (half(memory, kDisplayControl) & 0x1000U) != 0;
  for (std::uint32_t priority = 0; priority < 4; ++priority) {
    for (std::uint32_t index = 0; objects && index < 128; ++index) {
      if (auto found = object_at(memory, index, priority, x, y)) return *std::move(found);
    }
    for (std::uint32_t layer = 0; layer < 4; ++layer) {
      if (auto found = layer_at(memory, layer, priority, x, y)) return *std::move(found);
    }
  }
  return {"The backdrop: colour 0 of the background palette"};
}

}  // namespace procscope::ui
