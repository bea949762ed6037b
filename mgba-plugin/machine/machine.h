#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "target/target.h"

struct ARMCore;
struct GBA;
struct mCore;

namespace procscope::mgba {

/// The ROM, BIOS and save memory that a console starts with.
struct Media {
  std::shared_ptr<const Bytes> rom;
  /// Empty for mGBA's own BIOS, and for a save chip that was never written.
  Bytes bios, save;
};

/// Why a savestate that has loaded may still not run as it did where it was saved.
struct StateDoubts {
  /// It was saved from a ROM with the same title and another checksum.
  bool other_build = false;
  bool newer_mgba = false;
};

/// A Game Boy Advance in libmgba. It knows nothing of procs, and touches no file.
class Machine {
 public:
  /// The largest save chip.
  static constexpr std::size_t kSaveLimit = 0x20000;

  explicit Machine(Media media);
  ~Machine();
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  const Media& media() const { return media_; }
  ARMCore& cpu() const { return *cpu_; }
  GBA& board() const { return *board_; }
  const Memory& memory() const { return memory_; }
  /// A copy of all that can change, with the ROM shared.
  Memory capture() const;
  std::uint32_t ram_checksum() const;
  std::uint32_t rom_checksum() const;
  /// mGBA's guess at whether the ROM is a program to be sent over a link cable and run from RAM.
  bool seems_multiboot() const;
  /// As in "mGBA 0.10.1".
  static std::string version();

  /// CPU cycles since the last reset. During an instruction, the count at its start.
  std::uint64_t cycles() const;
  /// Runs to the end of the frame and returns true, or to a hold() and returns false.
  bool run();
  /// Whether an instruction runs next. If not, hardware events are due, which may move the clock
  /// far.
  bool at_instruction() const;
  /// Runs the next instruction, or the hardware events that are due. Returns whether the frame has
  /// ended.
  bool step();
  /// Call this only between instructions.
  Registers registers() const;
  /// The same as Cpu's methods of these names.
  void write_memory(Address address, std::span<const std::uint8_t> bytes);
  void write_register(std::size_t index, std::uint32_t value);
  /// A value of 1, 2 or 4 bytes from any mirror of memory() or of the save chip; 0 from elsewhere.
  std::uint32_t peek(Address address, std::uint32_t size) const;
  /// Whether the game has called the BIOS's Stop since the last call. mGBA wakes it at once.
  bool take_slept() { return std::exchange(slept_, false); }
  /// Ends run(), if that is under way, once the current instruction is done.
  void hold();
  /// Whether the game has jumped to where there is no memory, since the last reset or state.
  bool has_crashed() const { return crashed_; }
  void reset();
  void set_buttons(Buttons buttons);

  void set_video(bool on) { video_ = on; }
  Picture picture() const;
  void set_audio(bool on);
  std::vector<std::int16_t> take_audio();

  /// The save memory, with the size that its file should have.
  std::span<const std::uint8_t> save() const;
  /// Whether the game has written to it since the last call, even if that changed no byte.
  bool take_save_written();

  /// The whole state of the emulated machine, in a form of fixed size.
  Bytes state() const;
  /// Throws Error, and changes nothing, if `state` is not a result of state() for this game.
  void restore(std::span<const std::uint8_t> state);
  /// The save memory in a result of state(), for Media::save. Throws Error if `state` is invalid.
  static Bytes save_in(std::span<const std::uint8_t> state);
  /// A savestate file as mGBA writes it.
  Bytes export_state();
  /// Throws Error, and changes nothing, if `file` is not a savestate of this game.
  StateDoubts import_state(std::span<const std::uint8_t> file);

 private:
  struct Deinit {
    void operator()(mCore* core) const;
  };

  void finish_frame();
  void load_core_state(const void* state);
  void load_save(std::span<const std::uint8_t> save);

  /// The core points into these, so they come before it.
  Media media_;
  Bytes save_;
  std::size_t loaded_save_size_ = 0;
  std::vector<std::uint32_t> canvas_;

  std::unique_ptr<mCore, Deinit> core_;
  ARMCore* cpu_ = nullptr;
  GBA* board_ = nullptr;
  Memory memory_;

  bool running_ = false;
  bool crashed_ = false;
  bool slept_ = false;
  bool video_ = false;
  bool audio_ = false;
  int sound_phase_ = 0;
  std::vector<std::uint32_t> picture_;
  std::vector<std::int16_t> samples_;
};

}  // namespace procscope::mgba
