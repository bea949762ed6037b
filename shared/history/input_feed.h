#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "formats/input.h"

namespace procscope {

/// Decides each frame's input. A replayed frame gets its recorded input, and a new frame gets the
/// input of the key file and the player.
class InputFeed {
 public:
  using Script = std::function<FrameInput(Frame)>;

  /// If `remembers` is false, only `recorded` is kept, so that memory use does not grow.
  InputFeed(InputLog recorded, Script script, bool remembers)
      : log_(std::move(recorded)), script_(std::move(script)), remembers_(remembers) {}

  /// These apply to the next frame that starts, and each counts as new input. hold() follows a
  /// keyboard, and counts only if it adds a button: releasing a key in the past should not discard
  /// the recorded future.
  void press(Buttons buttons);
  void hold(Buttons buttons);
  void reset();
  void load_state(Bytes file);

  bool has_new_input() const { return has_new_input_; }
  /// Call this after a move in time, so that input meant for one moment is not used at another.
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
