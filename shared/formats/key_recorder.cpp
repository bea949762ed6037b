#include <fmt/core.h>

#include <utility>

#include "formats/key_file.h"
#include "formats/output_file.h"

namespace procscope {

namespace {

/// Writes a line when its buttons are released. Rewrites the whole file if the run goes back and
/// gets new input.
class KeyRecorder final : public InputSink {
 public:
  explicit KeyRecorder(const std::filesystem::path& path) : file_(path, OutputKind::KeyFile) {
    flush();
  }
  ~KeyRecorder() override { close_quietly(*this); }

  void write(Frame frame, const FrameInput& input) override {
    if (frame < next_frame_) forget_from(frame);
    next_frame_ = frame + 1;

    const bool loaded = input.state != nullptr;
    const bool special = input.reset || loaded;
    if (!special && is_open() && runs_.back().buttons == input.buttons &&
        runs_.back().last + 1 == frame) {
      runs_.back().last = frame;
    } else if (special || input.buttons != 0) {
      runs_.push_back({frame, frame, input.buttons, input.reset, loaded});
    }
    idle();
  }

  void idle() override {
    if (file_.due()) flush();
  }

  void close() override {
    if (std::exchange(closed_, true)) return;
    flush();
    file_.close();
  }

 private:
  /// Frames with the same buttons. A reset or a loaded state comes before the first.
  struct Run {
    Frame first = 0;
    Frame last = 0;
    Buttons buttons = 0;
    bool reset = false;
    bool loaded = false;
  };

  bool is_open() const { return runs_.size() > written_; }

  void forget_from(Frame frame) {
    if (written_ > 0 && runs_[written_ - 1].last >= frame) {
      file_.restart();
      written_ = 0;
      has_title_ = false;
    }
    while (!runs_.empty() && runs_.back().first >= frame) runs_.pop_back();
    if (!runs_.empty()) runs_.back().last = std::min(runs_.back().last, frame - 1);
    next_frame_ = frame;
    flush();
  }

  void flush() {
    std::string text;
    if (!std::exchange(has_title_, true)) {
      text = fmt::format("{}{}\n", kKeyFileTitle, kKeyFileVersion);
    }
    const bool still_held = !closed_ && is_open() && runs_.back().last + 1 == next_frame_;
    for (; written_ < runs_.size() - (still_held ? 1 : 0); ++written_) {
      text += lines_for(runs_[written_]);
    }
    file_.write(text);
  }

  static std::string lines_for(const Run& run) {
    std::string text;
    if (run.loaded) {
      text += fmt::format("# A state was loaded at frame {}; only a recording can repeat that.\n",
                          run.first);
    }
    if (run.reset) text += fmt::format("{} reset\n", run.first);
    if (run.buttons == 0) return text;
    text += std::to_string(run.first);
    if (run.last != run.first) text += fmt::format("-{}", run.last);
    return fmt::format("{} {}\n", text, describe_buttons(run.buttons));
  }

  OutputFile file_;
  std::vector<Run> runs_;
  /// How many of `runs_` are in the file.
  std::size_t written_ = 0;
  Frame next_frame_ = 0;
  bool has_title_ = false;
  bool closed_ = false;
};

}  // namespace

std::unique_ptr<InputSink> open_key_recorder(const std::filesystem::path& path) {
  return std::make_unique<KeyRecorder>(path);
}

}  // namespace procscope
