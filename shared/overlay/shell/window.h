#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "debug/session.h"
#include "overlay/settings/companions.h"

namespace procscope {

/// Opens games for the window, which knows no emulator. A target is named as on the command line.
class Launcher {
 public:
  struct Choice {
    std::string target;
    std::string description;
  };
  struct Opened {
    std::unique_ptr<Session> session;
    /// The ROM and the symbol files, which a rebuild changes.
    std::vector<std::filesystem::path> files;
    /// The path for its savestates, without the ".ss1". Empty if it has none.
    std::filesystem::path state_stem;
    /// A description of each symbol file that was loaded.
    std::vector<std::string> symbol_files;
  };

  virtual ~Launcher() = default;
  /// May take seconds, so call it off the window's thread. Throws Error.
  virtual Opened open(const std::string& target, const Companions& companions,
                      SessionOptions options) = 0;
  /// The same for a new build of the cartridge that `old` ran, with the save that it began with.
  virtual Opened open_rebuilt(const std::string& target, const Companions& companions,
                              SessionOptions options, const CarryOver& /*old*/) {
    return open(target, companions, std::move(options));
  }
  /// The symbols that the user has given for a saved log. Never null. Throws Error.
  virtual std::shared_ptr<const SymbolTable> log_symbols(const std::string& /*log*/) const {
    return std::make_shared<SymbolTable>();
  }
  /// Whether `target` names an emulator that runs by itself. If it cannot be opened, or its game
  /// ends, the window waits and tries again.
  virtual bool is_external(const std::string& target) const = 0;
  /// The emulators that are running now.
  virtual std::vector<Choice> running() const = 0;
  virtual std::vector<Choice> demos() const = 0;
};

struct WindowOptions {
  /// Empty opens the start screen. The window reads a saved log (.jsonl) itself.
  std::string target;
  /// For `target`, in place of those that the settings have for it.
  Companions companions;
  /// Pause after this many frames.
  std::optional<Frame> frames;
  /// Write the window as a PNG once it has paused, and exit.
  std::filesystem::path screenshot;
  /// As in "1280x720"; empty for the size that it last had.
  std::string size;
  /// Console commands to send once the target is open.
  std::vector<std::string> commands;
  /// If a signal sets this flag, the window closes normally.
  const std::atomic<bool>* quit = nullptr;
};

/// Runs the window until it is closed. Throws Error if it cannot be opened.
void run_window(Launcher& launcher, const WindowOptions& options);

}  // namespace procscope
