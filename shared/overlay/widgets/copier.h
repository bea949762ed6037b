#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "overlay/desktop/imgui_compat.h"
#include "overlay/panel_context.h"

namespace procscope::ui {

/// Lets any row or value be copied. The text widgets tell it what they draw, in full, and in the
/// frame of a right click it keeps what is under the mouse. An ImGui context has at most one.
class Copier {
 public:
  Copier() = default;
  Copier(const Copier&) = delete;
  Copier& operator=(const Copier&) = delete;

  /// Call these around all that can be copied. A right click that opened no menu gets this one's.
  void begin_frame();
  /// With the `context` of a game, that menu can also name an address.
  void end_frame(const PanelContext* context);

  // These do nothing in a context with no Copier.

  static void note_text(std::string_view words, ImVec2 first, ImVec2 last);
  /// These three are about the last item: it is a row of several lines; it stands for an address;
  /// it is a line of `paragraph`, which is the row to copy.
  static void note_row();
  static void note_address(std::string address);
  static void note_paragraph(std::string_view paragraph);
  /// The menu's items, for a panel that has a menu of its own.
  static void draw_items();

 private:
  struct Found {
    std::string value, address, row, paragraph;
    /// The top and the bottom of the row under the mouse.
    std::optional<ImVec2> band;
    /// Where the last text of the row ended.
    float end_x = 0;
  };

  /// Null unless this is the frame of a right click in the current window.
  static Found* gathering();

  bool clicked_ = false;
  Found found_;
};

}  // namespace procscope::ui
