#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/position.h"

namespace procscope {

/// A bit for each button that is held, in the order of kButtonNames, which is the hardware's.
using Buttons = std::uint16_t;
constexpr std::array<std::string_view, 10> kButtonNames = {"A",    "B",  "Select", "Start", "Right",
                                                           "Left", "Up", "Down",   "R",     "L"};

/// Reads names in any case, joined by `+`, commas or spaces; "none", "-" and nothing at all are
/// no button. Throws Error.
Buttons parse_buttons(std::string_view text);
/// As in "A+Up" or "none".
std::string describe_buttons(Buttons buttons);

/// All that reaches the game from outside, at the start of one frame.
struct FrameInput {
  Buttons buttons = 0;
  bool reset = false;
  /// A savestate file to load, for States::import_state().
  std::shared_ptr<const Bytes> state;
  /// States::checksum() when the frame before ended. Only some frames have one.
  std::optional<std::uint32_t> checksum;
};

/// A change that the user made to memory or to a register, at any position.
struct Poke {
  Position position;
  /// 0 to 15, or 16 for the CPSR; its value is four little-endian bytes. Empty for memory.
  std::optional<std::uint8_t> cpu_register;
  Address address;
  Bytes bytes;
};

/// The input of frames 0 to size() - 1, in about two bytes a frame.
class InputLog {
 public:
  Frame size() const { return buttons_.size(); }
  FrameInput at(Frame frame) const;
  void append(const FrameInput& input);
  /// Forgets `frame` and all after it, but not the pokes at its very start.
  void cut(Frame frame);

  /// In order.
  std::span<const Poke> pokes() const { return pokes_; }
  /// Also forgets all input after the poke's position.
  void add(Poke poke);

 private:
  std::vector<Buttons> buttons_;
  /// The frames that have more than buttons.
  std::map<Frame, FrameInput> unusual_;
  std::vector<Poke> pokes_;
};

/// Where a run began.
struct RunOrigin {
  /// The ROM is named by its CRC-32, and never stored.
  std::uint32_t rom_checksum = 0;
  std::string emulator_version;
  /// Checkpoint::machine, at frame 0.
  Bytes first_state;
};

/// A run that can be played again.
struct Recording {
  RunOrigin origin;
  InputLog input;
};

/// Keeps a run's input in a file. Each method may throw Error.
class InputSink {
 public:
  virtual ~InputSink() = default;
  /// Frames come in order from 0. If the run goes back and gets new input, an earlier frame comes
  /// again: it replaces that frame and all after it.
  virtual void write(Frame frame, const FrameInput& input) = 0;
  /// A poke comes after its frame's input, unless it is at the very start of the frame. It replaces
  /// everything after its position.
  virtual void write_poke(const Poke& /*poke*/) {}
  /// Called while the game is stopped, so that a sink can flush its file at regular times.
  virtual void idle() {}
  virtual void close() = 0;
};

}  // namespace procscope
