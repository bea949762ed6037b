#include "debug/move.h"

#include "debug/breakpoints.h"

namespace procscope {

namespace {

bool is_of(const Event& event, EventKind kind, LifetimeId id, const Run& run) {
  if (event.kind != kind) return false;
  const Lifetime* lifetime = run.seen().tracker.last_in(event.proc);
  return lifetime != nullptr && lifetime->id == id;
}

std::optional<Stop> end_of(LifetimeId id, const Event& event, const Run& run) {
  if (is_of(event, EventKind::End, id, run)) return stop_at(StopKind::Ended, event, run);
  if (event.kind != EventKind::Reset && event.kind != EventKind::Gap) return std::nullopt;
  const Lifetime* lifetime = run.seen().tracker.find(id);
  if (lifetime == nullptr || lifetime->end.frame != event.frame) return std::nullopt;
  Stop stop = stop_at(StopKind::Ended, event, run);
  stop.detail = event.kind == EventKind::Reset ? "the game was reset" : "events were lost";
  return stop;
}

Move patient(const Run& run, EventMask events, Goal goal) {
  return {.goal = std::move(goal),
          .events = events,
          .until_frame = run.position().frame + kPatienceInFrames};
}

std::optional<Stop> step_if(bool wanted, const Event& event, const Run& run) {
  return wanted ? std::optional(stop_at(StopKind::Step, event, run)) : std::nullopt;
}

}  // namespace

Move step_move(const Run& run, std::uint64_t count) {
  Move move = patient(run, {EventKind::Instruction}, [&run](const Event& event, const Finding*) {
    return step_if(event.kind == EventKind::Instruction, event, run);
  });
  move.count = count;
  return move;
}

Move next_move(const Run& run, LifetimeId id) {
  return patient(run, {EventKind::Instruction, EventKind::End},
                 [&run, id](const Event& event, const Finding*) {
                   const bool own = is_of(event, EventKind::Instruction, id, run);
                   return own ? step_if(true, event, run) : end_of(id, event, run);
                 });
}

Move finish_move(const Run& run, LifetimeId id) {
  return patient(run, {EventKind::End},
                 [&run, id](const Event& event, const Finding*) { return end_of(id, event, run); });
}

Move until_move(const Run& run, std::string what) {
  return patient(run, {EventKind::Instruction},
                 [&run, what = std::move(what)](const Event& event, const Finding*) {
                   return step_if(
                       event.kind == EventKind::Instruction &&
                           selects_instruction(what, event.address,
                                               run.seen().tracker.last_in(event.proc), run.guest()),
                       event, run);
                 });
}

Move start_move(const Run& run, LifetimeId id) {
  return patient(run, {EventKind::Start}, [&run, id](const Event& event, const Finding*) {
    return step_if(is_of(event, EventKind::Start, id, run), event, run);
  });
}

}  // namespace procscope
