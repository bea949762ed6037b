#include "overlay/panels/timeline/ruler.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "decode/script.h"
#include "guest/text.h"
#include "overlay/moves.h"
#include "overlay/widgets/widgets.h"
#include "trace/timeline.h"

namespace procscope::ui {
namespace {

Frame frame_at(const Axis& axis, float x) {
  return static_cast<Frame>(std::max(axis.moment_at(x), 0.0));
}

template <typename Visit>
void for_each_tick(const Axis& axis, Visit visit) {
  const Frame step =
      axis.tick_step(text_width(std::to_string(frame_at(axis, axis.right()))) + em(2));
  for (Frame frame = frame_at(axis, axis.left()) / step * step;
       static_cast<Moment>(frame) <= axis.to(); frame += step) {
    visit(frame, axis.x_of(static_cast<Moment>(frame)));
  }
}

/// The left and right edges of a frame, which are at least a pixel apart.
std::pair<float, float> edges_of(const Axis& axis, Frame frame) {
  const float left = axis.x_of(static_cast<Moment>(frame));
  return {left, std::max(axis.x_of(static_cast<Moment>(frame) + 1), left + 1)};
}

bool in_sight(const Axis& axis, Frame frame) {
  const auto [left, right] = edges_of(axis, frame);
  return right >= axis.left() && left <= axis.right();
}

bool mouse_near(float left, float right) {
  const float x = ImGui::GetMousePos().x;
  return ImGui::IsItemHovered() && x >= left - em(0.3F) && x <= right + em(0.3F);
}

std::string describe_lag(const PanelContext& context, const LagFrame& lag) {
  std::string words = fmt::format("Frame {} lagged. Its slowest scripts:", lag.frame);
  const auto cycles = std::max<std::uint64_t>(context.view.costs.cycles_per_frame, 1);
  for (const LagFrame::Share& share : lag.scripts) {
    words += fmt::format("\n{}% of a frame: {}", share.own * 100 / cycles,
                         script_label(context.guest, share.script));
  }
  return words;
}

/// These three draw their marks, and put in `tip` the words for the one under the mouse.
void draw_lag_marks(const PanelContext& context, const Axis& axis, float rule, float bottom,
                    std::string& tip) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  float drawn_to = axis.left() - 1;
  const LagFrame* hovered = nullptr;
  for (const LagFrame& lag : context.view.costs.lag_frames) {
    const auto [left, right] = edges_of(axis, lag.frame);
    if (right <= drawn_to || left > axis.right()) continue;
    drawn_to = right;
    list.AddRectFilled({left, rule - em(0.3F)}, {std::max(right, left + 3), rule},
                       colour::kWarning);
    list.AddRectFilled({left, rule}, {right, bottom}, colour::faded(colour::kWarning, 0.16F));
    if (mouse_near(left, right)) hovered = &lag;
  }
  if (hovered != nullptr) tip = describe_lag(context, *hovered);
}

void draw_gaps(const PanelContext& context, const Axis& axis, float top, float bottom,
               std::string& tip) {
  for (const Timeline::Break& gap : context.timeline.gaps()) {
    const float x = axis.x_of(static_cast<Moment>(gap.frame));
    if (x < axis.left() || x > axis.right()) continue;
    ImGui::GetWindowDrawList()->AddRectFilled({x - 1, top}, {x + 1, bottom}, colour::kDim);
    if (!mouse_near(x, x)) continue;
    tip = fmt::format("Events were lost in frame {}: {}", context.timeline.game_frame(gap.frame),
                      gap.why);
  }
}

/// Returns the number of the finding under the mouse, or 0.
std::size_t draw_findings(const PanelContext& context, const Axis& axis, float rule, float bottom,
                          std::string& tip) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const std::vector<ExplainedFinding>& findings = context.view.findings;
  std::size_t hovered = 0;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const Finding& finding = findings[i];
    if (!finding.frame) continue;
    const float x = axis.x_of(static_cast<Moment>(*finding.frame) + 0.5) + 0.5F;
    const ImU32 ink = finding.severity == Severity::Error ? colour::kError : colour::kWarning;
    const float size = em(0.4F);
    list.AddQuadFilled({x, rule - 2 * size}, {x + size, rule - size}, {x, rule},
                       {x - size, rule - size}, ink);
    list.AddRectFilled({x - 0.5F, rule}, {x + 0.5F, bottom}, colour::faded(ink, 0.7F));
    if (!mouse_near(x, x)) continue;
    hovered = i + 1;
    tip = fmt::format("{} in frame {}\n{}{}", finding.kind, *finding.frame, finding.message,
                      can_move(context.view) ? "\nA click goes to just before it." : "");
  }
  return hovered;
}

