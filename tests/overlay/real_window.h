#pragma once

#include <optional>
#include <string>
#include <vector>

#include "overlay/settings/settings.h"
#include "tests/mgba-plugin/bare_gba.h"
#include "tests/support/display.h"

namespace procscope::test {

struct Area {
  int x = 0, y = 0, width = 0, height = 0;
};

/// How many pixels of `area` have an ImGui colour.
int count_colour(const Image& image, Area area, std::uint32_t colour);

/// The program at 1280 by 720 on a display of its own. Each wait throws if it is in vain.
class RealWindow {
 public:
  static constexpr Area kWhole{0, 0, 1280, 720};

  /// `home` is its home folder, and its XDG config folder too.
  RealWindow(const TempDir& home, std::vector<std::string> arguments);
  /// Any command that opens the window, and the file that it keeps its settings in.
  RealWindow(const std::vector<std::string>& command, std::vector<std::string> environment,
             std::filesystem::path settings);

  /// Waits until the screen has this emulator's picture, each pixel `scale` wide, and says where.
  Area await_picture(const BareGba& gba, int scale = 2) const;
  /// Waits until the breakpoints that it keeps for the next run are that many, and returns them.
  std::vector<std::string> await_breakpoints(std::size_t count) const;
  /// Types a line in the console panel, and leaves it again.
  void command(const std::string& line) const;
  /// Answers the file browser with a file in the home folder, whose accent xdotool cannot type.
  void choose(const std::string& name) const;
  /// Returns its standard error, and throws unless it exits with 0.
  std::string quit();

  Display display;
  Process process;

 private:
  std::filesystem::path settings_;
};

}  // namespace procscope::test
