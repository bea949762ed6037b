#include <fmt/core.h>

#include <algorithm>

#include "commands/breaks.h"
#include "guest/text.h"
#include "overlay/moves.h"
#include "overlay/panels/panels.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

struct Trigger {
  Breakpoint::Kind kind;
  const char* label;
  const char* hint;
};
constexpr Trigger kTriggers[] = {
    {Breakpoint::Kind::Start, "Proc starts", "name, symbol or *"},
    {Breakpoint::Kind::End, "Proc ends", "name, symbol or *"},
    {Breakpoint::Kind::Exec, "Instruction", "Script or Script+0x10"},
    {Breakpoint::Kind::Ap, "AP", "definition or *"},
    {Breakpoint::Kind::EventScript, "Event script", "Script+0x10 or REMU"},
    {Breakpoint::Kind::Finding, "Finding", "kind; empty for any"},
};

void draw_breakpoint(const PanelContext& context, const Breakpoint& breakpoint) {
  const bool hit = context.view.stop && context.view.stop->breakpoint == breakpoint.number;
  const ImU32 ink = !breakpoint.enabled ? colour::kDim : hit ? colour::kCurrent : colour::kText;
  ImGui::TableNextColumn();
  text(std::to_string(breakpoint.number), hit ? ink : colour::kDim);
  ImGui::TableNextColumn();
  text(to_string(breakpoint.kind), ink);
  ImGui::TableNextColumn();
  std::string what = breakpoint.what.empty() ? "any" : printable(breakpoint.what);
  if (breakpoint.ended) what = "ended: " + what;
  if (breakpoint.kind == Breakpoint::Kind::Exec && breakpoint.range.start) {
    if (link(what)) context.show_script(place_of(context.guest, breakpoint.range.start));
  } else if (is_doubtful(context.view, breakpoint)) {
    clipped_text(what, ink);
    wrapped_text("⚠ No symbol or live proc has that name yet.", colour::kWarning);
  } else {
    clipped_text(what, ink);
  }
  ImGui::TableNextColumn();
  clipped_text(breakpoint.after != 0
                   ? fmt::format("{}, after {}", breakpoint.hits, breakpoint.after)
                   : std::to_string(breakpoint.hits),
               ink);
  ImGui::TableNextColumn();
  if (link(breakpoint.enabled ? "disable" : "enable",
           breakpoint.enabled ? colour::kDim : colour::kLink)) {
    context.send(request::enable_breakpoint(breakpoint, !breakpoint.enabled));
  }
  ImGui::SameLine();
  if (link("delete", colour::kDim)) context.send(request::remove_breakpoint(breakpoint));
}

class BreakpointsPanel : public Panel {
 public:
  void draw(const PanelContext& context) override {
    ImGui::BeginDisabled(!can_move(context.view));
    draw_form(context);
    ImGui::EndDisabled();

    if (context.view.breakpoints.empty()) {
      hint(
          "No breakpoints. Add one above, click left of a script's line, or click a field's name "
          "in the Inspector to watch it.");
      return;
    }
    if (!ImGui::BeginTable("all", 5, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg)) return;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("No.", ImGuiTableColumnFlags_WidthFixed, em(1.8F));
    ImGui::TableSetupColumn("On", ImGuiTableColumnFlags_WidthFixed, em(3.4F));
    ImGui::TableSetupColumn("What", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("Hits", ImGuiTableColumnFlags_WidthFixed, em(4.5F));
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed,
                            text_width("disable delete") + em(0.5F));
    ImGui::TableHeadersRow();
    for (const Breakpoint& each : context.view.breakpoints) draw_breakpoint(context, each);
    ImGui::EndTable();
  }

 private:
  void draw_form(const PanelContext& context) {
    ImGui::SetNextItemWidth(em(7.5F));
    if (ImGui::BeginCombo("##trigger", trigger_->label)) {
      for (const Trigger& trigger : kTriggers) {
        if (trigger.kind == Breakpoint::Kind::Ap && context.guest.profile.ap_slots == 0) continue;
        if (ImGui::Selectable(trigger.label, &trigger == trigger_)) trigger_ = &trigger;
      }
      ImGui::EndCombo();
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-em(9.5F));
    bool add = ImGui::InputTextWithHint("##what", trigger_->hint, &what_,
                                        ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::SameLine();
    text("after", colour::kDim);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(em(3));
    ImGui::InputScalar("##after", ImGuiDataType_U32, &after_);
    tooltip("How many hits to skip");
    ImGui::SameLine();
    add |= ImGui::Button("Add", {-1, 0});
    if (!add) return;

    context.send(request::add_breakpoint(
        {.kind = trigger_->kind, .what = std::string(trim(what_)), .after = after_}));
    what_.clear();
    after_ = 0;
  }

  const Trigger* trigger_ = kTriggers;
  std::string what_;
  std::uint32_t after_ = 0;
};

}  // namespace

std::unique_ptr<Panel> make_breakpoints_panel() { return std::make_unique<BreakpointsPanel>(); }

}  // namespace procscope::ui
