#include "explain/event/waits.h"

#include <algorithm>

#include "engines/event/literals.h"
#include "engines/event/rules.h"
#include "engines/event/running.h"
#include "engines/proc/wording.h"
#include "guest/format.h"

namespace procscope {

namespace {

/// The games wait for an event with a WHILE on a routine that looks for a proc with its script.
std::optional<EngineWait> wait_for_event_end(const WaitContext& context, const Proc& proc) {
  const Guest& guest = context.guest;
  if (!proc.current || proc.current->effect() != Effect::While ||
      hold_of(guest, context.snapshot, proc).kind != Hold::Kind::Condition) {
    return std::nullopt;
  }
  const Address routine = proc.current->pointer(OperandKind::Routine);
  for (const Proc& other : context.snapshot.procs) {
    if (!is_event_proc_script(guest, other.script) ||
        std::ranges::count(literals_of(guest.memory, routine), other.script) == 0) {
      continue;
    }
    return EngineWait{{&other},
                      fmt::format("waits on {} for the event proc {}",
                                  describe(guest, *proc.current), mention(guest, other)),
                      "until the event ends"};
  }
  return std::nullopt;
}

}  // namespace

std::optional<EngineWait> event_script_wait(const WaitContext& context, const EventTrail& trail,
                                            const Proc& proc) {
  const auto event = proc.orphan ? std::nullopt : running_event(context, trail, proc);
  if (!event) return wait_for_event_end(context, proc);
  // The proc engine knows more about a lock that game code has taken.
  if (proc.lock != 0 && event->wait.on.empty()) return std::nullopt;
  const EventGuest game{context.guest, event->engine, trail.raws()};
  EngineWait wait{event->wait.on, event->clause,
                  "event: " + describe_event_instruction_at(game, event->at())};
  // The clause names only the first proc, so the explanation continues with that proc.
  wait.on.resize(std::min<std::size_t>(wait.on.size(), 1));
  return wait;
}

std::vector<std::string> event_script_sentences(const WaitContext& context) {
  std::vector<std::string> sentences;
  for (const RunningEvent& event : running_events(context, {})) {
    sentences.push_back(mention(context.guest, *event.proc) + " " +
                        chain_text(context, wait_chain(context, *event.proc)));
  }
  return sentences;
}

bool is_stopped_by_cutscene(const WaitContext& context, std::uint32_t tree) {
  constexpr std::uint32_t kMapTree = 2;
  const auto locks = [](const RunningEvent& event) { return event.script.locks_game(); };
  return tree == kMapTree && std::ranges::any_of(running_events(context, {}), locks);
}

std::string event_script_turn_text(const Playback& game, const Turn& turn) {
  const Guest guest = game.guest();
  const EventTrail& trail = game.seen().event_scripts;
  if (!trail.running() || trail.engine() == nullptr || !is_event_proc_script(guest, turn.script))
    return {};
  const EventScript event = decode_event_proc({guest, *trail.engine()}, turn.proc);
  return fmt::format(", at the event instruction {} ({})", trail.describe(guest, trail.running()),
                     place_and_callers(guest, event, trail.running()));
}

std::vector<std::string> explain_dead_event_scripts(Run& run, const WaitContext& context,
                                                    Frame death) {
  // Enough for the current frame, and for the frame that `why` has found to never end.
  constexpr Frame kFramesAhead = 3;
  if (running_events(context, {}).empty()) return {};
  Scratch& scratch = run.scratch();
  scratch.go_to(run.position(), {.findings = true});
  scratch.run_to(Position::start_of(run.position().frame + kFramesAhead));
  const std::vector<Finding>& found = scratch.seen().findings.all();
  const auto last = std::find_if(found.rbegin(), found.rend(), [&](const Finding& finding) {
    return is_event_script_finding(finding) && finding.frame.value_or(0) + 1 >= death;
  });
  if (last == found.rend()) return event_script_sentences(context);
  return {fmt::format("That follows from an {}: {}", last->kind, last->message)};
}

}  // namespace procscope
