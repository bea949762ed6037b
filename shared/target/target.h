#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/input.h"
#include "target/cpu.h"

namespace procscope {

/// The options that all Targets share.
struct TargetOptions {
  /// The user's choice. Without one, the game's code picks a built-in profile.
  std::optional<Profile> profile;
  /// May name the engine's addresses. Never null.
  std::shared_ptr<const SymbolTable> symbols = std::make_shared<SymbolTable>();
};

struct Capabilities {
  /// The kinds that it can report.
  EventMask events;
  /// Its events come from hooks and miss nothing, and it can stop the guest at an event.
  bool exact = false;
  /// It is a game and not a dump.
  bool runs = true;
  /// The guest runs only inside run(), as fast as that is called. If false, the emulator runs the
  /// guest by itself.
  bool driven = false;
  /// The rate of Event::clock.
  double ticks_per_second = 60;
  double frames_per_second = 60;
  /// 0 unless the clock counts CPU cycles.
  std::uint64_t cycles_per_frame = 0;
};

/// The events that the owner of a Target wants. The others cost nothing.
struct Interest {
  /// Attached, FrameEnd, Reset and Gap come whether they are asked for or not.
  EventMask events;
  /// At these kinds, and at Attached, memory is as the event left it and the sink may stop the
  /// guest. A guest that is not `driven` has to be paused for each such event, which is slow. At
  /// other kinds it runs ahead of its events.
  EventMask stops;
  /// Ranges of 1, 2 or 4 bytes, for Write events.
  std::vector<AddressRange> watched;

  bool operator==(const Interest&) const = default;
};

enum class RunResult : std::uint8_t {
  /// The sink asked for it, and the guest stands still until the next run().
  Stopped,
  /// A FrameEnd was the last event. If that kind is in Interest::stops, the guest stands still.
  FrameEnded,
  /// No frame ended for a short time, as in a paused emulator or a script that loops. Call again.
  Pending,
  /// The game or the emulator is gone, and all of its events have been delivered.
  Closed,
};

/// How long run() has waited for the current frame to end, in real time.
struct Stall {
  /// The time in which the guest's memory was changing, and the time since its last change.
  double seconds_running = 0, seconds_still = 0;
  /// The proc instruction that is under way; null if there is none, or it is not known.
  Address proc, instruction;
};

struct Picture {
  std::uint32_t width = 0, height = 0;
  /// Row by row; the bytes of a pixel are red, green, blue and 255.
  std::vector<std::uint32_t> pixels;
};

/// The part of a Target that lets procscope play the game.
class Player {
 public:
  static constexpr int kSampleRate = 48000;

  virtual ~Player() = default;
  /// These two are called between frames only. A reset is reported by the next run().
  virtual void set_buttons(Buttons buttons) = 0;
  virtual void reset() = 0;
  /// Both start off, which is faster, and neither changes what the guest computes. Called between
  /// frames.
  virtual void set_video(bool on) = 0;
  virtual void set_audio(bool on) = 0;
  /// The last whole frame that was drawn.
  virtual Picture picture() const = 0;
  /// The sound since the last call, as left and right samples.
  virtual std::vector<std::int16_t> take_audio() = 0;
  /// Says that the frames from here on have been run before. What the game saves in them is not
  /// stored again, and no warning is repeated. Called between frames.
  virtual void set_replaying(bool /*on*/) {}
  /// Puts the game's last save on disk now, if the user keeps a battery save. That also happens by
  /// itself, soon after a save and before a reset or another state. A failure is a warning.
  virtual void store_battery() = 0;
  /// What the user should know, since the last call. Each has also been logged.
  virtual std::vector<std::string> take_warnings() { return {}; }
};

class Target;

/// All that a Target needs to go on from the start of a frame.
struct Checkpoint {
  /// The emulator's state and the save memory. Much of it stays the same from frame to frame.
  Bytes machine;
  /// The Target's own state: its frame, its clock, and what its hooks have pending. If it is null,
  /// the Target starts again from frame 0 and attaches to what `machine` holds.
  std::shared_ptr<const void> observer;
};

/// The part of a Target that can go back. Given the same input, a replay is exact.
class States {
 public:
  virtual ~States() = default;
  /// Between frames only.
  virtual Checkpoint checkpoint() = 0;
  /// At any stop. Throws Error if `machine` is not such a state.
  virtual void restore(const Checkpoint& checkpoint) = 0;

  /// Another machine with the same game, to restore() checkpoints into. It shares nothing that can
  /// change with this one, writes no file and warns of nothing.
  virtual std::unique_ptr<Target> copy() const = 0;

  /// A savestate file in the emulator's own format.
  virtual Bytes export_state() = 0;
  /// Between frames only. The frame count continues, and the next run() reports a Gap. If `file` is
  /// not a state of this game, throws Error and changes nothing.
  virtual void import_state(std::span<const std::uint8_t> file) = 0;
  /// Whether the savestate that was loaded last was saved from another build of the ROM.
  virtual bool state_is_of_another_build() const { return false; }

  /// A checksum of RAM, to detect a replay that differs from the original run.
  virtual std::uint32_t checksum() const = 0;
  virtual std::uint32_t rom_checksum() const = 0;
  /// As in "mGBA 0.10.1".
  virtual std::string emulator_version() const = 0;
};

/// A game in an emulator: what a plugin implements. One thread uses it at a time, though not
/// always the one that made it. Destroying it leaves the emulator as it was found.
class Target {
 public:
  virtual ~Target() = default;

  /// As in "hack.gba in mGBA 0.10.1" or "Dolphin (process 4312)".
  virtual std::string description() const = 0;
  /// Checked against memory, with its addresses found. The same for the Target's whole life.
  virtual const Profile& profile() const = 0;
  /// May change after a Gap, for example when hooks that failed at first have been installed.
  virtual Capabilities capabilities() const = 0;

  /// The guest as it is now. The reference is good for the Target's whole life.
  virtual const Memory& memory() const = 0;
  /// Memory that another thread may read, and keep for longer than the Target. At least the
  /// profile's engine_ranges() and video memory stay as they are now.
  virtual Memory capture() const = 0;
  /// The frame that is under way, or between two the one that comes next.
  virtual Frame frame() const = 0;

  /// Takes effect from the next event that the guest makes.
  virtual void set_interest(const Interest& interest) = 0;
  /// Delivers events, to the end of the frame at most, and for at most a tenth of a second or so.
  /// Events with the same clock belong to one guest instruction, and may still follow the one at
  /// which the sink asked to stop. Throws Error if it cannot go on.
  virtual RunResult run(EventSink& sink) = 0;
  /// Call this a few times a second while not calling run(), or a stopped guest resumes by itself.
  virtual void keep_alive() {}
  /// Whether the game has changed by itself while run() was not being called: it is gone, or a
  /// savestate was loaded, or its hooks have begun to work. If so, run() reaches Attached or
  /// returns Closed without waiting.
  virtual bool changed_by_itself() { return false; }
  /// Why the requested hooks do not work, as a sentence. Empty if they work, or none were
  /// requested.
  virtual std::string hook_problem() const { return {}; }
  /// Empty unless the guest keeps its own pace, and the Target can tell a hang from a pause.
  virtual std::optional<Stall> stall() const { return std::nullopt; }

  /// Each is null if the Target does not support that interface.
  virtual Player* player() { return nullptr; }
  virtual States* states() { return nullptr; }
  virtual Cpu* cpu() { return nullptr; }
};

}  // namespace procscope
