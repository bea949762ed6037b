#include "overlay/desktop/sound.h"

#include <SDL.h>
#include <spdlog/spdlog.h>

#include <vector>

#include "target/target.h"

namespace procscope::ui {
namespace {

constexpr std::size_t kChannels = 2;
constexpr std::size_t kSamplesPerMillisecond = Player::kSampleRate / 1000 * kChannels;
/// The game is paced by the clock and not by the device, so the queue needs slack both ways.
constexpr std::size_t kHeadStart = 40 * kSamplesPerMillisecond;
constexpr std::size_t kLongestQueue = 120 * kSamplesPerMillisecond;

}  // namespace

Sound::~Sound() {
  if (device_ != 0) SDL_CloseAudioDevice(device_);
  if (tried_) SDL_Quit();
}

void Sound::open() {
  tried_ = true;
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_AudioSpec wanted{};
  wanted.freq = Player::kSampleRate;
  wanted.format = AUDIO_S16SYS;
  wanted.channels = kChannels;
  wanted.samples = 1024;
  // Opening a device that is not there makes ALSA fill the terminal with complaints.
  if (SDL_Init(SDL_INIT_AUDIO) == 0 && SDL_GetNumAudioDevices(0) != 0) {
    device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
  }
  if (device_ == 0) spdlog::debug("Playing without sound. {}", SDL_GetError());
}

void Sound::set_volume(float volume) {
  if (volume_.exchange(volume) == volume) return;
  if (!tried_) open();
  if (device_ == 0) return;
  SDL_PauseAudioDevice(device_, volume == 0 ? 1 : 0);
  if (volume == 0) SDL_ClearQueuedAudio(device_);
}

void Sound::play(std::span<const std::int16_t> samples) const {
  const float volume = volume_;
  if (device_ == 0 || volume == 0) return;
  const std::size_t queued = SDL_GetQueuedAudioSize(device_) / sizeof(std::int16_t);
  if (queued > kLongestQueue) return;

  std::vector<std::int16_t> scaled(queued == 0 ? kHeadStart : 0);
  scaled.reserve(scaled.size() + samples.size());
  for (const std::int16_t sample : samples) {
    scaled.push_back(static_cast<std::int16_t>(static_cast<float>(sample) * volume));
  }
  SDL_QueueAudio(device_, scaled.data(), static_cast<Uint32>(scaled.size() * sizeof(scaled[0])));
}

}  // namespace procscope::ui