/// The left and right edges of the playhead's number.
std::pair<float, float> handle_of(const Axis& axis, Frame frame) {
  const float width = text_width(std::to_string(frame)) + em(0.6F);
  const float x = axis.x_of(static_cast<Moment>(frame)) - width / 2;
  const float left = std::floor(std::max(std::min(x, axis.right() - width), axis.left()));
  return {left, left + width};
}

void draw_numbers(const Timeline& timeline, const Axis& axis, std::optional<Frame> playhead,
                  float top) {
  const auto handle =
      playhead && in_sight(axis, *playhead) ? handle_of(axis, *playhead) : std::pair(0.0F, 0.0F);
  for_each_tick(axis, [&](Frame frame, float x) {
    ImGui::GetWindowDrawList()->AddRectFilled({x, top + em(0.3F)}, {x + 1, top + Ruler::height()},
                                              colour::kLine);
    const std::string number = std::to_string(timeline.game_frame(frame));
    const float width = text_width(number) + em(0.6F);
    // A frame that began before the axis keeps its number, for as long as it has room.
    if (x < axis.left() && edges_of(axis, frame).second < axis.left() + width) return;
    x = std::max(x, axis.left());
    if (x + width > axis.right() || (x < handle.second && x + width > handle.first)) return;
    draw_text({std::floor(x + em(0.3F)), top}, width, number, colour::kDim);
  });
}

void draw_playhead(const View& view, const Axis& axis, Frame frame, float top, float bottom) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto [left, right] = edges_of(axis, frame);
  const float rule = top + Ruler::height();
  const ImU32 ink = view.past ? colour::kPast : colour::kCurrent;
  if (view.past) {
    list.AddRectFilled({right, rule}, {axis.right(), bottom}, colour::faded(colour::kPanel, 0.55F));
  }
  if (!in_sight(axis, frame)) return;
  list.AddRectFilled({left, rule}, {right, bottom}, colour::faded(ink, 0.14F));
  list.AddRectFilled({left, top}, {left + 1, bottom}, ink);

  const auto [from, to] = handle_of(axis, frame);
  list.AddRectFilled({from, top}, {to, top + em(1.05F)}, ink, em(0.2F));
  draw_text({std::floor(from + em(0.3F)), top}, to - from, std::to_string(frame),
            colour::kBackdrop);
}

}  // namespace

float Ruler::height() { return std::floor(em(1.5F)); }

