#include "engines/event/running.h"

#include <algorithm>

#include "engines/event/mistakes.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

std::optional<RunningEvent> running_event(const WaitContext& context, const EventTrail& trail,
                                          const Proc& proc) {
  // Until its first yield, the proc's fields are left over from a dead proc.
  if (proc.cursor - proc.script < 3 * 8) return std::nullopt;
  const auto engine = event_engine_of(context.guest, proc.script);
  if (!engine) return std::nullopt;
  const EventGuest game{context.guest, *engine, trail.raws()};
  RunningEvent event{&proc, *engine, decode_event_proc(game, proc.address)};
  event.wait = event_wait(game, context.snapshot, proc, event.script);

  const EventTrail::Stay* stay = trail.stay_of(proc.id);
  if (stay != nullptr && stay->at != event.at()) stay = nullptr;
  if (stay != nullptr && stay->failed && event.wait.instruction) {
    event.wait.kind = EventWait::Kind::Forever;
    event.wait.on.clear();
    event.wait.text = explain_error(game, event.script, *event.wait.instruction);
    event.wait.text.pop_back();  // Whoever finishes the sentence adds the full stop.
  }
  const bool lasts = stay != nullptr && context.now > stay->first;
  event.clause = event_clause(game, event.script, event.wait,
                              lasts ? fmt::format(", since frame {},", stay->first) : "");
  return event;
}

std::vector<RunningEvent> running_events(const WaitContext& context, const EventTrail& trail) {
  std::vector<RunningEvent> events;
  for (const Proc& proc : context.snapshot.procs) {
    if (auto event = running_event(context, trail, proc)) events.push_back(std::move(*event));
  }
  return events;
}

}  // namespace procscope
