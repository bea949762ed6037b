#pragma once

#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "overlay/desktop/imgui_compat.h"
#include "overlay/panel_context.h"
#include "overlay/panels/timeline/axis.h"

namespace procscope::ui {

/// The timeline's rows: each track's name, and its bars.
class Lanes {
 public:
  /// The part of the screen that the rows fill. Names go between `left` and the axis. Bars that
  /// have not ended extend to `last`.
  struct Area {
    float left = 0, top = 0, bottom = 0;
    Moment last = 0;
  };

  /// Shows the tracks whose names contain `filter`, with their ancestors. Returns the bar under the
  /// mouse, if the mouse is over ImGui's last item.
  std::optional<Track::Bar> draw(const PanelContext& context, const Axis& axis, const Area& area,
                                 std::string_view filter);
  /// For the rows that were last drawn.
  void draw_scrollbar(float left, float width, float top);
  void scroll(float pixels) { scroll_ -= pixels; }
  /// Unfolds and scrolls to a track at the next draw().
  void reveal(const Track& track);

  static float row_pitch();

 private:
  struct Row {
    /// Null for the heading of the AP slots.
    const Track* track = nullptr;
    bool has_children = false;

    std::uint64_t serial() const { return track != nullptr ? track->serial : 0; }
  };

  std::vector<Row> rows_in_sight(const PanelContext& context, const Axis& axis,
                                 std::string_view filter) const;
  void settle_scroll(const std::vector<Row>& rows, float height);
  void draw_name(const PanelContext& context, const Row& row, const Axis& axis, ImVec2 at);

  float scroll_ = 0;
  /// The height of all rows, and of the room for them.
  std::pair<float, float> overflow_;
  /// The serial of the first visible row, and its distance from the top of all rows.
  std::pair<std::uint64_t, float> first_row_;
  /// The serials of the folded tracks. 0 is the heading of the AP slots.
  std::set<std::uint64_t> folded_;
  std::uint64_t to_reveal_ = 0;
};

/// Whether the last item was pressed and let go without a drag.
bool was_clicked();

}  // namespace procscope::ui
