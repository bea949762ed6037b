#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "app/cli/options.h"
#include "debug/carry_over.h"
#include "debug/debugger.h"

namespace procscope {

/// What a subcommand will do with a game.
enum class Use : std::uint8_t {
  /// Only reads memory: nothing is written into a running emulator.
  Look,
  /// A run with no user input, at full speed.
  Batch,
  Console,
  /// The only use that keeps the battery save.
  Window,
};

/// The opened target that the command line names, with its symbols and input.
struct Game {
  std::unique_ptr<Target> target;
  /// With the symbols, the scripted input and the recording filled in.
  RunOptions run;
  /// A description of each symbol file that was loaded.
  std::vector<std::string> symbol_files;
  /// The ROM and the symbol files, which a rebuild changes.
  std::vector<std::filesystem::path> files;
  /// procscope started the game, so it is at its beginning. False if procscope attached to an
  /// emulator, where the game is in the middle of play.
  bool started_here = false;
  /// How many frames it takes to play all of --keys.
  Frame keys_length = 0;
  NameBook names{{}, {}};
};

/// Opens the target that `options` names. With `old`, the target is a new build of that run's
/// cartridge, and starts with the same save memory as that run did. Throws Error.
Game open_game(const Options& options, Use use, const CarryOver* old = nullptr);

/// Puts an opened game under a Debugger.
std::unique_ptr<Debugger> debug_game(Game game, const Options& options);

/// Whether `target` names an emulator that is already running.
bool is_running_emulator(const std::string& target);

}  // namespace procscope
