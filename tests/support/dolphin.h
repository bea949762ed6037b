#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "demo/gc/record.h"
#include "guest/memory.h"
#include "guest/symbols.h"
#include "tests/support/display.h"
#include "tests/support/process.h"

namespace procscope::test {

struct DolphinOptions {
  /// One of the GameCube demo's variants.
  std::string demo = "demo";
  /// 1 is 60 frames a second, and 0 is as fast as it goes.
  int speed = 1;
  /// Draw, and do half a frame of other work. Without it a frame costs next to nothing.
  bool busy = false;
  /// An X display of its own, which press() needs.
  bool window = false;
  /// The Qt program, on such a display, and not dolphin-emu-nogui.
  bool qt = false;
  /// More of Dolphin's arguments.
  std::vector<std::string> arguments;
};

/// The real Dolphin, running the demo, until this is destroyed. It reaches the game's memory by
/// itself, so what it says is independent of the plugin. Each wait throws if it is in vain.
class Dolphin {
 public:
  /// Returns once the demo has run a frame.
  explicit Dolphin(const DolphinOptions& options = {});

  int pid() const { return process_->pid(); }
  Process& process() { return *process_; }
  /// "dolphin:PID", for the program's command line.
  std::string target() const { return "dolphin:" + std::to_string(pid()); }
  const std::filesystem::path& user_folder() const { return user_.path(); }
  const std::filesystem::path& elf() const { return elf_; }
  const std::shared_ptr<const SymbolTable>& symbols() const { return symbols_; }
  Address address_of(std::string_view symbol) const;

  /// All 32 MiB of Dolphin's RAM, live.
  std::span<const std::uint8_t> ram() const { return {ram_.get(), 32U << 20U}; }
  std::uint32_t load(Address address) const;
  void store(Address address, std::uint32_t value);
  /// Whether the engine's code or dictionaries differ from what the demo booted with.
  bool is_hooked() const { return engine_bytes() != engine_at_boot_; }

  /// How many frames the demo has begun.
  std::uint32_t frame() const;
  /// Waits until it has begun that many more.
  void wait_frames(std::uint32_t count) const;
  /// The demo then waits between two frames, running no proc, until release(). Returns at once.
  void hold_after(std::uint32_t frame);
  /// Does that after the frame that is under way, and waits for it.
  void hold();
  void release() { hold_after(UINT32_MAX); }
  /// The demo sets its engine up anew before its next frame.
  void soft_reset();
  /// One, and one more for each reset. The demo resets when it crashes.
  std::uint32_t boots() const;

  /// The demo's own record of what its engine did.
  std::uint32_t record_count() const;
  std::vector<GcRecordEntry> record(std::uint32_t from, std::uint32_t to) const;

  /// A key as xdotool names it. F10 pauses and resumes; F1 loads what save_state() saved.
  void press(const std::string& key) const;
  /// Presses F10, and waits until the game stands still.
  void pause() const;
  /// Has Dolphin write a savestate, and returns its path.
  std::filesystem::path save_state() const;
  /// In the Qt program, after Escape has stopped the demo, boots it again.
  void play_again();

 private:
  void await_demo();
  void map_ram();
  Address control(std::size_t offset) const;
  Bytes engine_bytes() const;

  std::filesystem::path elf_;
  std::shared_ptr<const SymbolTable> symbols_;
  TempDir user_;
  std::optional<Display> display_;
  std::unique_ptr<Process> process_;
  std::shared_ptr<std::uint8_t> ram_;
  Bytes engine_at_boot_;
};

}  // namespace procscope::test
