#include "debug/cpu_goals.h"

#include <algorithm>
#include <utility>

#include "cpu/branches.h"
#include "target/gba.h"

namespace procscope {

namespace {

bool is_whole_instruction(const Registers& registers, const Playback& game) {
  return start_of_instruction(game.memory(), registers.pc(), registers.thumb()) == registers.pc();
}

/// After an event or at a frame's start, the listener has not yet been told of the instruction that
/// the user sees. Returns its address in that case, and otherwise null.
Address unreported_instruction(const Playback& game) {
  const bool reported = game.position().phase == Position::Phase::BeforeInstruction;
  return reported ? Address() : game.target().cpu()->registers().pc();
}

std::optional<Stop> step_if(bool wanted, Position position, const Playback& game) {
  return wanted ? std::optional(stop_before(StopKind::Step, position, game)) : std::nullopt;
}

}  // namespace

Stop stop_before(StopKind kind, Position position, const Playback& game) {
  Stop stop{.kind = kind, .position = position};
  const Tracker& tracker = game.seen().tracker;
  const Lifetime* lifetime =
      tracker.turns().empty() ? nullptr : tracker.find(tracker.turns().back().id);
  if (lifetime == nullptr || !lifetime->alive) return stop;
  stop.proc = lifetime->address;
  stop.id = lifetime->id;
  stop.at = lifetime->recent[0].at;
  return stop;
}

Goal any_cpu_instruction() {
  return {
      .cpu = {.every_instruction = true},
      .at_instruction = [](Position position, const Registers& registers, const Playback& game) {
        return step_if(is_whole_instruction(registers, game), position, game);
      }};
}

Goal next_cpu_instruction(const Playback& game, StepOver over) {
  CallStack calls;
  calls.step(game.memory(), game.position(), game.target().cpu()->registers(), 0);
  const auto is_passed_over = [over](const CallFrame& frame) {
    return over == StepOver::AllCalls ||
           (over == StepOver::InterruptsAndBios && gba::kBios.contains(frame.registers.pc()) &&
            frame.registers.pc());
  };
  return {.cpu = {.every_instruction = true},
          .at_instruction = [=, shown = unreported_instruction(game)](Position position,
                                                                      const Registers& registers,
                                                                      const Playback& now) mutable {
            if (shown != registers.pc() || !calls.frames().empty())
              calls.step(now.memory(), position, registers, 0);
            if (std::ranges::any_of(calls.frames(), is_passed_over)) return std::optional<Stop>();
            const bool moved = std::exchange(shown, Address()) != registers.pc();
            return step_if(moved && is_whole_instruction(registers, now), position, now);
          }};
}

Goal return_to(const Call& caller) {
  return {
      .cpu = {.instructions = {caller.return_address}},
      .at_instruction = [back = caller.return_address, sp = caller.stack_pointer](
                            Position position, const Registers& registers, const Playback& game) {
        return step_if(registers.pc() == back && registers.game_sp >= sp, position, game);
      }};
}

}  // namespace procscope
