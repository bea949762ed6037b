#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "platform/speaker.h"

namespace procscope::ui {

/// The default sound device. Where there is none, it is silent, and that is no error.
class Sound {
 public:
  /// From 0 to 1. The device is opened the first time that the volume is above 0, and is paused at
  /// 0.
  void set_volume(float volume);
  /// Left and right samples at Player::kSampleRate. May be called from any thread. Never blocks:
  /// samples that would make the sound lag, as in fast-forward, are dropped.
  void play(std::span<const std::int16_t> samples) const;

 private:
  bool tried_ = false;
  /// Set before `volume_` first becomes more than 0, so play() can use it without a lock.
  std::unique_ptr<platform::Speaker> speaker_;
  std::atomic<float> volume_ = 0;
};

}  // namespace procscope::ui
