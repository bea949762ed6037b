#include "overlay/panels/timeline/lanes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "guest/text.h"
#include "overlay/widgets/widgets.h"
#include "trace/timeline.h"

namespace procscope::ui {
namespace {

/// Neighbouring bars narrower than this, in pixels, are drawn as one bar.
constexpr float kGrain = 3;

/// A script keeps its colour from row to row and from run to run.
ImU32 colour_of(std::string_view label) {
  constexpr std::array<ImU32, 10> kColours = {
      IM_COL32(62, 114, 184, 255), IM_COL32(52, 136, 128, 255),  IM_COL32(84, 138, 76, 255),
      IM_COL32(150, 126, 54, 255), IM_COL32(170, 104, 62, 255),  IM_COL32(164, 82, 104, 255),
      IM_COL32(140, 88, 164, 255), IM_COL32(100, 100, 188, 255), IM_COL32(54, 128, 162, 255),
      IM_COL32(112, 120, 140, 255)};
  std::uint32_t hash = 2166136261U;
  for (const char c : label) hash = (hash ^ static_cast<std::uint8_t>(c)) * 16777619U;
  return kColours[(hash >> 8U) % kColours.size()];
}

bool mouse_in(ImVec2 near, ImVec2 far) {
  const ImVec2 mouse = ImGui::GetMousePos();
  return ImGui::IsItemHovered() && mouse.x >= near.x && mouse.x < far.x && mouse.y >= near.y &&
         mouse.y < far.y;
}

/// Before OpenGL 3.2, ImGui cannot draw a window of more than 65,535 vertices.
bool has_room_for_a_row(const ImDrawList& list) {
  return (ImGui::GetIO().BackendFlags & ImGuiBackendFlags_RendererHasVtxOffset) != 0 ||
         list.VtxBuffer.Size < 40'000;
}

/// Removes each track unless it, or one of its descendants, matches `filter`.
void keep_matching(std::vector<const Track*>& tracks, std::string_view filter) {
  const std::string pattern = fmt::format("*{}*", filter);
  std::vector<const Track*> kept;
  std::ranges::reverse(tracks);
  for (const Track* track : tracks) {
    if ((!kept.empty() && kept.back()->parent == track) ||
        matches_wildcard(pattern, track->label)) {
      kept.push_back(track);
    }
  }
  tracks.assign(kept.rbegin(), kept.rend());
}

struct Painter {
  const PanelContext& context;
  const Axis& axis;
  Moment last;
  float top, bottom;

  std::pair<ImVec2, ImVec2> box(const Track::Bar& bar) const {
    const float left = axis.x_of(bar.first->start);
    const float right = axis.x_of(std::min(bar.last->end, last));
    return {{left, top}, {std::max(right, left + kGrain - 1), bottom}};
  }

  void outline(const Track::Bar& bar, ImU32 ink) const {
    const auto [near, far] = box(bar);
    ImGui::GetWindowDrawList()->AddRect({near.x - 1, near.y - 1}, {far.x + 1, far.y + 1}, ink);
  }

  void paint(const Track::Bar& bar, std::string_view label) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto [near, far] = box(bar);
    const ImU32 ink = colour_of(label);
    const bool many = bar.count > 1;
    list.AddRectFilled(near, far, many ? colour::faded(ink, 0.4F) : ink);
    if (many) {
      list.AddRectFilled(near, {far.x, top + 2}, ink);
      list.AddRectFilled({near.x, bottom - 2}, far, ink);
    } else {
      list.AddRectFilled(near, {near.x + 1, bottom}, IM_COL32(255, 255, 255, 110));
    }
    const float x = std::max(near.x, axis.left()) + 4;
    const float room = std::min(far.x, axis.right()) - x - 2;
    if (room < em(2)) return;
    const LifetimeId id = bar.first->id;
    if (many) {
      const std::string count = fmt::format("×{}", bar.count);
      if (text_width(count) <= room) draw_text({x, top}, room, count);
      return;
    }
    const std::string whole = id != 0 ? fmt::format("{} #{}", label, id) : std::string(label);
    draw_text({x, top}, room, text_width(whole) <= room ? whole : label, IM_COL32_WHITE);
  }

