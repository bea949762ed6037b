#pragma once

#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "formats/input.h"

namespace procscope {

/// A recorded key file begins with this comment and its version.
constexpr std::string_view kKeyFileTitle = "# procscope keys ";
constexpr std::uint64_t kKeyFileVersion = 1;

/// Scripted input: what a key file holds on each frame. See docs/formats.md.
class KeyScript {
 public:
  /// No button is ever held.
  KeyScript() = default;
  /// `source` names the text in messages. Throws Error, naming the line.
  KeyScript(std::string_view text, std::string_view source);

  /// The buttons of `frame`, and whether it starts with a reset. Frames may come in any order.
  FrameInput at(Frame frame) const;
  /// How many frames it takes to play every line. A button that is held for ever counts as one
  /// frame.
  Frame length() const;

 private:
  /// What is held from `frame` until the next change.
  struct Change {
    Frame frame = 0;
    Buttons buttons = 0;
  };

  /// Both are sorted by frame.
  std::vector<Change> changes_;
  std::vector<Frame> resets_;
};

/// Throws Error.
KeyScript read_key_file(const std::filesystem::path& path);

/// Records a key file. Throws Error if `path` cannot be written or is a ROM or a save.
std::unique_ptr<InputSink> open_key_recorder(const std::filesystem::path& path);

}  // namespace procscope
