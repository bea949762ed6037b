#pragma once

#include <atomic>
#include <cstdint>
#include <span>

namespace procscope::ui {

/// The default sound device. Where there is none, it is silent, and that is no error.
class Sound {
 public:
  Sound() = default;
  ~Sound();
  Sound(const Sound&) = delete;
  Sound& operator=(const Sound&) = delete;

  /// From 0 to 1. The device is opened the first time that there is something to hear, and rests
  /// at 0.
  void set_volume(float volume);
  /// Left and right samples at Player::kSampleRate. May be called from any thread. Never blocks:
  /// what would make the sound lag, as in fast-forward, is dropped.
  void play(std::span<const std::int16_t> samples) const;

 private:
  void open();

  bool tried_ = false;
  std::atomic<std::uint32_t> device_ = 0;
  std::atomic<float> volume_ = 0;
};

}  // namespace procscope::ui
