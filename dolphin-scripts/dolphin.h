#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "guest/error.h"
#include "target/target.h"

namespace procscope {

/// A Dolphin that is running on this machine.
struct RunningDolphin {
  int pid = 0;
  /// It has booted a game, whose memory we may read.
  bool has_game = false;
  /// As in "GFEE01". Empty with no game, and for homebrew that sets none.
  std::string game_id;
  /// Why it cannot be attached to, as when it is another user's; else empty.
  std::string problem;
};

/// Sorted by pid. Fast enough to call once a second.
std::vector<RunningDolphin> find_dolphins();

/// There is no Dolphin, or it runs no game, or the game has not set its engine up. Unlike other
/// errors, this one may be temporary, so a caller that can wait should try again.
class DolphinNotReady : public Error {
 public:
  using Error::Error;
};

/// The pid that plain `dolphin` means: the only one that runs a game. Throws Error.
int choose_dolphin(std::span<const RunningDolphin> dolphins);

/// Attaches to the Dolphin with `pid`, or else to the only one that runs a game. Throws Error.
///
/// With `read_only` nothing is ever written, and events come from snapshots. Otherwise hooks are
/// installed once memory has confirmed the profile. If the game does not answer them, as when it is
/// paused, the Target warns and uses snapshots. When the answer comes, it sends a Gap, and its
/// events are exact from then on.
///
/// run() gives Closed when Dolphin exits or stops its game. A game that is booted again needs a new
/// Target.
std::unique_ptr<Target> attach_dolphin(std::optional<int> pid, bool read_only,
                                       const TargetOptions& options);

struct DolphinLaunch {
  /// A disc image or a DOL. If `image` is given, this is only its name, as in "demo.dol".
  std::filesystem::path game;
  /// A game that is built in. It runs in a private user folder, so that the user's own settings
  /// and saves are neither used nor touched.
  std::span<const std::uint8_t> image;
  /// No window and no sound. Also implies a private user folder.
  bool headless = false;
  /// As fast as the machine goes, rather than at 60 frames a second.
  bool unthrottled = false;
  bool read_only = false;
};

/// Starts Dolphin on a game, waits for its engine, and attaches. That Dolphin is closed when the
/// Target is destroyed, or when this process ends in any way. A Dolphin that uses the user's own
/// saves asks before it closes. The program is $PROCSCOPE_DOLPHIN, or else is looked for on the
/// PATH and in /usr/games. Throws Error.
std::unique_ptr<Target> start_dolphin(const DolphinLaunch& launch, const TargetOptions& options);

/// Whether `path` has the extension of a game for Dolphin: .iso, .rvz, .dol and so on.
bool is_dolphin_game(const std::filesystem::path& path);
/// Whether `path` has the extension of a RAM dump or a Dolphin savestate: .raw, .s01 to .s99, .sav.
bool is_dolphin_dump(const std::filesystem::path& path);

/// Opens mem1.raw or a savestate, told apart by content. Its Target does not run: the first run()
/// reports what is alive and gives Closed. Throws Error.
std::unique_ptr<Target> open_dump(const std::filesystem::path& path, const TargetOptions& options);

/// The symbol maps that Dolphin keeps for a game, in the Maps folder of the Dolphin with `pid` or
/// else of the usual user folders. Only files that exist.
std::vector<std::filesystem::path> dolphin_symbol_maps(std::string_view game_id,
                                                       std::optional<int> pid = {});

}  // namespace procscope
