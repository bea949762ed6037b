#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "guest/text.h"
#include "overlay/moves.h"
#include "overlay/panels/event/lane.h"
#include "overlay/panels/panels.h"
#include "overlay/panels/timeline/lanes.h"
#include "overlay/panels/timeline/ruler.h"
#include "overlay/widgets/lifetime_text.h"
#include "overlay/widgets/widgets.h"
#include "trace/timeline.h"

namespace procscope::ui {
namespace {

constexpr double kZoomStep = 1.35;

std::string name_of(const Timeline& timeline, LifetimeId id) {
  const Span* span = timeline.find(id);
  return fmt::format("{} #{}", span != nullptr ? span->track->label : "proc", id);
}

/// As in "Ended by Battle #3 from Battle_Stop+0x1C".
std::string describe_cause(const PanelContext& context, const Cause& cause, std::string_view verb) {
  std::string words(verb);
  if (cause.by != 0) words += " by " + name_of(context.timeline, cause.by);
  if (cause.place()) words += " from " + printable(context.guest.symbols.describe(cause.place()));
  return words;
}

std::string describe_end(const PanelContext& context, const Span& span) {
  switch (span.reason) {
    case EndReason::Script: return "Its script ended it";
    case EndReason::Parent: return "It ended with its parent";
    case EndReason::Reset: return "A reset ended it";
    case EndReason::Unknown: return "Why it ended is not known";
    case EndReason::Ended: break;
  }
  return describe_cause(context, end_of(context.timeline, span), "Ended");
}

std::string describe(const PanelContext& context, const Track::Bar& bar) {
  const Span& span = *bar.first;
  const SymbolTable& symbols = context.guest.symbols;
  const Cause start = start_of(context.timeline, span);
  if (bar.count > 1) {
    return fmt::format("{}: {}, from frame {} to {}\nA click zooms in.", span.track->label,
                       counted(bar.count, span.id != 0 ? "lifetime" : "AP"), start.frame,
                       context.timeline.game_frame(bar.last->end_frame()));
  }
  std::string words =
      span.id != 0
          ? name_of(context.timeline, span.id)
          : fmt::format("{} in AP {}", printable(symbols.describe(span.script)), span.track->label);
  if (span.alive()) {
    words += fmt::format("\nAlive since frame {}", start.frame);
  } else if (span.start_frame() == span.end_frame()) {
    words += fmt::format("\nWithin frame {}", start.frame);
  } else {
    words += fmt::format("\nFrom frame {} to {}: {}", start.frame,
                         context.timeline.game_frame(span.end_frame()),
                         counted(span.end_frame() - span.start_frame(), "frame"));
  }
  if (span.existing) words += "\nIt was alive already when watching began";
  if (span.id == 0) {
    return span.by != 0 ? words + "\nCreated by " + name_of(context.timeline, span.by) : words;
  }
  words += "\nScript " + printable(symbols.describe(span.script));
  if (span.parent != 0) words += "\nChild of " + name_of(context.timeline, span.parent);
  if (start.by != 0 || start.place()) words += '\n' + describe_cause(context, start, "Started");
  return span.alive() ? words : words + '\n' + describe_end(context, span);
}

void select(const PanelContext& context, const Span& span) {
  if (span.id != 0) {
    context.select_lifetime(span.id);
    return;
  }
  const Ap* ap = context.view.snapshot.ap_in_slot(span.track->key);
  if (ap != nullptr && ap->definition == span.script) {
    context.select_ap(ap->slot);
  } else {
    context.selection.definition = span.script;
    if (span.by != 0) context.select_lifetime(span.by);
  }
}

void draw_lifetime_buttons(const PanelContext& context) {
  const Span* span = context.timeline.find(context.selection.id);
  const auto reachable = [&](Frame frame) { return frame >= context.view.oldest_frame; };
  ImGui::SameLine();
  ImGui::BeginDisabled(span == nullptr || !reachable(span->start_frame()));
  if (ImGui::Button("⇤ Start") && span != nullptr) {
    context.send(request::go_to_lifetime(*span, false));
  }
  ImGui::EndDisabled();
  tooltip("Go to where the selected lifetime starts");
  ImGui::SameLine();
  ImGui::BeginDisabled(span == nullptr || span->alive() || !reachable(span->end_frame()));
  if (ImGui::Button("End ⇥") && span != nullptr) {
    context.send(request::go_to_lifetime(*span, true));
  }
  ImGui::EndDisabled();
  tooltip("Go to where the selected lifetime ends");
}

class TimelinePanel : public Panel {
 public:
  void draw(const PanelContext& context) override {
    const Timeline& timeline = context.timeline;
    if (timeline.empty()) {
      hint(context.view.capabilities.runs
               ? "Run the game, and each proc's life shows here as a bar."
               : "There are no lifetimes here: they come from a running game, or from its log.");
      return;
    }
    // A live game is still inside its last frame, so the range includes one more frame than for a
    // log.
    first_ = static_cast<Moment>(timeline.first_frame());
    last_ = static_cast<Moment>(timeline.last_frame()) + (context.view.frame ? 1 : 0);
    draw_toolbar(context);
    if (begin_child("canvas", {},
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse)) {
      draw_canvas(context);
    }
    ImGui::EndChild();
  }