  /// Returns the bar under the mouse.
  std::optional<Track::Bar> paint(const Track& track) const {
    std::optional<Track::Bar> hovered;
    for (const Track::Bar& bar :
         track.bars(axis.from(), axis.to(), kGrain * axis.frames_per_pixel())) {
      if (track.kind == Track::Kind::ApSlot) {
        paint(bar, printable(context.guest.symbols.describe(bar.first->script)));
      } else {
        paint(bar, track.label);
      }
      const auto [near, far] = box(bar);
      const float slack = hovered ? 0 : kGrain;
      if (mouse_in({std::max(near.x - slack, axis.left()), top}, {far.x + slack, bottom + 2})) {
        hovered = bar;
      }
    }
    if (hovered) outline(*hovered, colour::kText);
    const Span* selected = context.timeline.find(context.selection.id);
    if (selected != nullptr && selected->track == &track) {
      outline({selected, selected, 1}, colour::kCurrent);
    }
    return hovered;
  }
};

}  // namespace

float Lanes::row_pitch() { return std::floor(em() + 3); }

void Lanes::reveal(const Track& track) {
  for (const Track* above = track.parent; above != nullptr; above = above->parent) {
    if (above->kind != Track::Kind::Root) folded_.erase(above->serial);
  }
  to_reveal_ = track.serial;
}

std::vector<Lanes::Row> Lanes::rows_in_sight(const PanelContext& context, const Axis& axis,
                                             std::string_view filter) const {
  std::vector<const Track*> tracks = context.timeline.proc_tracks(axis.from(), axis.to());
  if (!filter.empty()) keep_matching(tracks, filter);
  std::vector<Row> rows;
  for (std::size_t i = 0; i < tracks.size();) {
    const Track* track = tracks[i++];
    rows.push_back({track, i < tracks.size() && tracks[i]->parent == track});
    if (!filter.empty() || !folded_.contains(track->serial)) continue;
    while (i < tracks.size() && tracks[i]->depth > track->depth) ++i;
  }

  const std::vector<const Track*> slots = context.timeline.ap_tracks(axis.from(), axis.to());
  if (slots.empty() || !filter.empty()) return rows;
  rows.push_back({nullptr, true});
  if (!folded_.contains(0)) {
    for (const Track* slot : slots) rows.push_back({slot, false});
  }
  return rows;
}

void Lanes::draw_name(const PanelContext& context, const Row& row, const Axis& axis, ImVec2 at) {
  const Track* track = row.track;
  const bool heading = track == nullptr || track->kind == Track::Kind::Tree;
  const Span* selected = context.timeline.find(context.selection.id);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 far{axis.right(), at.y + row_pitch()};
  if (heading) {
    list.AddRectFilled(at, far, IM_COL32(255, 255, 255, 9));
  } else if (selected != nullptr && selected->track == track) {
    list.AddRectFilled(at, far, colour::faded(colour::kSelection, 0.7F));
  }

  const std::uint64_t serial = row.serial();
  const std::uint32_t depth = heading ? 0 : std::max(track->depth, 1U);
  const float names = axis.left() - at.x;
  const float indent = std::min(static_cast<float>(depth) * names / 20, names / 2);
  const float x = std::floor(at.x + indent + em(0.8F));
  if (row.has_children) {
    draw_text({std::floor(at.x + indent), at.y + 1}, em(), folded_.contains(serial) ? "▸" : "▾",
              colour::kDim);
  }
  const std::string_view name = track != nullptr ? std::string_view(track->label) : "AP slots";
  const float room = axis.left() - x - 3;
  draw_text({x, at.y + 1}, room, name, heading ? colour::kDim : colour::kText);

  if (!mouse_in(at, {axis.left(), far.y})) return;
  if (text_width(name) > room) tooltip(name);
  if (row.has_children && was_clicked() && folded_.erase(serial) == 0) folded_.insert(serial);
}

