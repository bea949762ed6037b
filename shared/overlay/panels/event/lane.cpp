#include "overlay/panels/event/lane.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "guest/text.h"
#include "overlay/moves.h"
#include "overlay/requests.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {

float event_lane_height(const View& view) {
  return view.whole_event_trail.stays().empty() ? 0 : std::floor(em(1.4F));
}

void draw_event_lane(const PanelContext& context, const Axis& axis, Moment last, float left,
                     float top) {
  const EventTrail& trail = context.view.whole_event_trail;
  const float height = event_lane_height(context.view);
  if (height == 0) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float text_top = std::floor(top + (height - em()) / 2);
  list.AddRectFilled({left, top}, {axis.right(), top + 1}, colour::kLine);
  draw_text({left, text_top}, axis.left() - left, "event script", colour::kDim);
  ImGui::SetCursorScreenPos({axis.left(), top});
  const bool clicked = ImGui::InvisibleButton("event lane", {axis.right() - axis.left(), height});

  const EventTrail::Stay* pointed = nullptr;
  for (const EventTrail::Stay& stay : trail.stays()) {
    const auto first = static_cast<Moment>(stay.first);
    const Moment end = stay.end ? static_cast<Moment>(*stay.end) : last;
    if (end < axis.from() || first > axis.to()) continue;
    const float from = std::max(axis.x_of(first), axis.left());
    const float to = std::clamp(axis.x_of(end) - 1, from + 1, std::max(axis.right(), from + 1));
    list.AddRectFilled({from, top + 2}, {to, top + height - 1},
                       colour::faded(stay.failed ? colour::kError : colour::kGood, 0.45F));
    if (to - from > em(2.5F)) {
      draw_text({from + 2, text_top}, to - from - 4, trail.describe(context.guest, stay.at));
    }
    const float mouse = ImGui::GetMousePos().x;
    if (ImGui::IsItemHovered() && mouse >= from && mouse <= to + 1) pointed = &stay;
  }
  if (pointed == nullptr) return;
  tooltip(
      fmt::format("{}\nAt {}, from frame {}{}", trail.describe(context.guest, pointed->at),
                  event_place(context.guest, pointed->script, pointed->at), pointed->first,
                  pointed->end ? " for " + counted(*pointed->end - pointed->first, "frame") : ""));
  if (clicked && can_move(context.view)) context.send(request::go_to_frame(pointed->first));
}

}  // namespace procscope::ui
