#include "explain/stall.h"

#include <fmt/core.h>

#include "decode/instruction.h"
#include "engines/proc/profiler.h"
#include "engines/proc/wording.h"
#include "explain/native/hang.h"

namespace procscope {

namespace {

constexpr double kHangSeconds = kHangFrames / 60.0;
/// A shorter wait for a frame is usual.
constexpr double kNoticeableSeconds = 1;

}  // namespace

std::optional<ExplainedFinding> hang_from_stall(const Run& run) {
  const auto stall = run.target().stall();
  if (!stall || stall->seconds_running < kHangSeconds) return std::nullopt;

  const Guest guest = run.guest();
  const Lifetime* proc = stall->proc ? run.seen().tracker.last_in(stall->proc) : nullptr;
  const Address routine =
      proc != nullptr ? routine_called_at(guest, stall->instruction) : Address();
  std::string message = fmt::format(
      "The main loop has not come round for {} seconds, although the emulator is running.",
      static_cast<int>(kHangSeconds));
  if (proc != nullptr) {
    message += fmt::format(" It is in the turn of {}, at {}.", mention(guest, *proc),
                           describe_instruction_at(guest, stall->instruction));
  }
  message += " This is a guess: a film or a very long load can look the same.";

  Stack stack = routine ? stack_of_one(run.program(), routine) : Stack();
  if (routine) stack.front().guessed = true;
  ExplainedFinding hang = native_finding(kHang, run.position(), std::move(stack), message);
  if (proc != nullptr) {
    hang.proc = stall->proc;
    hang.id = proc->id;
    hang.script = proc->script;
  }
  return hang;
}

std::optional<std::string> describe_stall(const Run& run) {
  const Stall stall = run.target().stall().value_or(Stall());
  if (stall.seconds_still >= kNoticeableSeconds) {
    return "Nothing in the game's memory is changing: the emulator is paused, or the game hangs "
           "with its interrupts off.";
  }
  if (stall.seconds_running < kNoticeableSeconds) return std::nullopt;
  return "This frame has not ended, although the emulator is running: the game may hang.";
}

void wait_for_sign_of_life(Run& run) {
  const auto is_unclear = [&] {
    const auto stall = run.target().stall();
    return stall && stall->seconds_running < kHangSeconds &&
           stall->seconds_still < kNoticeableSeconds;
  };
  while (is_unclear() && run.advance() == RunResult::Pending) {
    if (!run.report_progress(run.position().frame)) throw Interrupted();
  }
}

}  // namespace procscope
