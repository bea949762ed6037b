#pragma once

// Names come from the guest or the user's files. These functions take them as plain text: never as
// a format string, and never as an ImGui id. Pass the result of printable() or of a `..._label()`
// function.

#include <algorithm>
#include <string_view>

#include "overlay/panel_context.h"
#include "overlay/widgets/theme.h"

namespace procscope::ui {

void text(std::string_view words, ImU32 colour = colour::kText);
void wrapped_text(std::string_view words, ImU32 colour = colour::kText);
/// It is shortened() if it does not fit the rest of the line or the table's cell, and then shows
/// the whole as a tooltip.
void clipped_text(std::string_view words, ImU32 colour = colour::kText);
/// Draws at a point of the screen, in at most `width`, with an ellipsis if needed. It adds no ImGui
/// item.
void draw_text(ImVec2 at, float width, std::string_view words, ImU32 colour = colour::kText);
float text_width(std::string_view words);

/// A bold title over a line.
void heading(std::string_view words);
/// What an empty panel says: centred in the space that is left.
void hint(std::string_view words);
/// Shown while the mouse is over the last item.
void tooltip(std::string_view words);
/// A bar that is `share` full, from 0 to 1, as high as a line of text, with `label` over it.
void gauge(float share, float width, std::string_view label, ImU32 colour = colour::kAccent);

/// Returns whether it was clicked. It is clipped as clipped_text() is, and works over a row().
bool link(std::string_view words, ImU32 colour = colour::kLink);
/// A proc by its label and id; a click selects it. Just the address if that slot is free.
void proc_link(const PanelContext& context, Address proc);
/// Shows what an address points at: a proc, an AP or a script, which a click goes to, or else a
/// symbol. The right-click menu can copy the address.
void address_link(const PanelContext& context, Address address);

/// One of a line of buttons that choose what a panel shows. It leaves the cursor on that line.
bool page_button(const char* label, bool current);

/// Makes a table's whole row selectable; call it in the first cell, and then fill the cells.
/// Returns whether it was clicked. `id` is unique in the table, and `height` 0 is one line.
bool row(int id, bool selected, float height = 0);

/// The row that the keys move to from `current`, if the panel being drawn was the last one clicked.
std::optional<std::size_t> row_by_key(const PanelContext& context,
                                      std::optional<std::size_t> current, std::size_t count);

/// Sorts `rows` as the current table's headers say. `key` gives a row's value in a column.
template <typename Row, typename Key>
void sort_rows(std::vector<Row>& rows, Key key) {
  const ImGuiTableSortSpecs* specs = ImGui::TableGetSortSpecs();
  if (specs == nullptr || specs->SpecsCount == 0) return;
  const int column = specs->Specs[0].ColumnIndex;
  const bool descending = specs->Specs[0].SortDirection == ImGuiSortDirection_Descending;
  std::stable_sort(rows.begin(), rows.end(), [&](const Row& one, const Row& other) {
    return descending ? key(other, column) < key(one, column)
                      : key(one, column) < key(other, column);
  });
}

/// The height of a table's row of one line.
float row_height();
/// Scrolls a one-line row into view, if it is not visible. `headers` is the number of fixed header
/// rows.
void scroll_to_row(std::size_t index, int headers = 0);

/// Calls `draw` with the index of each visible row, out of `count` rows of equal height.
template <typename Draw>
void for_each_in_sight(std::size_t count, Draw draw) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i)
      draw(static_cast<std::size_t>(i));
  }
}

}  // namespace procscope::ui
