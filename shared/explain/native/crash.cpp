#include "cpu/branches.h"
#include "explain/blame.h"
#include "explain/native/alarms.h"
#include "explain/native/clobbers.h"
#include "guest/format.h"
#include "guest/text.h"
#include "target/gba.h"

namespace procscope {

namespace {

/// Also remembers where the bad target was last loaded from.
class CrashRecorder : public ClobberRecorder {
 public:
  CrashRecorder(const Playback& machine, Address target)
      : ClobberRecorder(machine), target_(target.value() & ~3U) {}

  void loaded(const Load& load) override {
    if (load.size == 4 && (load.value & ~3U) == target_) source = load;
  }

  std::optional<Load> source;

 private:
  std::uint32_t target_;
};

/// Whether a branch into ARM mode, by the instruction at `cpu`, was meant to go to Thumb code.
bool misses_thumb_bit(const Program& program, const Registers& cpu, Address target) {
  const bool is_return = call_before(program.memory, target.value()).has_value();
  if (is_return || gba::kBios.contains(cpu.pc())) return false;
  if (const auto kind = program.debug_info.kind_at(target); kind && *kind != CodeKind::Data) {
    return *kind == CodeKind::Thumb;
  }
  // ARM code may jump to a conditional instruction, but a routine never begins with one.
  return cpu.thumb() || Address(cpu.r[Registers::kLr] & ~1U) == cpu.pc() + 4;
}

/// The depth of the call through a pointer that led into data, or into code of the other mode.
std::optional<std::size_t> call_gone_astray(const Program& program,
                                            std::span<const CallFrame> frames, Address pc) {
  for (std::size_t i = frames.size(); i-- > 0 && !frames[i].interrupt;) {
    const CallFrame& frame = frames[i];
    const auto kind = program.debug_info.kind_at(frame.entry);
    if (!frame.indirect || !kind || gba::is_ram(frame.entry)) continue;
    const bool wrong_mode = *kind == (frame.registers.thumb() ? CodeKind::Arm : CodeKind::Thumb);
    // An ELF also marks included binaries as data, though they may be code. So blame a call into
    // data only if the CPU crashed close to it.
    if (wrong_mode || (*kind == CodeKind::Data && pc - frame.entry < 0x100)) return i;
  }
  return std::nullopt;
}

std::string bad_branch_text(const Program& program, const Alarm& alarm) {
  const std::string target = program.describe_code(alarm.address);
  if (alarm.kind == Alarm::Kind::MaybeThumb) {
    return fmt::format("jumps to the Thumb code at {} in ARM mode. Add 1 to that pointer.", target);
  }
  if (!alarm.address)
    return "jumps through a null pointer, to 0x00000000, which restarts the game.";
  const std::string_view what = non_code_at(program.memory, alarm.address);
  return fmt::format("jumps to {}, which is {}.", target, what.empty() ? "no code" : what);
}

ExplainedFinding smashed_return(Run& run, const Alarm& alarm, const Blame& writer,
                                const std::string& victim) {
  return native_finding(
      kCrash, writer.write.store.asked_at, writer.stack,
      fmt::format("{} overwrites a return address on the stack, at {}. So in frame {}, {} returns "
                  "to {}. Look for a local array that is too small.",
                  describe_top(writer.stack, run), writer.write.store.address, alarm.position.frame,
                  victim, alarm.address));
}

ExplainedFinding find_cause(Run& run, const Alarm& alarm, const CrashRecorder& recorder) {
  const Scratch& scratch = run.scratch();
  const Program program = scratch.program();
  const Registers cpu = scratch.target().cpu()->registers();
  const std::span<const CallFrame> frames = recorder.frames();
  const auto finding = [&](Position position, Stack stack, const std::string& text) {
    const std::string message = describe_top(stack, scratch) + " " + text;
    return native_finding(kCrash, position, std::move(stack), message);
  };

  if (const auto depth = call_gone_astray(program, frames, cpu.pc())) {
    const CallFrame& call = frames[*depth];
    return finding(
        call.called_at, recorder.stack(call.caller, *depth),
        fmt::format("calls {}, which the ELF says is no {} code. The CPU gives up at {}.",
                    program.describe_code(call.entry), call.registers.thumb() ? "Thumb" : "ARM",
                    cpu.pc()));
  }
  const Stack whole = recorder.stack();
  if (alarm.kind == Alarm::Kind::Undefined) {
    return finding(alarm.position, whole,
                   "is no instruction. The CPU has run into data, or into code of the other mode.");
  }
  const Stack stack = without_passive_top(whole);
  const Position position =
      stack.size() < whole.size() && !frames.empty() ? frames.back().called_at : alarm.position;
  return finding(position, stack, bad_branch_text(program, alarm));
}

}  // namespace

std::string_view non_code_at(const Memory& memory, Address address) {
  if (gba::kBios.contains(address)) return "inside the BIOS";
  const auto word = memory.u32(gba::unmirrored(address));
  if (!word) return "outside the game's memory";
  return *word == 0 || *word == 0xFFFFFFFF ? "free space" : "";
}

std::vector<ExplainedFinding> explain_crash(Run& run, const Alarm& alarm) {
  Scratch& scratch = run.scratch();
  CrashRecorder recorder(scratch, alarm.address);
  record_until(run, alarm.position, recorder, {.every_load = true});
  const Registers before = scratch.target().cpu()->registers();
  if (alarm.kind == Alarm::Kind::MaybeThumb &&
      !misses_thumb_bit(scratch.program(), before, alarm.address)) {
    return {};
  }
  ExplainedFinding crash = find_cause(run, alarm, recorder);
  std::vector<ExplainedFinding> clobbers = recorder.take();
  const CallFrame top =
      recorder.frames().empty() ? CallFrame{.guessed = true} : recorder.frames().back();
  const std::string victim = describe_top(crash.stack, scratch);

  // A "pop {pc}" loads the target itself, so run the branch to see where the target came from.
  const Position after = Position::after(alarm.position.frame, alarm.position.clock);
  scratch.run_to(after, {.listener = &recorder, .cpu = {.every_load = true}});
  const Address sp = scratch.target().cpu()->registers().game_sp;
  const auto& source = recorder.source;
  const bool popped = source && before.pc() - source->instruction <= 8 &&
                      sp - source->address <= 32 && source->address < sp &&
                      alarm.kind != Alarm::Kind::Undefined;

  if (popped && !top.guessed && sp != top.registers.game_sp) {
    const auto words = static_cast<std::int32_t>(top.registers.game_sp - sp) / 4;
    crash.message = fmt::format(
        "{} returns to {}, which is no return address: it pushes {} {} than it pops.", victim,
        alarm.address, counted(static_cast<std::uint64_t>(std::abs(words)), "word"),
        words > 0 ? "more" : "fewer");
    clobbers.push_back(native_finding(kClobberedRegister, alarm.position, crash.stack,
                                      crash.stack.front().routine + " returns with sp changed."));
  } else if (popped) {
    const auto writer = blame(run, {source->address, 4}, alarm.position);
    // If the routine pushed this value itself, LR was already wrong, and the push is not the cause.
    const bool pushed = writer && writer->write.store.instruction - top.entry <= 8;
    if (writer && !writer->stack.empty() && !pushed)
      crash = smashed_return(run, alarm, *writer, victim);
  } else if (source && alarm.kind != Alarm::Kind::Undefined && alarm.address &&
             source->instruction - crash.caller + 32 <= 32) {
    crash.message += fmt::format(" The pointer was read from {}.",
                                 scratch.program().describe_data({source->address, 4}));
  }
  clobbers.insert(clobbers.begin(), std::move(crash));
  return clobbers;
}

ExplainedFinding explain_assert(Run& run, const Alarm& alarm) {
  Stack stack = without_passive_top(stack_at(run, alarm.position));
  const std::string message = fmt::format("{} reports a fatal error: \"{}\".",
                                          describe_top(stack, run), printable(alarm.text));
  return native_finding(kAssert, alarm.position, std::move(stack), message);
}

}  // namespace procscope
