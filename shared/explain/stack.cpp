#include "explain/stack.h"

#include <algorithm>

#include "cpu/branches.h"
#include "engines/proc/wording.h"
#include "explain/event/waits.h"
#include "guest/format.h"
#include "target/gba.h"

namespace procscope {

namespace {

/// Runaway recursion is thousands of calls deep. Entries after this many add nothing.
constexpr std::size_t kLongestStack = 200;
/// If the main loop has not run for longer than this, only the first and last frames of that time
/// are stepped.
constexpr Frame kMostSteppedFrames = 8;

std::string turn_text(const Guest& guest, const Turn& turn) {
  if (turn.id == 0) return {};
  return mention(guest, turn.script, turn.id) + ": " +
         (turn.instruction ? describe_instruction_at(guest, turn.instruction)
                           : "its callback " + guest.symbols.describe(turn.callback));
}

/// Whether a BL went to the middle of the routine that it is in, as agbcc's far jumps do.
bool is_far_jump(const Program& program, const CallFrame& frame) {
  const Symbol* routine = program.symbols.containing(frame.caller);
  return !frame.indirect && !frame.interrupt && routine != nullptr && routine->size != 0 &&
         frame.entry > routine->address && frame.entry - routine->address < routine->size &&
         !is_stub(program, frame.entry);
}

}  // namespace

Stack stack_of_one(const Program& program, Address address) {
  return {{address, program.routine_at(address), program.debug_info.line_at(address)}};
}

Stack without_passive_top(Stack stack) {
  const auto first = std::ranges::find(stack, false, &Call::passive);
  if (first != stack.end()) stack.erase(stack.begin(), first);
  return stack;
}

std::string describe_top(const Stack& stack, const Playback& game) {
  if (stack.empty()) return "game code";
  const Call& top = stack.front();
  std::string text = game.program().describe_code(top.address);
  if (!top.routine.empty() && !text.starts_with(top.routine)) {
    text = fmt::format("{} in routine {}", top.address, top.routine);
  }
  if (top.turn.id == 0) return text;
  return text + " in the turn of " + mention(game.guest(), top.turn.script, top.turn.id);
}

bool StackRecorder::before_instruction(Position position, const Registers& registers) {
  const auto turns = static_cast<std::uint32_t>(machine_.seen().tracker.turns().size());
  if (calls_.leaves_unseen_interrupt(registers)) {
    calls_.resume(machine_.program(), registers);
    guessed_anew();
  }
  if (const auto frame = calls_.step(machine_.memory(), position, registers, turns)) {
    returned(*frame, registers);
  }
  return false;
}

void StackRecorder::resume() {
  calls_.resume(machine_.program(), machine_.target().cpu()->registers());
}

Stack StackRecorder::stack(Address pc, std::size_t depth) const {
  const Program program = machine_.program();
  const std::span<const Turn> turns = machine_.seen().tracker.turns();
  Stack stack;
  const std::span<const CallFrame> all = frames();
  Call call{.address = pc};
  std::size_t tag = depth < all.size() ? all[depth].tag : turns.size();
  for (std::size_t i = depth + 1; i-- > 0 && stack.size() < kLongestStack;) {
    const CallFrame* frame = i > 0 ? &all[i - 1] : nullptr;
    if (frame != nullptr && is_far_jump(program, *frame)) continue;
    const Address entry = frame != nullptr ? frame->entry : Address();
    const bool in_bios = gba::kBios.contains(call.address);
    call.routine = in_bios ? "BIOS" : program.routine_at(call.address, entry);
    call.source = program.debug_info.line_at(call.address);
    if (tag != 0 && tag <= turns.size()) call.turn = turns[tag - 1];
    call.turn_text =
        turn_text(machine_.guest(), call.turn) + event_script_turn_text(machine_, call.turn);
    call.passive = in_bios || (call.address - entry < 16 && is_stub(program, entry));
    if (!in_bios || stack.empty() || call.interrupted) stack.push_back(call);
    if (frame == nullptr) break;
    call = {.address = frame->caller,
            .guessed = frame->guessed,
            .interrupted = frame->interrupt,
            .return_address = frame->return_address,
            .stack_pointer = frame->registers.game_sp,
            .called_at = frame->called_at};
    tag = frame->tag;
  }
  return stack;
}

Stack StackRecorder::stack() const {
  const Registers now = machine_.target().cpu()->registers();
  return stack(start_of_instruction(machine_.memory(), now.pc(), now.thumb()), frames().size());
}

void record_until(Run& run, Position end, StackRecorder& recorder, CpuProbes probes) {
  Scratch& scratch = run.scratch();
  const auto start_before = [](Frame frame) { return Position::start_of(frame - (frame != 0)); };
  const auto follow = [&](Position to, CpuProbes wanted) {
    wanted.every_instruction = true;
    const auto watcher = [&](const Event& event) {
      if (event.kind == EventKind::Gap) recorder.forget();
      if (event.kind == EventKind::Attached) recorder.resume();
      return false;
    };
    scratch.run_to(to, {.watcher = watcher, .listener = &recorder, .cpu = std::move(wanted)});
  };

  const Position recent = start_before(end.previous().frame);
  scratch.go_to(recent);
  const Frame main_loop = scratch.target().cpu()->last_main_loop();
  if (main_loop + 1 < recent.frame) {
    scratch.go_to(start_before(main_loop));
    recorder.resume();
    follow(std::min(recent, Position::start_of(main_loop + kMostSteppedFrames)), {});
    if (scratch.position() < recent && scratch.run_to(recent)) recorder.resume();
  } else {
    recorder.resume();
  }
  follow(end, std::move(probes));
  // The last instruction may have been a call or a return.
  recorder.StackRecorder::before_instruction(scratch.position(),
                                             scratch.target().cpu()->registers());
}

Stack stack_at(Run& run, Position position) {
  StackRecorder recorder(run.scratch());
  record_until(run, position, recorder);
  return recorder.stack();
}

}  // namespace procscope
