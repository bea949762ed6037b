#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "overlay/desktop/imgui_compat.h"
#include "overlay/panel_context.h"

namespace procscope::ui {

/// Lets the user copy any row or value. The text widgets tell the Copier the full text of what they
/// draw. In the frame of a right click, it keeps what is under the mouse. An ImGui context has at
/// most one Copier.
class Copier {
 public:
  Copier() = default;
  Copier(const Copier&) = delete;
  Copier& operator=(const Copier&) = delete;

  /// Call begin_frame() and end_frame() around all that can be copied. If a right click opened no
  /// other menu, end_frame() opens the copy menu.
  void begin_frame();
  /// With the `context` of a game, that menu can also name an address.
  void end_frame(const PanelContext* context);

  // These do nothing in a context with no Copier.

  static void note_text(std::string_view words, ImVec2 first, ImVec2 last);
  /// These three describe the last item. note_row(): it is a row of several lines. note_address():
  /// it stands for an address. note_paragraph(): it is one line of `paragraph`, which is copied as
  /// the row.
  static void note_row();
  static void note_address(std::string address);
  static void note_paragraph(std::string_view paragraph);
  /// The menu's items, for a panel that has a menu of its own.
  static void draw_items();
  /// Call this if a panel has used this frame's right click, so that no menu opens.
  static void cancel();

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
