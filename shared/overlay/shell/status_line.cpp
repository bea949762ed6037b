#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "guest/text.h"
#include "overlay/settings/shortcuts.h"
#include "overlay/shell/bars.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

struct Fact {
  std::string words;
  ImU32 colour = colour::kDim;
  std::string help;
  /// What a click shows.
  std::optional<PanelId> panel;
};

Fact state_of(const View& view) {
  if (!view.capabilities.runs) return {view.profile->proc.slots != 0 ? "SNAPSHOT" : "SAVED LOG"};
  if (view.closed) return {"ENDED", colour::kError};
  if (view.past) return {view.stop ? "IN THE PAST" : "REPLAYING", colour::kPast};
  return view.stop ? Fact{"PAUSED", colour::kCurrent} : Fact{"RUNNING", colour::kGood};
}

std::string describe_stop(const PanelContext& context) {
  const View& view = context.view;
  std::vector<std::string> parts;
  if (view.past && view.frame && view.newest_frame > *view.frame) {
    parts.push_back(counted(view.newest_frame - *view.frame, "frame") + " ago");
  }
  if (const std::optional<Stop>& stop = view.stop) {
    if (stop->breakpoint != 0) parts.push_back(fmt::format("breakpoint {}", stop->breakpoint));
    if (stop->kind == StopKind::Timeout) parts.emplace_back("gave up: it has not happened yet");
    if (!stop->detail.empty()) parts.push_back(stop->detail);
    if (const Proc* proc = view.snapshot.proc_at(stop->proc); proc != nullptr && stop->at) {
      parts.push_back(fmt::format("{} #{} at {}", proc_label(context.guest, *proc), proc->id,
                                  describe_instruction_at(context.guest, stop->at)));
    }
  }
  if (view.past && view.playable) parts.emplace_back("a game button starts a new future here");
  std::string sentence;
  for (const std::string& part : parts) sentence += (sentence.empty() ? "" : "  ·  ") + part;
  return sentence;
}

Fact pool_use(std::string_view name, std::size_t used, std::size_t slots) {
  return {fmt::format("{} {}/{}", name, used, slots),
          used * 10 >= slots * 9 ? colour::kWarning : colour::kDim, "Slots in use"};
}

std::vector<Fact> facts_of(const View& view) {
  const Profile& profile = *view.profile;
  std::vector<Fact> facts;
  for (const auto& [name, path] : {std::pair("log", &view.outputs.log),
                                   {"recording", &view.outputs.recording},
                                   {"keys", &view.outputs.keys}}) {
    if (path->empty()) continue;
    facts.push_back({fmt::format("● {}", name), colour::kError, "Writing " + printable(*path)});
  }
  if (view.frame) facts.push_back({fmt::format("frame {}", *view.frame), colour::kText});
  if (view.capabilities.exact) {
    facts.push_back({printable(profile.id) + ", exact", colour::kDim, "No start or end is missed"});
  } else {
    facts.push_back({printable(profile.id) + ", not exact", colour::kWarning,
                     "Read from snapshots: a proc that starts and ends between two is missed, and "
                     "instructions cannot be stepped"});
  }
  if (profile.proc.slots == 0) return facts;
  facts.push_back(pool_use("procs", view.snapshot.procs.size(), profile.proc.slots));
  if (profile.ap_slots != 0) {
    facts.push_back(pool_use("AP", view.snapshot.aps.size(), profile.ap_slots));
  }
  facts.push_back({counted(view.findings.size(), "finding"),
                   view.findings.empty() ? colour::kDim : colour::kWarning, "", PanelId::Findings});
  return facts;
}

void draw_chip(const Fact& state) {
  const UseFont bold(Font::Bold);
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 size{text_width(state.words) + em(1), ImGui::GetFrameHeight()};
  const float inset = em(0.1F);
  ImGui::GetWindowDrawList()->AddRectFilled({at.x, at.y + inset},
                                            {at.x + size.x, at.y + size.y - inset}, state.colour,
                                            ImGui::GetStyle().FrameRounding);
  draw_text({at.x + em(0.5F), at.y + ImGui::GetStyle().FramePadding.y}, size.x, state.words,
            colour::kBackdrop);
  ImGui::Dummy(size);
}

}  // namespace

void draw_status_line(const PanelContext& context) {
  const std::vector<Fact> facts = facts_of(context.view);
  const float gap = std::round(em(1.2F));
  float facts_width = 0;
  for (const Fact& fact : facts) facts_width += text_width(fact.words) + gap;

  draw_chip(context.searching ? Fact{"SEARCHING", colour::kPast} : state_of(context.view));
  ImGui::SameLine();
  const float room = std::max(1.0F, ImGui::GetContentRegionAvail().x - facts_width - em(0.5F));
  if (begin_child("stop", {room, ImGui::GetFrameHeight()}, ImGuiWindowFlags_NoScrollbar)) {
    ImGui::AlignTextToFramePadding();
    if (context.searching) {
      if (link("Stop")) context.send(request::pause());
      ImGui::SameLine();
      clipped_text(
          fmt::format("({})  ·  at frame {}", shortcut(&context.view, "F5"), *context.searching));
    } else {
      clipped_text(describe_stop(context));
    }
  }
  ImGui::EndChild();

  for (const Fact& fact : facts) {
    ImGui::SameLine(0, gap);
    ImGui::AlignTextToFramePadding();
    if (!fact.panel) {
      text(fact.words, fact.colour);
    } else if (link(fact.words, fact.colour)) {
      context.reveal(*fact.panel);
    }
    if (!fact.help.empty()) tooltip(fact.help);
  }
}

}  // namespace procscope::ui
