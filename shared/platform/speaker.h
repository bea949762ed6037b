#pragma once

#include <cstdint>
#include <memory>
#include <span>

namespace procscope::platform {

/// The default sound device, which plays a queue of left and right samples. Any thread may use it.
class Speaker {
 public:
  virtual ~Speaker() = default;
  /// Pauses or resumes playback. It starts paused, and pausing clears the queue.
  virtual void rest(bool resting) = 0;
  /// How many samples wait to be played.
  virtual std::size_t queued() = 0;
  virtual void queue(std::span<const std::int16_t> samples) = 0;
};

/// Throws Error if there is no device.
std::unique_ptr<Speaker> open_speaker(int sample_rate);

}  // namespace procscope::platform
