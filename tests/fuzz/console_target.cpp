// The console, on a toy Target that is thousands of times quicker to start than an emulator.

#include <utility>

#include "commands/arguments.h"
#include "commands/commands.h"
#include "commands/output/reply.h"
#include "debug/debugger.h"
#include "debuginfo/text_lines.h"
#include "guest/error.h"
#include "guest/text.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/fuzz/small_game.h"
#include "trace/snapshot_events.h"

namespace procscope::test {

namespace {

/// In each frame every proc dispatches its current instruction. Memory never changes.
class ToyTarget final : public Target, Player, States {
 public:
  /// Odd numbers are FE9, which cannot be rewound.
  explicit ToyTarget(std::uint8_t which)
      : which_(which), game_(which), snapshot_(decode_snapshot(game_.guest())) {}

  std::string description() const override { return "a toy"; }
  const Profile& profile() const override { return game_.profile; }
  Capabilities capabilities() const override {
    return {.events = kSnapshotEvents | EventMask{EventKind::Instruction, EventKind::Write},
            .exact = true,
            .driven = true};
  }
  const Memory& memory() const override { return game_.memory; }
  Memory capture() const override { return game_.memory; }
  Frame frame() const override { return place_.frame; }
  void set_interest(const Interest& interest) override { interest_ = interest; }
  Player* player() override { return profile().thumb ? this : nullptr; }
  States* states() override { return profile().thumb ? this : nullptr; }

  RunResult run(EventSink& sink) override {
    const std::size_t count = snapshot_.procs.size();
    const auto now = [&](EventKind kind) {
      return Event{.kind = kind, .frame = frame(), .clock = frame() * 16 + place_.turn};
    };
    if (!std::exchange(place_.attached, true)) {
      bool stop = false;
      for (const Event& event : attach_events(snapshot_, {})) stop |= sink.on_event(event);
      if (stop) return RunResult::Stopped;
    }
    while (place_.turn < count) {
      const Proc& proc = snapshot_.procs[place_.turn++];
      Event event = now(EventKind::Instruction);
      event.proc = proc.address;
      event.address = proc.cursor;
      if (interest_.events.has(event.kind) && sink.on_event(event)) return RunResult::Stopped;
    }
    ++place_.turn;
    const Event end = now(EventKind::FrameEnd);
    place_ = {frame() + 1, 0, true};
    sink.on_event(end);
    return RunResult::FrameEnded;
  }

 private:
  struct Place {
    Frame frame = 0;
    std::size_t turn = 0;
    bool attached = false;
  };

  void set_buttons(Buttons /*buttons*/) override {}
  void reset() override {}
  void set_video(bool /*on*/) override {}
  void set_audio(bool /*on*/) override {}
  Picture picture() const override { return {}; }
  std::vector<std::int16_t> take_audio() override { return {}; }
  void store_battery() override {}

  Checkpoint checkpoint() override { return {Bytes(64), std::make_shared<Place>(place_)}; }
  void restore(const Checkpoint& checkpoint) override {
    place_ = checkpoint.observer ? *static_cast<const Place*>(checkpoint.observer.get()) : Place{};
  }
  std::unique_ptr<Target> copy() const override { return std::make_unique<ToyTarget>(which_); }
  Bytes export_state() override { return {}; }
  void import_state(std::span<const std::uint8_t> /*file*/) override {}
  std::uint32_t checksum() const override { return 0; }
  std::uint32_t rom_checksum() const override { return 0; }
  std::string emulator_version() const override { return "toy"; }

  std::uint8_t which_;
  SmallGame game_;
  Snapshot snapshot_;
  Interest interest_;
  Place place_;
};

/// A fuzzer must not choose paths on this machine.
bool names_a_file(std::string_view line) {
  try {
    const Command* command = find_command(Arguments(line).word("a command"));
    return command != nullptr && command->usage.find("FILE") != std::string_view::npos;
  } catch (const Error&) {
    return false;
  }
}

void finish_move(Debugger& debugger) {
  constexpr int kMostAdvances = 20;
  for (int i = 0; i < kMostAdvances && debugger.moving(); ++i) debugger.advance();
  if (debugger.moving()) debugger.interrupt();
}

void run_console(FuzzInput input) {
  if (input.empty()) return;
  auto target = std::make_unique<ToyTarget>(input[0]);
  const auto symbols = std::make_shared<SymbolTable>(SmallGame(input[0]).symbols);
  Debugger debugger(std::move(target), {.symbols = symbols, .history = 1U << 20U});

  constexpr std::size_t kMostLines = 24;
  TextLines lines(as_text(input.subspan(1)), "input");
  for (auto line = lines.next(); line && lines.number() <= kMostLines; line = lines.next()) {
    complete(*debugger.view(), *line);
    if (names_a_file(*line)) continue;
    if (const std::optional<Reply> reply = execute(debugger, *line)) {
      const std::string text = reply_text(*reply);
      require(text.find_first_of("\x1B\r\a\b") == std::string::npos, "no reply has a control code");
    }
    finish_move(debugger);
  }
}

std::vector<std::string> console_seeds() {
  std::vector<std::string> seeds;
  for (const std::string engine : {"0", "1"}) {
    for (
        const char* script :
        {"step 3\nnext\nfinish #2\nframe 2\ncontinue 5\nwhere\nback 2\nback-frame\ngoto 3\npause\n",
         "break exec Fade* after 2\nbreak start \"Fade\"\nbreak finding\nbreaks\nc\nback-continue\n"
         "delete 1\nuntil Script_Fade+0x0\nbreak ap *\nbreak end 0x08100000\n",
         "tree\nap\nap 0\nproc #1\nlist Fade\nwhy\nwhy #1\nfindings\nhelp\nhelp break\nquit\n",
         "watch #1 lock\nwatch ap 0 timer\nwatch Fade 0x2C:2\npress A+Up\nf 4\nreset\nf\n"
         "goto start #1 0\ngoto finding 1\n"}) {
      seeds.push_back(engine + script);
    }
  }
  return seeds;
}

}  // namespace

FuzzTarget console_target() { return {"console", run_console, console_seeds}; }

}  // namespace procscope::test
