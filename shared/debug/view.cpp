#include "debug/view.h"

#include <algorithm>

namespace procscope {

namespace {

/// If the Tracker does not know whose turn it is, take that from the stop.
void mark_running(View& view) {
  if (!view.stop || !view.stop->proc || !view.tracker.turns().empty()) return;
  for (Proc& proc : view.snapshot.procs) {
    if (proc.address != view.stop->proc) continue;
    proc.state = ProcState::Running;
    if (view.stop->at) proc.current = decode_instruction(view.guest(), view.stop->at);
  }
}

}  // namespace

View view_of(const Run& run, std::optional<Stop> stop, const KeptMoment* kept) {
  Target& target = run.target();
  const Frame played = std::max<Frame>(run.input().log().size(), 1);
  View view{.description = target.description(),
            .capabilities = run.capabilities(),
            .playable = target.player() != nullptr,
            .rewinds = run.keyframes() != nullptr,
            .memory = kept != nullptr ? kept->memory : target.capture(),
            .profile = run.profile(),
            .symbols = run.options().symbols,
            .debug_info = run.options().debug_info,
            .sources = run.options().sources,
            .stop = std::move(stop),
            .closed = run.closed() && run.capabilities().runs,
            .past = kept != nullptr || run.in_past(),
            .newest_frame = std::max(run.frontier().frame, played - 1),
            .tracker = kept != nullptr ? kept->tracker : run.seen().tracker,
            .hits = run.seen().hits,
            .leftovers = run.seen().leftovers,
            .costs = run.seen().profiler.report(),
            .event_scripts = run.seen().event_scripts,
            .whole_event_trail = run.whole_event_trail()};
  if (view.capabilities.runs) {
    view.frame = (kept != nullptr ? kept->stop.position : run.position()).frame;
  }
  if (const Cpu* cpu = target.cpu()) {
    view.registers = cpu->registers();
    view.disassembler = cpu->disassembler();
    view.frames_without_main_loop = run.position().frame - cpu->last_main_loop();
  }
  if (run.options().video && view.playable) view.picture = target.player()->picture();
  view.snapshot = decode_snapshot(view.guest());
  view.tracker.annotate(view.snapshot, view.guest());
  mark_running(view);
  return view;
}

std::vector<std::string_view> capability_names(const View& view) {
  const Capabilities& can = view.capabilities;
  std::vector<std::string_view> names;
  if (can.runs) names.emplace_back("run");
  if (can.exact) names.emplace_back("step");
  if (can.events.has(EventKind::Write)) names.emplace_back("watch");
  if (can.cycles_per_frame != 0) names.emplace_back("cycles");
  if (view.playable) names.insert(names.end(), {"picture", "sound", "input"});
  if (view.rewinds) names.emplace_back("rewind");
  return names;
}

}  // namespace procscope
