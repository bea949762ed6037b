#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "overlay/settings/companions.h"
#include "overlay/settings/controls.h"

namespace procscope::ui {

/// What the window keeps between runs. docs/window.md gives the file's format.
struct Settings {
  static constexpr int kSmallestWidth = 640, kSmallestHeight = 400, kLargestSide = 16384;
  static constexpr float kSmallestZoom = 0.7F, kLargestZoom = 3, kLeastOpacity = 0.3F;

  /// In the layout's units, which a HiDPI display multiplies.
  int width = 1280, height = 720;
  float zoom = 1;
  /// How much of each split its first side takes, by the split's name.
  std::map<std::string, float> splits;
  /// The title of the tab that is in front.
  std::string tab;
  bool integer_scaling = true;
  /// These two apply only while the game is in another program's window.
  bool floating = false;
  float opacity = 1;

  bool sound = true;
  float volume = 1;
  Bindings bindings = default_bindings();

  /// Targets, newest first.
  std::vector<std::string> recent;
  /// The commands that set the breakpoints, for each target.
  std::map<std::string, std::vector<std::string>> breakpoints;
  /// By target.
  std::map<std::string, Companions> companions;
  /// The name of the job whose layout is shown.
  std::string layout;

  void add_recent(const std::string& target);
  bool operator==(const Settings&) const = default;
};

/// procscope/window.json in the XDG config folder.
std::filesystem::path settings_path();

/// The defaults if there is no such file. Throws Error if it is damaged or from a later release.
Settings read_settings(const std::filesystem::path& path);
/// Throws Error.
void write_settings(const std::filesystem::path& path, const Settings& settings);

}  // namespace procscope::ui
