#include "history/scratch.h"

#include "history/run.h"

namespace procscope {

Scratch::Scratch(const Run& run)
    : Playback(run.target().states()->copy(), run.options().symbols, run.options().debug_info, {}),
      run_(run) {}

std::span<const Poke> Scratch::pokes() const { return run_.input().log().pokes(); }

void Scratch::go_to(Position position, Analyses analyses) {
  const Keyframes& keyframes = *run_.keyframes();
  // The previous caller's listener may have been destroyed.
  if (Cpu* cpu = target().cpu()) cpu->listen(nullptr, {});
  restore(keyframes, keyframes.at_or_before(position.frame));
  set_analyses(analyses);
  run_to(position);
}

bool Scratch::run_to(Position end, const Probes& probes) {
  set_interest(probes.interest);
  if (Cpu* cpu = target().cpu()) cpu->listen(probes.listener, probes.cpu);
  bool stopped = false;
  Watcher watcher;
  if (probes.watcher)
    watcher = [&](const Event& event) { return stopped |= probes.watcher(event); };
  while (position() < end && !stopped) {
    if (!run_.report_progress(position().frame)) throw Interrupted();
    if (needs_input()) {
      const FrameInput input = run_.input().foresee(position().frame);
      if (input.state) load_state(*input.state);
      begin_frame(input, false, false);
    }
    pump(watcher, end);
  }
  return position() >= end;
}

}  // namespace procscope