 private:
  void draw_toolbar(const PanelContext& context) {
    const ImVec2 square{ImGui::GetFrameHeight(), 0};
    const Moment middle = (axis_.from() + axis_.to()) / 2;
    if (ImGui::Button("–", square)) zoom(context, kZoomStep * kZoomStep, middle);
    tooltip("Zoom out. The wheel zooms too; over the names, or with Shift, it scrolls.");
    ImGui::SameLine(0, 2);
    if (ImGui::Button("+", square)) zoom(context, 1 / kZoomStep / kZoomStep, middle);
    tooltip("Zoom in. A drag pans, and a double click zooms to a lifetime.");
    ImGui::SameLine(0, 2);
    if (ImGui::Button("All")) axis_.show(first_, last_);
    tooltip(fmt::format("Show all {}{}", counted(context.timeline.lifetime_count(), "lifetime"),
                        context.timeline.partial() ? " that are still kept" : ""));
    if (context.view.frame) {
      ImGui::SameLine();
      if (ImGui::Checkbox("Follow", &following_)) playhead_.reset();
      tooltip("Keep the playhead in sight");
    }
    if (can_move(context.view)) draw_lifetime_buttons(context);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(std::clamp(ImGui::GetContentRegionAvail().x, em(3), em(16)));
    ImGui::InputTextWithHint("##filter", "Filter", &filter_);
    if (context.timeline.partial())
      clipped_text(what_was_dropped(context.timeline), colour::kWarning);
  }

  void draw_canvas(const PanelContext& context) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float names = std::floor(std::clamp(room.x * 0.27F, em(6), em(15)));
    const float scrollbar = std::floor(em(0.65F));
    const float pool = std::floor(std::clamp(room.y * 0.1F, em(1.4F), em(4)));
    const Lanes::Area area{at.x, at.y + Ruler::height(),
                           at.y + room.y - pool - event_lane_height(context.view), last_};
    if (room.x < names + em(2) || area.bottom < area.top + em()) return;

    axis_.place(at.x + names, room.x - names - scrollbar, first_, last_);
    if (!placed_ && !context.view.frame) axis_.show(first_, last_);
    placed_ = true;
    follow(context);

    ImGui::SetCursorScreenPos({area.left, area.top});
    ImGui::InvisibleButton("lanes", {axis_.right() - area.left, area.bottom - area.top},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    steer(context);
    draw_grid(axis_, area.top, at.y + room.y);
    if (const auto bar = lanes_.draw(context, axis_, area, trim(filter_))) point_at(context, *bar);
    lanes_.draw_scrollbar(axis_.right(), scrollbar, area.top);
    draw_event_lane(context, axis_, last_, at.x, area.bottom);
    draw_pool_use(context, axis_, last_, at.x, at.y + room.y - pool, pool);
    draw_text(at, names, "frame", colour::kDim);
    ruler_.draw(context, axis_, at.y, at.y + room.y);
  }

  /// Scrolls to the playhead when it moves, and to a lifetime that another panel selects.
  void follow(const PanelContext& context) {
    const View& view = context.view;
    if (view.frame && view.frame != playhead_ && following_ && !ruler_.dragging()) {
      axis_.keep_in_sight(static_cast<Moment>(*view.frame) + 1);
      axis_.keep_in_sight(static_cast<Moment>(*view.frame));
    }
    playhead_ = view.frame;

    const Span* span = context.timeline.find(context.selection.id);
    if (span != nullptr && span->id != selected_) {
      if (!is_running(view) && (span->end < axis_.from() || span->start > axis_.to())) {
        axis_.keep_in_sight(span->start);
      }
      lanes_.reveal(*span->track);
    }
    selected_ = context.selection.id;
  }

  void zoom(const PanelContext& context, double factor, Moment anchor) {
    axis_.zoom(factor, following_ && is_running(context.view) ? last_ : anchor);
  }

  /// Stops following the playhead, or a running game would pull the axis back at once.
  void let_go(const PanelContext& context) {
    if (is_running(context.view)) following_ = false;
  }

  void steer(const PanelContext& context) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
      axis_.pan(io.MouseDelta.x);
      lanes_.scroll(io.MouseDelta.y);
      if (std::abs(io.MouseDelta.x) > std::abs(io.MouseDelta.y) + 1) let_go(context);
    }
    if (!ImGui::IsWindowHovered()) return;
    if (io.MouseWheelH != 0) {
      axis_.pan(io.MouseWheelH * em(3));
      let_go(context);
    }
    if (io.KeyShift || io.MousePos.x < axis_.left() || io.MousePos.x > axis_.right()) {
      lanes_.scroll(io.MouseWheel * 3 * Lanes::row_pitch());
    } else if (io.MouseWheel != 0) {
      zoom(context, std::pow(kZoomStep, -io.MouseWheel), axis_.moment_at(io.MousePos.x));
    }
  }

  void point_at(const PanelContext& context, const Track::Bar& bar) {
    if (!ImGui::IsItemActive()) tooltip(describe(context, bar));
    const bool clicked = was_clicked();
    if (clicked && bar.count == 1) {
      select(context, *bar.first);
      selected_ = context.selection.id;
    } else if (clicked) {
      axis_.zoom(0.2, axis_.moment_at(ImGui::GetMousePos().x));
      let_go(context);
    } else if (bar.count == 1 && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
      axis_.show(bar.first->start, std::min(bar.first->end, last_));
      let_go(context);
    }
  }

  Axis axis_;
  Ruler ruler_;
  Lanes lanes_;
  std::string filter_;
  Moment first_ = 0, last_ = 0;
  bool placed_ = false, following_ = true;
  /// The playhead and the selection as they were last drawn.
  std::optional<Frame> playhead_;
  LifetimeId selected_ = 0;
};

}  // namespace

std::unique_ptr<Panel> make_timeline_panel() { return std::make_unique<TimelinePanel>(); }

}  // namespace procscope::ui
