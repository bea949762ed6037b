#pragma once

#include <span>
#include <string>
#include <vector>

#include "overlay/desktop/imgui_compat.h"
#include "overlay/panel_context.h"

namespace procscope::ui {

/// Shows the fields of one guest structure, marks those that have just changed, and lets the user
/// watch them.
class FieldTable {
 public:
  /// Call it each frame before drawing. Changes are marked only while `range` and its `owner`
  /// stay the same.
  /// `leftovers` is what `range` held before its owner had it, if that is known.
  void follow(const View& view, AddressRange range, LifetimeId owner = 0,
              std::span<const std::uint8_t> leftovers = {});

  void draw_fields(const PanelContext& context, std::span<const Field> fields) const;
  /// The words from `offset` to the end, as bytes and as what they point at.
  void draw_words(const PanelContext& context, std::uint32_t offset) const;

 private:
  ImU32 ink(std::uint32_t offset, std::uint32_t size) const;
  /// Whether these bytes are unchanged since their owner got the slot.
  bool is_leftover(std::uint32_t offset, std::uint32_t size) const;
  void draw_name(const PanelContext& context, const Field& field) const;

  AddressRange range_;
  LifetimeId owner_ = 0;
  Position moment_;
  Bytes bytes_, leftovers_;
  /// For each byte, for how many more views it is highlighted as changed.
  std::vector<std::uint8_t> heat_;
};

}  // namespace procscope::ui
