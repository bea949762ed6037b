#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "target/target.h"

namespace procscope {

/// The bytes of a cartridge, ready to run.
struct Rom {
  /// What messages call it, as in "hack.gba".
  std::string name;
  Bytes bytes;
};

/// Reads a .gba, an .elf, or a .zip that holds one ROM, told apart by content, and applies the UPS,
/// BPS or IPS `patch` unless that is empty. Neither file is written. Throws Error.
Rom load_rom(const std::filesystem::path& path, const std::filesystem::path& patch = {});

/// Throws Error unless `rom` has a cartridge's header and size.
void check_rom(const Rom& rom);

/// The ROM image of a linked program. Throws Error.
Rom rom_from_elf(std::span<const std::uint8_t> elf, std::string name);

/// Where mGBA keeps the battery save of the ROM at `rom`.
std::filesystem::path battery_path(const std::filesystem::path& rom);

/// An empty path means no file.
struct CartridgeOptions {
  /// A savestate of mGBA's to start from, in place of power-on.
  std::filesystem::path state;
  /// The battery save to start with. It has to exist.
  std::filesystem::path save;
  /// The battery save to use if `save` is empty, as from battery_path(). It need not exist.
  std::filesystem::path battery;
  /// Whether the game's saves are written to that file.
  bool keep_battery = false;
  /// A dump of the console's BIOS, in place of mGBA's own.
  std::filesystem::path bios;
  /// A Checkpoint::machine from any build of the game. If given, the game starts with its save
  /// memory instead of the save file's.
  Bytes save_from;
};

/// Puts `rom` into an embedded mGBA, stopped before its first frame.
///
/// The game first runs in another machine, to check the profile against memory and to find the
/// addresses that the profile lacks. Throws Error if a file is invalid, or if the game has no proc
/// engine.
std::unique_ptr<Target> open_cartridge(Rom rom, const CartridgeOptions& options = {},
                                       const TargetOptions& target = {});

}  // namespace procscope