void Lanes::settle_scroll(const std::vector<Row>& rows, float height) {
  const float pitch = row_pitch();
  const auto top_of = [&](std::uint64_t serial) -> std::optional<float> {
    const auto row = std::ranges::find(rows, serial, &Row::serial);
    if (row == rows.end()) return std::nullopt;
    return static_cast<float>(row - rows.begin()) * pitch;
  };
  // Rows are added and removed above the visible ones. Scroll so that the visible rows stay still.
  if (const auto y = top_of(first_row_.first); y && scroll_ > 0) scroll_ += *y - first_row_.second;
  if (const auto y = to_reveal_ != 0 ? top_of(std::exchange(to_reveal_, 0)) : std::nullopt) {
    if (*y < scroll_ || *y + pitch > scroll_ + height) scroll_ = *y - (height - pitch) / 2;
  }
  scroll_ = std::max(std::min(scroll_, static_cast<float>(rows.size()) * pitch - height), 0.0F);
  if (const auto first = static_cast<std::size_t>(scroll_ / pitch); first < rows.size()) {
    first_row_ = {rows[first].serial(), static_cast<float>(first) * pitch};
  }
}

std::optional<Track::Bar> Lanes::draw(const PanelContext& context, const Axis& axis,
                                      const Area& area, std::string_view filter) {
  const std::vector<Row> rows = rows_in_sight(context, axis, filter);
  const float pitch = row_pitch();
  const float height = area.bottom - area.top;
  const float whole = static_cast<float>(rows.size()) * pitch;
  settle_scroll(rows, height);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect({area.left, area.top}, {axis.right(), area.bottom}, true);
  if (rows.empty()) {
    draw_text(
        {axis.left() + em(), area.top + em()}, axis.right() - axis.left(),
        filter.empty() ? "No proc was alive in these frames." : "No name here fits the filter.",
        colour::kDim);
  }
  std::optional<Track::Bar> hovered;
  for (auto i = static_cast<std::size_t>(scroll_ / pitch); i < rows.size(); ++i) {
    const float y = std::floor(area.top + static_cast<float>(i) * pitch - scroll_);
    if (y >= area.bottom) break;
    draw_name(context, rows[i], axis, {area.left, y});
    if (rows[i].track == nullptr || !has_room_for_a_row(list)) continue;
    list.PushClipRect({axis.left(), area.top}, {axis.right(), area.bottom}, true);
    const Painter painter{context, axis, area.last, y + 1, y + pitch - 1};
    if (const auto bar = painter.paint(*rows[i].track)) hovered = bar;
    list.PopClipRect();
  }
  list.PopClipRect();
  overflow_ = {whole, height};
  return hovered;
}

void Lanes::draw_scrollbar(float left, float width, float top) {
  const auto [whole, height] = overflow_;
  if (whole <= height) return;
  const float thumb = std::min(std::max(height * height / whole, em()), height - 1);
  const float travel = (height - thumb) / (whole - height);
  ImGui::SetCursorScreenPos({left, top});
  ImGui::InvisibleButton("scrollbar", {width, height});
  const float y = top + scroll_ * travel;
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  ImGui::GetWindowDrawList()->AddRectFilled({left + 3, y}, {left + width, y + thumb},
                                            lit ? colour::kDim : colour::kLine, width);
  if (ImGui::IsItemActive()) scroll_ = (ImGui::GetMousePos().y - top - thumb / 2) / travel;
}

bool was_clicked() {
  return ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
         ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < em(0.3F) * em(0.3F);
}

}  // namespace procscope::ui
