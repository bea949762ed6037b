#include "overlay/desktop/sound.h"

#include <spdlog/spdlog.h>

#include <utility>
#include <vector>

#include "guest/error.h"
#include "target/target.h"

namespace procscope::ui {
namespace {

constexpr std::size_t kChannels = 2;
constexpr std::size_t kSamplesPerMillisecond = Player::kSampleRate / 1000 * kChannels;
/// The game is timed by the clock and not by the sound device, so the queue needs a margin against
/// both running empty and growing too long.
constexpr std::size_t kHeadStart = 40 * kSamplesPerMillisecond;
constexpr std::size_t kLongestQueue = 120 * kSamplesPerMillisecond;

}  // namespace

void Sound::set_volume(float volume) {
  if (volume_ == volume) return;
  try {
    if (!std::exchange(tried_, true)) speaker_ = platform::open_speaker(Player::kSampleRate);
  } catch (const Error& error) {
    spdlog::debug("Playing without sound. {}", error.what());
  }
  volume_ = volume;
  if (speaker_) speaker_->rest(volume == 0);
}

void Sound::play(std::span<const std::int16_t> samples) const {
  const float volume = volume_;
  if (volume == 0 || !speaker_) return;
  const std::size_t queued = speaker_->queued();
  if (queued > kLongestQueue) return;

  std::vector<std::int16_t> scaled(queued == 0 ? kHeadStart : 0);
  scaled.reserve(scaled.size() + samples.size());
  for (const std::int16_t sample : samples) {
    scaled.push_back(static_cast<std::int16_t>(static_cast<float>(sample) * volume));
  }
  speaker_->queue(scaled);
}

}  // namespace procscope::ui
