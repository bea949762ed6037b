#include "platform/speaker.h"

#include <deque>
#include <mutex>
#include <vector>

#include "guest/error.h"
#include "platform/windows/api.h"

namespace procscope::platform {

namespace {

class WaveSpeaker final : public Speaker {
 public:
  explicit WaveSpeaker(DWORD sample_rate) {
    const WAVEFORMATEX format{.wFormatTag = WAVE_FORMAT_PCM,
                              .nChannels = 2,
                              .nSamplesPerSec = sample_rate,
                              .nAvgBytesPerSec = 4 * sample_rate,
                              .nBlockAlign = 4,
                              .wBitsPerSample = 16};
    if (waveOutOpen(&device_, WAVE_MAPPER, &format, 0, 0, CALLBACK_NULL) != MMSYSERR_NOERROR) {
      throw Error("Windows has no sound device that will play.");
    }
  }
  ~WaveSpeaker() override {
    rest(true);
    waveOutClose(device_);
  }

  void rest(bool resting) override {
    const std::lock_guard lock(mutex_);
    resting_ = resting;
    if (resting) waveOutReset(device_);
    drop_played();
  }

  std::size_t queued() override {
    const std::lock_guard lock(mutex_);
    drop_played();
    std::size_t count = 0;
    for (const Block& block : blocks_) count += block.samples.size();
    return count;
  }

  void queue(std::span<const std::int16_t> samples) override {
    const std::lock_guard lock(mutex_);
    if (resting_ || samples.empty()) return;
    Block& block = blocks_.emplace_back();
    block.samples.assign(samples.begin(), samples.end());
    block.header = {.lpData = reinterpret_cast<char*>(block.samples.data()),
                    .dwBufferLength = static_cast<DWORD>(samples.size_bytes())};
    waveOutPrepareHeader(device_, &block.header, sizeof(WAVEHDR));
    if (waveOutWrite(device_, &block.header, sizeof(WAVEHDR)) != MMSYSERR_NOERROR) {
      block.header.dwFlags |= WHDR_DONE;
    }
  }

 private:
  /// The device keeps pointers into a block until it has played that block.
  struct Block {
    std::vector<std::int16_t> samples;
    WAVEHDR header{};
  };

  void drop_played() {
    while (!blocks_.empty() && (blocks_.front().header.dwFlags & WHDR_DONE) != 0) {
      waveOutUnprepareHeader(device_, &blocks_.front().header, sizeof(WAVEHDR));
      blocks_.pop_front();
    }
  }

  HWAVEOUT device_ = nullptr;
  std::mutex mutex_;
  std::deque<Block> blocks_;
  bool resting_ = true;
};

}  // namespace

std::unique_ptr<Speaker> open_speaker(int sample_rate) {
  return std::make_unique<WaveSpeaker>(sample_rate);
}

}  // namespace procscope::platform
