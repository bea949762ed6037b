#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "commands/commands.h"
#include "debug/carry_over.h"
#include "debug/debugger.h"
#include "guest/text.h"
#include "overlay/moves.h"
#include "overlay/settings/shortcuts.h"
#include "overlay/shell/bars.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

constexpr std::string_view kPause = "❚❚ Pause";

struct Button {
  std::string label;
  /// Shown after the label, where there is room.
  std::string_view key;
  ImU32 ink = colour::kText;
  /// So that a button whose label changes does not move the others.
  std::string_view widest_label;

  float width() const {
    return std::max(text_width(label), text_width(widest_label)) +
           (key.empty() ? 0 : em(0.4F) + text_width(key)) + 2 * ImGui::GetStyle().FramePadding.x;
  }
};

bool draw_button(std::string_view id, const Button& button, std::string_view help) {
  ImGui::PushID(id.data(), id.data() + id.size());
  const bool clicked = ImGui::Button("", {button.width(), 0});
  ImGui::PopID();
  tooltip(help);
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const float y = ImGui::GetItemRectMin().y + padding.y;
  draw_text({ImGui::GetItemRectMin().x + padding.x, y}, button.width(), button.label,
            ImGui::GetColorU32(button.ink));
  draw_text({ImGui::GetItemRectMax().x - padding.x - text_width(button.key), y}, button.width(),
            button.key, ImGui::GetColorU32(colour::kDim));
  ImGui::SameLine(0, em(0.27F));
  return clicked;
}

Button button_for(const MoveButton& move, const PanelContext& context, bool with_key) {
  Button button{std::string(move.label), with_key ? shortcut(&context.view, move.key) : ""};
  if (is_run_or_pause(move)) {
    button.label = can_pause(context) ? std::string(kPause) : "▶ " + button.label;
    button.ink = can_pause(context) ? colour::kCurrent : colour::kGood;
    button.widest_label = kPause;
  }
  return button;
}

void draw_moves(const PanelContext& context, float room) {
  float wanted = 0;
  for (const MoveButton& move : move_buttons())
    wanted += button_for(move, context, true).width() + em(0.27F);
  for (const MoveButton& move : move_buttons()) {
    const std::string help = fmt::format("{}  ({})", move.help, shortcut(&context.view, move.key));
    if (draw_button(move.label, button_for(move, context, wanted < room), help)) {
      context.send(move.request(context));
    }
  }
}

/// A slider over the frames that the game can go back to, set to the frame that is shown.
void draw_history(const PanelContext& context, float width) {
  const View& view = context.view;
  const Button present{"Present", "", view.past ? colour::kPast : colour::kText};
  width -= present.width() + em(0.6F);
  if (width < em(4)) return;

  // Not whole numbers, or ImGui would widen the handle to one frame's share of the bar.
  const auto oldest = static_cast<double>(view.oldest_frame);
  const auto newest = static_cast<double>(view.newest_frame);
  auto frame = static_cast<double>(view.frame.value_or(0));
  ImGui::SetNextItemWidth(width);
  ImGui::PushStyleColor(ImGuiCol_SliderGrab, view.past ? colour::kPast : colour::kAccent);
  ImGui::PushStyleColor(ImGuiCol_Text, colour::kDim);
  if (ImGui::SliderScalar("##history", ImGuiDataType_Double, &frame, &oldest, &newest,
                          view.past ? "" : "drag to go back", ImGuiSliderFlags_NoInput) &&
      std::cmp_not_equal(std::llround(frame), view.frame.value_or(0))) {
    context.send(request::go_to_frame(static_cast<Frame>(std::llround(frame))));
  }
  ImGui::PopStyleColor(2);
  tooltip(fmt::format("History: frames {} to {}", view.oldest_frame, view.newest_frame));
  ImGui::SameLine(0, em(0.27F));
  ImGui::BeginDisabled(!view.past);
  if (draw_button("present", present, "Return to the newest stop")) {
    context.send(request::call("goto present", &Debugger::go_to_present));
  }
  ImGui::EndDisabled();
}

void draw_replay_buttons(App& app) {
  if (draw_button("replay", {"Replay", shortcut(app.view(), "Shift+F4")},
                  "Play your input again on the new build, up to this frame")) {
    app.send(typed("rebuild frame"));
  }
  if (!app.view()->breakpoints.empty() &&
      draw_button("replay-break", {"Replay to a breakpoint"},
                  "The same, but stop at the first breakpoint")) {
    app.send(typed("rebuild"));
  }
}

}  // namespace

void draw_toolbar(App& app) {
  const PanelContext context = app.context();
  const bool logging = !context.view.outputs.log.empty();
  const Button log{logging ? "■ Stop log" : "● Log…", "", logging ? colour::kError : colour::kText,
                   "■ Stop log"};
  const Button help{"Help", shortcut(&context.view, "F2")};
  const float gap = em(0.8F);
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - log.width() -
                      help.width() - em(0.27F);

  ImGui::BeginDisabled(!can_move(context.view));
  draw_moves(context, right - em(is_narrow() ? 0 : 14));
  if (is_narrow()) {
    ImGui::NewLine();
  } else {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + gap);
  }
  draw_history(context, right - gap - ImGui::GetCursorPosX());
  ImGui::SetCursorPosX(std::max(right, ImGui::GetCursorPosX()));
  if (draw_button("log", log, "Write every proc's start and end to a file  (Ctrl+L)")) {
    toggle_log(app);
  }
  ImGui::EndDisabled();
  if (draw_button("help", help, "The keys, and what to try first")) app.dialog = Dialog::Help;
  ImGui::NewLine();
}

void draw_banner(App& app) {
  App::Document& document = *app.document();
  const Opener& opener = app.opener();
  if (!opener.target().empty()) {
    ImGui::AlignTextToFramePadding();
    clipped_text(document.connection->view().closed
                     ? "The game is gone; waiting to attach again. " + printable(opener.obstacle())
                     : fmt::format("Opening {}… {}", printable(opener.target()),
                                   printable(opener.obstacle())),
                 colour::kWarning);
  } else if (document.old_run) {
    const Frame frame = document.connection->searching().value_or(0);
    const Frame frames = std::max<Frame>(document.old_run->frame, 1);
    if (draw_button("stop", {"Stop"}, "Stop the replay where it is")) app.send(request::pause());
    ImGui::AlignTextToFramePadding();
    gauge(static_cast<float>(frame) / static_cast<float>(frames), ImGui::GetContentRegionAvail().x,
          fmt::format("Replaying on the new build: frame {} of {}", frame, frames));
  } else if (const auto& path = document.rebuild.rebuilt()) {
    ImGui::AlignTextToFramePadding();
    text(printable(path->filename().string()) + " has been rebuilt.", colour::kCurrent);
    ImGui::SameLine();
    if (can_replay(app)) draw_replay_buttons(app);
    if (draw_button("reload", {"Reload", shortcut(app.view(), "F4")},
                    "Restart the game, with its symbols and breakpoints")) {
      reload(app);
    }
    if (draw_button("ignore", {"Not now"}, "Go on with the old one")) document.rebuild.dismiss();
    ImGui::NewLine();
  } else if (!document.parting.empty()) {
    if (draw_button("seen", {"OK"}, "Hide this line")) document.parting.clear();
    ImGui::AlignTextToFramePadding();
    clipped_text(document.parting, colour::kCurrent);
  }
}

}  // namespace procscope::ui
