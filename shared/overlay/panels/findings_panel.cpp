#include <fmt/core.h>

#include <algorithm>

#include "decode/script.h"
#include "engines/event/rules.h"
#include "guest/text.h"
#include "overlay/moves.h"
#include "overlay/panels/native/calls.h"
#include "overlay/panels/panels.h"
#include "overlay/widgets/linked_text.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

void draw_stop_switch(const PanelContext& context) {
  const auto& breakpoints = context.view.breakpoints;
  const auto any = std::ranges::find_if(breakpoints, [](const Breakpoint& breakpoint) {
    return breakpoint.kind == Breakpoint::Kind::Finding && breakpoint.what.empty();
  });
  bool stops = any != breakpoints.end() && any->enabled;
  if (!ImGui::Checkbox("Stop the game at each finding", &stops)) return;
  if (any == breakpoints.end()) {
    context.send(request::add_breakpoint({.kind = Breakpoint::Kind::Finding}));
  } else {
    context.send(stops ? request::enable_breakpoint(*any, true) : request::remove_breakpoint(*any));
  }
}

/// Stays on the same line if `words` fit there, and otherwise starts a new line.
void make_room(std::string_view words) {
  ImGui::SameLine(0, em());
  if (text_width(words) > ImGui::GetContentRegionAvail().x) ImGui::NewLine();
}

bool next_link(std::string_view words, ImU32 ink = colour::kLink) {
  make_room(words);
  return link(words, ink);
}

void draw_finding(const PanelContext& context, const ExplainedFinding& finding,
                  std::size_t number) {
  const ImU32 ink = finding.severity == Severity::Error ? colour::kError : colour::kWarning;
  {
    const UseFont bold(Font::Bold);
    if (link(finding.kind, ink)) context.show_finding(finding);
  }
  std::string facts(to_string(finding.severity));
  if (finding.frame) facts += fmt::format(" in frame {}", *finding.frame);
  if (finding.count > 1) facts += ", " + counted(finding.count, "time");
  ImGui::SameLine();
  text(facts, colour::kDim);
  if (finding.frame && can_move(context.view)) {
    if (next_link("go to just before it", colour::kPast)) {
      context.send(request::go_to_finding(number));
    }
  }

  linked_text(context, finding.message);
  if (finding.source && finding.caller) source_link(context, *finding.source, finding.caller);
  if (link("show it")) context.show_finding(finding);
  tooltip("Select what it is about, in the layout that explains it");
  if (finding.id != 0) {
    if (next_link(fmt::format("proc #{}", finding.id))) context.select_lifetime(finding.id);
  } else if (finding.proc) {
    make_room(to_string(finding.proc));
    proc_link(context, finding.proc);
  }
  if (finding.script && !is_event_script_finding(finding) &&
      next_link("script " + script_label(context.guest, finding.script))) {
    context.show_script({finding.script});
  }
  if (const auto slot = context.guest.profile.ap_slot_of(finding.ap)) {
    if (next_link(fmt::format("AP slot {}", *slot))) {
      context.select_ap(*slot);
      context.reveal(PanelId::ApSlots);
    }
    if (next_link(context.guest.symbols.describe(finding.definition)))
      context.show_definition(finding.definition);
  }
  if (finding.caller) {
    make_room("from  " + context.guest.symbols.describe(finding.caller));
    text("from", colour::kDim);
    ImGui::SameLine();
    address_link(context, finding.caller);
  }
}

/// Draws a finding, with its calls and its consequences in collapsed nodes under it.
void draw_cause(const PanelContext& context, std::size_t index) {
  const std::vector<ExplainedFinding>& all = context.view.findings;
  ImGui::PushID(static_cast<int>(index));
  draw_finding(context, all[index], index + 1);
  if (all[index].stack.size() > 1 && ImGui::TreeNode("Calls")) {
    draw_calls(context, all[index].stack);
    ImGui::TreePop();
  }
  const auto follows = [&](const ExplainedFinding& other) { return other.cause == index; };
  const auto count = static_cast<std::uint64_t>(std::ranges::count_if(all, follows));
  if (count != 0 &&
      ImGui::TreeNode("more", "It leads to %s", counted(count, "more finding").c_str())) {
    for (std::size_t i = index; i < all.size(); ++i) {
      if (follows(all[i])) draw_finding(context, all[i], i + 1);
    }
    ImGui::TreePop();
  }
  ImGui::PopID();
  ImGui::Separator();
}

class FindingsPanel : public Panel {
 public:
  void draw(const PanelContext& context) override {
    const View& view = context.view;
    if (can_move(view)) {
      draw_stop_switch(context);
      ImGui::Separator();
    }
    if (begin_child("findings")) {
      for (std::size_t i = 0; i < view.findings.size(); ++i) {
        if (!view.findings[i].cause) draw_cause(context, i);
      }
      for (const std::string& damage : view.snapshot.damage) wrapped_text(damage, colour::kError);
      if (view.findings.empty() && view.snapshot.damage.empty()) {
        hint(
            "No finding so far. A crash, a full pool or a missing label shows here as it happens. "
            "If the game is stuck, select nothing: the Inspector says what it waits for.");
      }
    }
    ImGui::EndChild();
  }
};

}  // namespace

std::unique_ptr<Panel> make_findings_panel() { return std::make_unique<FindingsPanel>(); }

}  // namespace procscope::ui
