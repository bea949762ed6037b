#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "app/cli/options.h"
#include "debug/carry_over.h"
#include "debug/debugger.h"

namespace procscope {

/// What a subcommand wants a game for.
enum class Use : std::uint8_t {
  /// A look at memory: nothing is written into a running emulator.
  Look,
  /// A run with nobody there, as fast as it goes.
  Batch,
  Console,
  /// The only use that keeps the battery save.
  Window,
};

/// The target that the command line names, open, with all that goes with it.
struct Game {
  std::unique_ptr<Target> target;
  /// With the symbols, the scripted input and the recording filled in.
  RunOptions run;
  /// What each symbol file gave.
  std::vector<std::string> symbol_files;
  /// The ROM and the symbol files, which a rebuild changes.
  std::vector<std::filesystem::path> files;
  /// It is at its beginning, where an emulator that was attached to is in the middle of play.
  bool started_here = false;
  /// How many frames it takes to play all of --keys.
  Frame keys_length = 0;
  NameBook names{{}, {}};
};

/// With `old`, it is a new build of that run's cartridge, and starts with the save memory that the
/// run did. Throws Error.
Game open_game(const Options& options, Use use, const CarryOver* old = nullptr);

/// The same, under a Debugger.
std::unique_ptr<Debugger> debug_game(Game game, const Options& options);

/// Whether `target` names an emulator that is already running.
bool is_running_emulator(const std::string& target);

}  // namespace procscope
