#include "overlay/shell/jobs.h"

#include <algorithm>

#include "guest/text.h"

namespace procscope::ui {
namespace {

Layout pane(std::vector<PanelId> tabs) { return {.tabs = std::move(tabs)}; }

Layout beside(std::string name, float share, Layout left, Layout right) {
  return {{}, std::move(name), true, share, {std::move(left), std::move(right)}};
}

Layout above(std::string name, float share, Layout top, Layout bottom) {
  return {{}, std::move(name), false, share, {std::move(top), std::move(bottom)}};
}

bool has_procs(const View& view) { return view.profile->proc.slots != 0; }
bool has_aps(const View& view) { return view.profile->ap_slots != 0; }
bool has_event_scripts(const View& view) { return view.profile->engine == "gba"; }
bool has_cpu(const View& view) { return view.registers.has_value(); }

Layout overview_layout() {
  using enum PanelId;
  // At 1280 by 720, these shares leave the game twice its own size.
  return beside("left", 0.335F, above("procs", 0.56F, pane({Procs}), pane({ApSlots, Battle})),
                beside("middle", 0.58F,
                       above("game", 0.56F, pane({Game}),
                             pane({Timeline, Definition, Findings, Profile, Breakpoints, Console})),
                       above("script", 0.45F, pane({Script}), pane({Inspector}))));
}

Layout procs_layout() {
  using enum PanelId;
  return above(
      "no-aps.tools", 0.62F,
      beside("no-aps.procs", 0.42F, pane({Procs}),
             beside("no-aps.script", 0.52F, pane({Script}), pane({Inspector}))),
      beside("procs.game", 0.22F, pane({Game}),
             pane({Timeline, Battle, Findings, Profile, Stats, Breakpoints, Memory, Console})));
}

Layout code_layout() {
  using enum PanelId;
  return beside(
      "code.left", 0.68F,
      above("code.code", 0.58F, pane({Code}), pane({Findings, Memory, Breakpoints, Console})),
      above("code.stack", 0.62F, pane({Stack}), pane({Game, Inspector})));
}

Layout sprites_layout() {
  using enum PanelId;
  return beside("sprites.left", 0.39F,
                above("sprites.game", 0.56F, pane({Game}),
                      pane({Findings, Inspector, Procs, Breakpoints, Console})),
                above("sprites.slots", 0.56F, pane({ApSlots}), pane({Definition})));
}

Layout events_layout() {
  using enum PanelId;
  return beside("events.left", 0.45F,
                above("events.game", 0.56F, pane({Game}), pane({Procs, Inspector})),
                above("events.script", 0.56F, pane({Events, Battle}),
                      pane({Timeline, Findings, Breakpoints, Console})));
}

}  // namespace

std::span<const Job> jobs() {
  static const std::vector<Job> all = {
      {"Overview", "Ctrl+1", has_aps, overview_layout, {}},
      {"Procs", "Ctrl+2", has_procs, procs_layout, {"*"}},
      {"Sprites", "Ctrl+3", has_aps, sprites_layout, {"ap-*"}},
      {"Events", "Ctrl+4", has_event_scripts, events_layout, {"event-*", "battle-*"}},
      {"Code",
       "Ctrl+5",
       has_cpu,
       code_layout,
       {kCrash, kHang, kStrayWrite, kStackOverflow, kAssert, kClobberedRegister}},
  };
  return all;
}

std::vector<const Job*> jobs_for(const View& view) {
  std::vector<const Job*> offered;
  for (const Job& job : jobs()) {
    if (job.offered(view)) offered.push_back(&job);
  }
  return offered;
}

const Job* job_explaining(const View& view, std::string_view finding_kind) {
  const Job* found = nullptr;
  const auto fits = [&](std::string_view kind) { return matches_wildcard(kind, finding_kind); };
  for (const Job* job : jobs_for(view)) {
    if (std::ranges::any_of(job->findings, fits)) found = job;
  }
  return found;
}

Layout narrow_layout() {
  using enum PanelId;
  return above(
      "narrow.procs", 0.36F, pane({Procs, ApSlots, Definition, Battle}),
      above(
          "narrow.script", 0.56F,
          beside("narrow.inspector", 0.52F, pane({Script, Events, Code}), pane({Inspector, Stack})),
          pane({Game, Timeline, Findings, Profile, Stats, Breakpoints, Memory, Console})));
}

Layout saved_log_layout() {
  using enum PanelId;
  return beside("log", 0.75F, pane({Timeline, Stats}), pane({Inspector}));
}

Layout fitted_to(const View& view, Layout layout) {
  using enum PanelId;
  std::erase_if(layout.tabs, [&](PanelId panel) {
    if (panel == Events) return !has_event_scripts(view);
    if (panel == Code || panel == Stack) return !has_cpu(view);
    if (panel == Battle) return view.profile->engine != "gba";
    return panel == Game ? !view.playable
                         : (panel == ApSlots || panel == Definition) && !has_aps(view);
  });
  for (Layout& side : layout.sides) side = fitted_to(view, std::move(side));
  std::erase_if(layout.sides,
                [](const Layout& side) { return side.tabs.empty() && side.sides.empty(); });
  if (layout.sides.size() == 1) return std::move(layout.sides.front());
  return layout;
}

}  // namespace procscope::ui