void Ruler::draw(const PanelContext& context, const Axis& axis, float top, float bottom) {
  const View& view = context.view;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float rule = top + height();
  ImGui::SetCursorScreenPos({axis.left(), top});
  ImGui::InvisibleButton("ruler", {axis.right() - axis.left(), height()});

  list.PushClipRect({axis.left(), top}, {axis.right(), bottom}, true);
  list.AddRectFilled({axis.left(), top}, {axis.right(), rule},
                     colour::faded(colour::kRaised, 0.6F));
  const std::optional<Frame> playhead = dragged_to_ ? dragged_to_ : view.frame;
  draw_numbers(context.timeline, axis, playhead, top);
  std::string tip = can_move(view) ? "Click or drag to go to a frame" : "";
  draw_gaps(context, axis, top, bottom, tip);
  draw_lag_marks(context, axis, rule, bottom, tip);
  if (playhead) draw_playhead(view, axis, *playhead, top, bottom);
  const std::size_t finding = draw_findings(context, axis, rule, bottom, tip);
  list.PopClipRect();

  if (!tip.empty() && !ImGui::IsItemActive()) tooltip(tip);
  if (!can_move(view)) return;
  if (ImGui::IsItemActivated()) {
    pressed_finding_ = finding != 0;
    if (pressed_finding_) context.send(request::go_to_finding(finding));
  }
  if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) pressed_finding_ = false;
  if (!ImGui::IsItemActive() || pressed_finding_) {
    dragged_to_.reset();
    return;
  }
  const float x = std::clamp(ImGui::GetMousePos().x, axis.left(), axis.right());
  const Frame frame = std::min(std::max(frame_at(axis, x), view.oldest_frame), view.newest_frame);
  if (frame != dragged_to_) context.send(request::go_to_frame(frame));
  dragged_to_ = frame;
}

void draw_grid(const Axis& axis, float top, float bottom) {
  for_each_tick(axis, [&](Frame /*frame*/, float x) {
    if (x < axis.left()) return;
    ImGui::GetWindowDrawList()->AddRectFilled({x, top}, {x + 1, bottom},
                                              colour::faded(colour::kLine, 0.4F));
  });
}

void draw_pool_use(const PanelContext& context, const Axis& axis, Moment last, float left,
                   float top, float height) {
  const PoolUse& use = context.timeline.pool_use();
  const std::uint32_t slots = context.guest.profile.proc.slots;
  const std::uint32_t peak = use.peak(frame_at(axis, axis.left()), frame_at(axis, axis.right()));
  const auto full = static_cast<float>(std::bit_ceil(peak));
  const float bottom = top + height;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({left, top}, {axis.right(), top + 1}, colour::kLine);
  draw_text(
      {left, std::floor(top + (height - em()) / 2)}, axis.left() - left,
      slots != 0 ? fmt::format("pool peak {}/{}", peak, slots) : fmt::format("pool peak {}", peak),
      colour::kDim);

  // Neighbouring columns of one height are drawn as one.
  const auto first = static_cast<Moment>(context.timeline.first_frame());
  const int begin = static_cast<int>(std::max(axis.x_of(first), axis.left()));
  const int end = static_cast<int>(std::min(axis.x_of(last), axis.right()));
  const auto count_at = [&](float x) { return use.peak(frame_at(axis, x), frame_at(axis, x + 1)); };
  for (int x = begin; x < end;) {
    const auto start = static_cast<float>(x);
    const std::uint32_t count = count_at(start);
    while (++x < end && count_at(static_cast<float>(x)) == count) {
    }
    const auto stop = static_cast<float>(x);
    const float y = std::floor(bottom - (height - 3) * static_cast<float>(count) / full) - 1;
    const ImU32 ink = slots != 0 && count >= slots ? colour::kError : colour::kAccent;
    list.AddRectFilled({start, y}, {stop, bottom}, colour::faded(ink, 0.35F));
    list.AddRectFilled({start, y}, {stop, y + 1}, ink);
  }

  ImGui::SetCursorScreenPos({left, top});
  ImGui::InvisibleButton("pool", {axis.right() - left, height});
  if (!ImGui::IsItemHovered()) return;
  const float x = ImGui::GetMousePos().x;
  if (x < axis.left() || x >= static_cast<float>(end)) {
    tooltip("The most procs that were alive at once, in the frames that are in sight");
  } else {
    tooltip(fmt::format("Frame {}: up to {} alive", context.timeline.game_frame(frame_at(axis, x)),
                        counted(count_at(x), "proc")));
  }
}

}  // namespace procscope::ui
