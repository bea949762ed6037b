#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "formats/input.h"
#include "target/cpu.h"

struct mCore;

namespace procscope::test {

/// A demo's cartridge, by its name: "demo", "crowded".
std::filesystem::path demo_rom(std::string_view name);

/// libmgba used as its own front ends use it, with nothing of ours in it: what a traced game is
/// compared with.
class BareGba {
 public:
  explicit BareGba(const std::filesystem::path& rom, bool video = false);
  ~BareGba();
  BareGba(const BareGba&) = delete;
  BareGba& operator=(const BareGba&) = delete;

  mCore& core() const { return *core_; }
  void run(Frame frames, Buttons buttons = 0);

  /// Runs one instruction if at_instruction(), and else sees to the hardware.
  void step();
  bool at_instruction() const;
  Frame frame() const;
  std::uint64_t clock() const;
  Registers registers() const;

  /// The two RAMs and the ROM, live.
  Memory memory() const;
  /// As Picture::pixels.
  std::vector<std::uint32_t> pixels() const;

  /// These use the flags that mGBA's own window does.
  void save_state(const std::filesystem::path& path) const;
  bool load_state(const std::filesystem::path& path);

 private:
  mCore* core_;
  std::vector<std::uint32_t> canvas_;
};

}  // namespace procscope::test
