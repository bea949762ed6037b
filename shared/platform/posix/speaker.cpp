#include "platform/speaker.h"

#include <SDL.h>

#include "guest/error.h"
#include "platform/process.h"

/// A function of SDL. The library is loaded on first use: it needs 50 more, and loading those would
/// double the start-up time of every command.
#define SDL(name) reinterpret_cast<decltype(&SDL_##name)>(find_in_sdl("SDL_" #name))

namespace procscope::platform {

namespace {

void* find_in_sdl(const char* name) {
  static void* const library = load_library("libSDL2-2.0.so.0");
  return find_in_library(library, name);
}

class SdlSpeaker final : public Speaker {
 public:
  explicit SdlSpeaker(int sample_rate) {
    SDL(SetHint)(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    const SDL_AudioSpec wanted{
        .freq = sample_rate, .format = AUDIO_S16SYS, .channels = 2, .samples = 1024};
    // Opening a device that is not there makes ALSA fill the terminal with complaints.
    if (SDL(Init)(SDL_INIT_AUDIO) == 0 && SDL(GetNumAudioDevices)(0) != 0) {
      device_ = SDL(OpenAudioDevice)(nullptr, 0, &wanted, nullptr, 0);
    }
    if (device_ != 0) return;
    const std::string reason = SDL(GetError)();
    SDL(Quit)();
    throw Error(reason);
  }
  ~SdlSpeaker() override {
    SDL(CloseAudioDevice)(device_);
    SDL(Quit)();
  }

  void rest(bool resting) override {
    SDL(PauseAudioDevice)(device_, resting ? 1 : 0);
    if (resting) SDL(ClearQueuedAudio)(device_);
  }
  std::size_t queued() override { return SDL(GetQueuedAudioSize)(device_) / sizeof(std::int16_t); }
  void queue(std::span<const std::int16_t> samples) override {
    SDL(QueueAudio)(device_, samples.data(), static_cast<Uint32>(samples.size_bytes()));
  }

 private:
  SDL_AudioDeviceID device_ = 0;
};

}  // namespace

std::unique_ptr<Speaker> open_speaker(int sample_rate) {
  return std::make_unique<SdlSpeaker>(sample_rate);
}

}  // namespace procscope::platform
