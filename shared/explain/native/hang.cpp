#include "explain/native/hang.h"

#include "cpu/branches.h"
#include "explain/blame.h"
#include "explain/native/alarms.h"
#include "guest/format.h"
#include "target/gba.h"

namespace procscope {

namespace {

/// Keeps the shallowest stack seen from frame `from` on. The routine at its top is the one that
/// loops, because every routine that it calls returns.
class LoopRecorder : public StackRecorder {
 public:
  LoopRecorder(const Playback& machine, Frame from) : StackRecorder(machine), from_(from) {}

  bool before_instruction(Position position, const Registers& registers) override {
    StackRecorder::before_instruction(position, registers);
    if (position.frame < from_ || frames().size() >= depth_) return false;
    depth_ = frames().size();
    loop =
        stack(start_of_instruction(machine().memory(), registers.pc(), registers.thumb()), depth_);
    const bool seen_to_begin = depth_ != 0 && !frames().back().guessed;
    entered = seen_to_begin ? frames().back().called_at : position;
    return false;
  }

  Stack loop;
  Position entered;

 private:
  void guessed_anew() override { depth_ = SIZE_MAX; }

  Frame from_;
  std::size_t depth_ = SIZE_MAX;
};

/// A bit that has to be set for the VBlank interrupt to come.
struct InterruptSwitch {
  const char* name;
  Address address;
  std::uint32_t bit;
};
constexpr auto kSwitches = std::to_array<InterruptSwitch>({{"IE", Address(0x04000200), 1},
                                                           {"DISPSTAT", Address(0x04000004), 8},
                                                           {"IME", Address(0x04000208), 1}});

/// The last store that cleared the switch.
std::optional<Blame> who_turned_off(Run& run, const InterruptSwitch& off, Position end) {
  std::optional<Write> found;
  visit_writes(run, {{off.address, 1}}, end, 0, [&](const Write& write) {
    found = write;
    return (write.store.previous & off.bit) == 0;
  });
  if (!found || found->source != Write::Source::Store) return std::nullopt;
  return blame_for(run, *found);
}

/// Tries on the scratch machine whether the game goes on with the switch turned on. A routine may
/// turn interrupts off on purpose, and then loop for a reason of its own.
bool is_all_that_it_lacks(Run& run, const InterruptSwitch& off, Position now) {
  constexpr Frame kPatience = 10;
  Scratch& scratch = run.scratch();
  scratch.go_to(now);
  Cpu& cpu = *scratch.target().cpu();
  const Bytes on = {
      static_cast<std::uint8_t>(scratch.memory().u8(off.address).value_or(0) | off.bit)};
  cpu.write_memory(off.address, on);
  scratch.run_to(Position::start_of(now.frame + kPatience));
  return cpu.last_main_loop() >= now.frame;
}

}  // namespace

ExplainedFinding explain_hang(Run& run, Frame since, Frame frame) {
  const Scratch& scratch = run.scratch();
  const Position end = Position::start_of(frame);
  LoopRecorder recorder(scratch, frame - 2);
  record_until(run, end, recorder);
  const Stack whole = recorder.loop.empty() ? recorder.stack() : recorder.loop;
  const Stack stack = without_passive_top(whole);
  const std::string place = describe_top(stack, scratch);
  const bool asleep = gba::kBios.contains(whole.front().address);

  const std::string_view junk = non_code_at(scratch.memory(), whole.front().address);
  ExplainedFinding hang = native_finding(
      asleep || junk.empty() ? kHang : kCrash,
      recorder.loop.empty() ? Position::start_of(since + 1) : recorder.entered, stack,
      fmt::format("The main loop has not come round since frame {}: ", since));
  hang.frame = since;
  if (hang.kind == kCrash) {
    hang.message += fmt::format("the CPU is at {}, which is {}.", place, junk);
    return hang;
  }
  hang.message += asleep ? fmt::format("{} waits in the BIOS for an interrupt.", place)
                         : fmt::format("the game loops in {}.", place);

  const auto* off = std::ranges::find_if(kSwitches, [&](const InterruptSwitch& each) {
    return (scratch.memory().u8(each.address).value_or(0) & each.bit) == 0;
  });
  if (off == kSwitches.end()) return hang;
  hang.message += fmt::format(" The VBlank interrupt is off in {}", off->name);
  const auto writer = who_turned_off(run, *off, end);
  hang.message += writer ? ": " + writer->sentence + "." : ".";
  if (!writer || !(asleep || is_all_that_it_lacks(run, *off, end))) return hang;
  return native_finding(kHang, writer->write.store.asked_at, writer->stack, hang.message);
}

}  // namespace procscope
