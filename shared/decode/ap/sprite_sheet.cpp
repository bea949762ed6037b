#include "decode/sprite_sheet.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "guest/error.h"
#include "guest/format.h"

namespace procscope {
namespace {

constexpr std::uint64_t kPixelLimit = 1U << 24U;

/// The frame in each cell, row by row.
using Cells = std::vector<std::vector<std::size_t>>;

Cells cells_of(const ApDefinition& definition) {
  Cells rows(1);
  rows[0].resize(definition.frames.size());
  std::iota(rows[0].begin(), rows[0].end(), 0);
  for (const ApAnimation& animation : definition.animations) {
    auto& row = rows.emplace_back();
    for (const ApAnimation::Entry& entry : animation.entries) {
      if (entry.duration != 0) row.push_back(entry.frame);
    }
  }
  return rows;
}

void paste(SpriteImage& sheet, const SpriteImage& image, int x, int y) {
  for (int row = 0; row < image.bounds.height; ++row) {
    const int from = row * image.bounds.width;
    const int to = (y + row) * sheet.bounds.width + x;
    std::copy_n(image.pixels.begin() + from, image.bounds.width, sheet.pixels.begin() + to);
    std::copy_n(image.indices.begin() + from, image.bounds.width, sheet.indices.begin() + to);
  }
  sheet.source = std::max(sheet.source, image.source);
}

SpriteImage draw_cells(const Memory& memory, const ApDefinition& definition, const Ap* ap,
                       const Rect& cell, const Cells& rows) {
  std::size_t columns = 0;
  for (const auto& row : rows) columns = std::max(columns, row.size());

  SpriteImage sheet;
  sheet.bounds = {0, 0, cell.width * static_cast<int>(columns),
                  cell.height * static_cast<int>(rows.size())};
  const auto pixels = static_cast<std::uint64_t>(sheet.bounds.width) *
                      static_cast<std::uint64_t>(sheet.bounds.height);
  if (pixels == 0 || pixels > kPixelLimit) {
    throw Error(fmt::format("A sheet of {} would be {} by {} pixels. Is it an AP definition?",
                            definition.address, sheet.bounds.width, sheet.bounds.height));
  }
  sheet.pixels.resize(pixels);
  sheet.indices.resize(pixels);

  std::vector<SpriteImage> images;
  images.reserve(definition.frames.size());
  for (const auto& frame : definition.frames) {
    images.push_back(frame ? draw_frame(memory, *frame, ap) : SpriteImage());
  }
  int y = 0;
  for (const auto& row : rows) {
    int x = 0;
    for (const std::size_t frame : row) {
      if (frame < images.size()) {
        const SpriteImage& image = images[frame];
        paste(sheet, image, x + image.bounds.x - cell.x, y + image.bounds.y - cell.y);
      }
      x += cell.width;
    }
    y += cell.height;
  }
  return sheet;
}

/// The 16-colour palette that every part has, if there is one.
std::optional<std::uint32_t> shared_palette(const ApDefinition& definition, const Ap& ap) {
  std::set<std::uint32_t> palettes;
  for (const auto& frame : definition.frames) {
    if (!frame) continue;
    for (const ApPart& part : frame->parts) {
      const ApPart drawn = part_as_drawn(part, ap);
      if (part_bounds(drawn).empty()) continue;
      if (drawn.has_256_colours()) return std::nullopt;
      palettes.insert(drawn.palette());
    }
  }
  return palettes.size() == 1 ? std::optional(*palettes.begin()) : std::nullopt;
}

}  // namespace

Rect definition_bounds(const ApDefinition& definition, const Ap* ap) {
  Rect bounds;
  for (const auto& frame : definition.frames) {
    if (!frame) continue;
    for (const ApPart& part : frame->parts) {
      bounds = bounds.with(part_bounds(ap != nullptr ? part_as_drawn(part, *ap) : part));
    }
  }
  return bounds;
}

SpriteImage draw_sheet(const Memory& memory, const ApDefinition& definition, const Ap* ap) {
  return draw_cells(memory, definition, ap, definition_bounds(definition, ap),
                    cells_of(definition));
}

IndexedImage draw_indexed_frames(const Memory& memory, const ApDefinition& definition, Ap ap) {
  // Of the flags in a position, only this one says how the tiles are to be read.
  constexpr std::uint16_t k256Colours = 0x2000;
  if (ap.position) ap.position = {0, static_cast<std::uint16_t>(ap.position->y & k256Colours)};

  Rect cell = definition_bounds(definition, &ap);
  cell.width = (cell.width + 7) / 8 * 8;
  cell.height = (cell.height + 7) / 8 * 8;
  SpriteImage sheet = draw_cells(memory, definition, &ap, cell, {cells_of(definition).front()});
  IndexedImage image{static_cast<std::uint32_t>(sheet.bounds.width),
                     static_cast<std::uint32_t>(sheet.bounds.height), sprite_palette(memory),
                     std::move(sheet.indices)};
  if (sheet.source == TileSource::Unknown || image.palette.empty()) {
    throw Error(
        fmt::format("The tiles of {} cannot be read: its graphics sheet is outside the game's "
                    "memory, or this target does not show VRAM.",
                    definition.address));
  }
  if (const auto palette = shared_palette(definition, ap)) {
    const auto colours = std::span(image.palette).subspan(std::size_t{*palette} * 16, 16);
    image.palette = std::vector(colours.begin(), colours.end());
    for (std::uint8_t& index : image.indices) index %= 16;
  }
  return image;
}

}  // namespace procscope
