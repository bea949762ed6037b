#include "decode/sprite_sheet.h"

#include <algorithm>
#include <numeric>

#include "guest/error.h"
#include "guest/format.h"

namespace procscope {
namespace {

constexpr std::uint64_t kPixelLimit = 1U << 24U;

/// The frame in each cell, row by row.
std::vector<std::vector<std::size_t>> cells_of(const ApDefinition& definition) {
  std::vector<std::vector<std::size_t>> rows(1);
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
    std::copy_n(image.pixels.begin() + row * image.bounds.width, image.bounds.width,
                sheet.pixels.begin() + (y + row) * sheet.bounds.width + x);
  }
  sheet.source = std::max(sheet.source, image.source);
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
  const Rect cell = definition_bounds(definition, ap);
  const auto rows = cells_of(definition);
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

}  // namespace procscope
