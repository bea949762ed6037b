#include <fmt/core.h>

#include <algorithm>

#include "commands/breaks.h"
#include "commands/event/events.h"
#include "debug/debugger.h"
#include "debug/event/goals.h"
#include "engines/event/running.h"
#include "guest/text.h"
#include "overlay/moves.h"
#include "overlay/panels/panels.h"
#include "overlay/requests.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

bool follows_event_scripts(const View& view) {
  return can_move(view) && view.capabilities.events.covers(EventTrail::kEvents);
}

const Breakpoint* event_breakpoint_at(const View& view, Address address) {
  const auto found = std::ranges::find_if(view.breakpoints, [&](const Breakpoint& breakpoint) {
    return breakpoint.kind == Breakpoint::Kind::EventScript && breakpoint.range.start == address;
  });
  return found != view.breakpoints.end() ? &*found : nullptr;
}

/// Draws a value. A click on it sets `watch`.
void draw_watchable(const PanelContext& context, const Breakpoint& watch,
                    const std::string& label) {
  if (!follows_event_scripts(context.view)) return text(label);
  if (link(label, colour::kText))
    context.send(request::call("watch " + watch.what, add_breakpoint, watch));
  tooltip("A click stops the game when " + watch.what + " changes");
}

void draw_event_variables(const PanelContext& context, const EventGuest& game) {
  const EventVariables variables = decode_event_variables(game);
  const UseFont mono(Font::Mono);
  for (std::size_t i = 1; i < variables.slots.size(); ++i) {
    draw_watchable(context, event_slot_watch(game.engine, i),
                   fmt::format("slot {:X}  0x{:X}", i, variables.slots[i]));
  }
  for (std::size_t i = 0; i < variables.queue.size(); ++i) {
    text(fmt::format("queue {} 0x{:X}", i, variables.queue[i]));
  }
  for (std::size_t i = 0; i < variables.counters.size(); ++i) {
    if (variables.counters[i] != 0) text(fmt::format("counter {} {}", i, variables.counters[i]));
  }
  for (const std::uint32_t flag : variables.flags) {
    draw_watchable(context, event_flag_watch(game.engine, flag),
                   fmt::format("flag 0x{:X} set", flag));
  }
}

class EventsPanel : public Panel {
 public:
  void draw(const PanelContext& context) override {
    const View& view = context.view;
    if (follows_event_scripts(view)) {
      if (ImGui::Button("Step event"))
        context.send(request::call("step-event", &Debugger::pursue, any_event_instruction(), 1U));
      ImGui::SameLine();
      if (ImGui::Button("Back event"))
        context.send(request::call("back-event", &Debugger::back_to, any_event_instruction(), 1U));
    }
    const auto events = running_events(view.waits(context.guest), view.event_scripts);
    if (events.empty()) {
      return hint(
          "No event script is running. A cutscene shows here with its callers, slots and flags.");
    }
    // A battle event interrupts an ordinary event, so show the newest unless another is selected.
    const auto selected = std::ranges::find_if(
        events, [&](const RunningEvent& event) { return context.is_selected(*event.proc); });
    const RunningEvent& event = selected != events.end() ? *selected : events.front();
    const EventGuest game{context.guest, event.engine, view.event_scripts.raws()};
    wrapped_text("The game " + event.clause + ".");

    if (begin_child("listing", {-em(11), 0})) draw_listing(context, game, event);
    ImGui::EndChild();
    ImGui::SameLine();
    if (begin_child("variables")) draw_event_variables(context, game);
    ImGui::EndChild();
  }

 private:
  void draw_listing(const PanelContext& context, const EventGuest& game,
                    const RunningEvent& event) {
    const auto listing = decode_event_script(game, event.script.script, event.at());
    const UseFont mono(Font::Mono);
    if (!ImGui::BeginTable("instructions", 2, ImGuiTableFlags_ScrollY)) return;
    ImGui::TableSetupColumn("offset", ImGuiTableColumnFlags_WidthFixed, em(5));
    ImGui::TableSetupColumn("instruction", ImGuiTableColumnFlags_WidthStretch);
    for_each_in_sight(listing.size(), [&](std::size_t index) {
      const EventInstruction& instruction = listing[index];
      const Breakpoint* breakpoint = event_breakpoint_at(context.view, instruction.address);
      ImGui::TableNextRow();
      ImGui::TableNextColumn();
      if (row(static_cast<int>(index), false) && follows_event_scripts(context.view)) {
        context.send(breakpoint != nullptr
                         ? request::remove_breakpoint(*breakpoint)
                         : request::add_breakpoint({.kind = Breakpoint::Kind::EventScript,
                                                    .what = to_string(instruction.address)}));
      }
      text(fmt::format("{} +0x{:X}", breakpoint != nullptr ? "●" : " ",
                       instruction.address - event.script.script),
           breakpoint != nullptr ? colour::kError : colour::kDim);
      ImGui::TableNextColumn();
      clipped_text(describe(game, instruction),
                   instruction.address == event.at() ? colour::kCurrent : colour::kText);
    });
    if (std::exchange(shown_, event.at()) != event.at()) {
      const auto current = std::ranges::find(listing, event.at(), &EventInstruction::address);
      scroll_to_row(static_cast<std::size_t>(current - listing.begin()));
    }
    ImGui::EndTable();
  }

  Address shown_;
};

}  // namespace

std::unique_ptr<Panel> make_events_panel() { return std::make_unique<EventsPanel>(); }

}  // namespace procscope::ui
