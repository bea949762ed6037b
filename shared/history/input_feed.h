#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "formats/input.h"

namespace procscope {

/// Decides each frame's input: what the frame had before, or else a key file's and the player's.
class InputFeed {
 public:
  using Script = std::function<FrameInput(Frame)>;

  /// Unless it `remembers`, only `recorded` is kept, so that memory stays flat.
  InputFeed(InputLog recorded, Script script, bool remembers)
      : log_(std::move(recorded)), script_(std::move(script)), remembers_(remembers) {}

  /// These are for the next frame that starts, and each is new input. The exception is hold(),
  /// which follows a keyboard: letting go of a key in the past should not end the future.
  void press(Buttons buttons);
  void hold(Buttons buttons);
  void reset();
  void load_state(Bytes file);

  bool has_new_input() const { return has_new_input_; }
  /// For a move in time: what was asked for at one moment is not meant for another.
  void drop_new_input();

  const InputLog& log() const { return log_; }
  /// The input that `frame` had; or if it has had none, what it would get if nobody did anything.
  FrameInput foresee(Frame frame) const;
  /// The input for a frame that has none yet, or whose input is to be replaced.
  FrameInput take(Frame frame);
  /// Makes `input` that of `frame`, and forgets all later frames.
  void commit(Frame frame, const FrameInput& input);
  void commit(Poke poke) { log_.add(std::move(poke)); }

 private:
  InputLog log_;
  Script script_;
  bool remembers_;
  FrameInput next_;
  bool has_new_input_ = false;
};

}  // namespace procscope
