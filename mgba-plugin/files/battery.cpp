#include "mgba-plugin/files/battery.h"

#include <fmt/core.h>

#include <utility>

#include "guest/error.h"
#include "guest/file.h"
#include "platform/files.h"

namespace procscope::mgba {

namespace {

/// A save is over after this many frames with no write. mGBA waits for the same time.
constexpr Frame kQuietFrames = 15;
/// A game that never stops writing has its memory stored this often.
constexpr Frame kLongestBurst = 180;

Bytes read_battery_file(const std::filesystem::path& path, bool required) {
  std::error_code unknown;
  if (!required && !std::filesystem::exists(path, unknown)) return {};
  return read_file(path, "battery save", kMebibyte);
}

/// Renaming a new file over the old one would succeed even if the user has made that read-only.
void check_writable(const std::filesystem::path& path) {
  using std::filesystem::perms;
  std::error_code unknown;
  const auto status = std::filesystem::status(path, unknown);
  if (!std::filesystem::exists(status)) return;
  constexpr perms kWrite = perms::owner_write | perms::group_write | perms::others_write;
  if (!std::filesystem::is_regular_file(status) || (status.permissions() & kWrite) == perms::none) {
    throw Error(fmt::format("{}: cannot write this file: it is read-only.", path.string()));
  }
}

/// The first of hack-2.sav, hack-3.sav and so on that does not exist.
std::filesystem::path unused_name_beside(const std::filesystem::path& path) {
  for (int number = 2;; ++number) {
    std::filesystem::path other = path;
    other.replace_filename(
        fmt::format("{}-{}{}", path.stem().string(), number, path.extension().string()));
    std::error_code unknown;
    if (!std::filesystem::exists(std::filesystem::symlink_status(other, unknown))) return other;
  }
}

/// The save memory as it will be when the game has stopped writing.
Bytes finished_save(const Machine& machine, Frame quiet_frames) {
  Machine ahead(machine.media());
  try {
    ahead.restore(machine.state());
  } catch (const Error&) {
    // mGBA may refuse the state of a game that has crashed, which will write no more.
    return {machine.save().begin(), machine.save().end()};
  }
  for (Frame frame = 0; frame < kLongestBurst && quiet_frames < kQuietFrames; ++frame) {
    ahead.run();
    quiet_frames = ahead.take_save_written() ? 0 : quiet_frames + 1;
  }
  return {ahead.save().begin(), ahead.save().end()};
}

}  // namespace

Battery::Battery(std::filesystem::path path, bool required)
    : path_(std::move(path)), on_disk_(read_battery_file(path_, required)) {
  try {
    save_ = parse_save_file(on_disk_);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", path_.string(), error.what()));
  }
}

void Battery::note_write() {
  if (!std::exchange(saving_, true)) burst_frames_ = 0;
  quiet_frames_ = 0;
}

void Battery::end_frame(const Machine& machine, const Warn& warn) {
  if (!saving_) return;
  ++quiet_frames_;
  ++burst_frames_;
  if (quiet_frames_ <= kQuietFrames && burst_frames_ < kLongestBurst) return;
  take(machine.save());
  write(warn);
}

void Battery::store(const Machine& machine, const Warn& warn) {
  if (saving_) take(finished_save(machine, quiet_frames_));
  write(warn);
}

void Battery::take(std::span<const std::uint8_t> memory) {
  save_.memory.assign(memory.begin(), memory.end());
  unwritten_ = true;
  saving_ = false;
}

void Battery::write(const Warn& warn) {
  if (!unwritten_) return;
  try {
    check_writable(path_);
    Bytes file = serialize(save_);
    const Bytes found = read_battery_file(path_, false);
    const bool changed_by_another = found != on_disk_ && found != file && !found.empty();
    const std::filesystem::path path = changed_by_another ? unused_name_beside(path_) : path_;
    if (found != file) platform::save_file(path, file);

    if (changed_by_another) {
      warn(fmt::format(
          "{0} was changed by another window or program, so it is left as it is. This game now "
          "saves to {1}. To play on from that save next time, rename it to {0}.",
          path_.string(), path.string()));
    } else if (failing_) {
      warn(fmt::format("The game's save is now in {}.", path.string()));
    }
    path_ = path;
    on_disk_ = std::move(file);
    unwritten_ = failing_ = false;
  } catch (const Error& error) {
    if (std::exchange(failing_, true)) return;
    warn(fmt::format(
        "{} The game goes on, but its saves will be lost when you close or reload it. Make that "
        "file writable, or keep a savestate in another folder.",
        error.what()));
  }
}

}  // namespace procscope::mgba
