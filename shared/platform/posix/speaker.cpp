#include "platform/speaker.h"

#include <SDL.h>

#include "guest/error.h"

namespace procscope::platform {

namespace {

class SdlSpeaker final : public Speaker {
 public:
  explicit SdlSpeaker(int sample_rate) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    const SDL_AudioSpec wanted{
        .freq = sample_rate, .format = AUDIO_S16SYS, .channels = 2, .samples = 1024};
    // Opening a device that is not there makes ALSA fill the terminal with complaints.
    if (SDL_Init(SDL_INIT_AUDIO) == 0 && SDL_GetNumAudioDevices(0) != 0) {
      device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    }
    if (device_ != 0) return;
    const std::string reason = SDL_GetError();
    SDL_Quit();
    throw Error(reason);
  }
  ~SdlSpeaker() override {
    SDL_CloseAudioDevice(device_);
    SDL_Quit();
  }

  void rest(bool resting) override {
    SDL_PauseAudioDevice(device_, resting ? 1 : 0);
    if (resting) SDL_ClearQueuedAudio(device_);
  }
  std::size_t queued() override { return SDL_GetQueuedAudioSize(device_) / sizeof(std::int16_t); }
  void queue(std::span<const std::int16_t> samples) override {
    SDL_QueueAudio(device_, samples.data(), static_cast<Uint32>(samples.size_bytes()));
  }

 private:
  SDL_AudioDeviceID device_ = 0;
};

}  // namespace

std::unique_ptr<Speaker> open_speaker(int sample_rate) {
  return std::make_unique<SdlSpeaker>(sample_rate);
}

}  // namespace procscope::platform
