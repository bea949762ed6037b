#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "mgba-plugin/files/save_file.h"
#include "mgba-plugin/machine/machine.h"

namespace procscope::mgba {

/// The one owner of a battery save's file.
///
/// A game saves with a burst of writes that can last several frames. The file gets the save memory
/// as it is after such a burst, and changes at no other time. So it never holds half a save, and
/// going back or loading a state does not touch it.
///
/// A file that something else has changed is left alone, and the saves go to a new file beside it.
class Battery {
 public:
  using Warn = std::function<void(std::string)>;

  /// Reads the file, if there is one. Throws Error if it is no battery save, or if it is
  /// `required` and missing.
  Battery(std::filesystem::path path, bool required);

  /// The save memory at power-on. Empty if there was no file.
  const Bytes& memory() const { return save_.memory; }

  /// Call this when the game has written to its save memory, unless that was a replay.
  void note_write();
  /// Call this after each frame. It stores a save once the game has stopped writing.
  void end_frame(const Machine& machine, const Warn& warn);
  /// Stores any save that is not on disk yet. If the game may be in the middle of saving, a copy of
  /// the machine runs on to finish the save. A failure is reported once, and the next call tries
  /// again.
  void store(const Machine& machine, const Warn& warn);

 private:
  void take(std::span<const std::uint8_t> memory);
  void write(const Warn& warn);

  std::filesystem::path path_;
  /// The last finished save, and whether it has still to be written.
  SaveFile save_;
  bool unwritten_ = false;
  /// The file as it was last read or written. Empty if there was none.
  Bytes on_disk_;
  /// The last write failed, and the user knows.
  bool failing_ = false;

  /// `saving_` is true during a burst of writes. `burst_frames_` counts from the burst's first
  /// write, and `quiet_frames_` from its last.
  bool saving_ = false;
  Frame burst_frames_ = 0, quiet_frames_ = 0;
};

}  // namespace procscope::mgba
