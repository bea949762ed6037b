#include "tests/overlay/real_window.h"

#include <stdexcept>

namespace procscope::test {
namespace {

constexpr int kGbaWidth = 240, kGbaHeight = 160;

std::vector<std::string> at_720p(std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"--size", "1280x720"});
  return procscope_command(std::move(arguments));
}

std::vector<std::string> on(const Display& display, std::vector<std::string> environment) {
  environment.push_back(display.variable());
  return environment;
}

std::vector<std::string> environment_at(const TempDir& home) {
  return {"HOME=" + home.path().string(), "XDG_CONFIG_HOME=" + home.path().string(),
          "SDL_AUDIODRIVER=dummy",
          // With no address, SDL's D-Bus forks to start a bus, and ASan can deadlock in that child.
          "DBUS_SESSION_BUS_ADDRESS=disabled:",
          "LD_LIBRARY_PATH=" + build_path("tests/overlay").string(),
          "LD_PRELOAD=libkeep_loaded.so"};
}

/// From red in the low byte, as ImGui and mGBA have it.
std::uint32_t rgb(std::uint32_t colour) { return __builtin_bswap32(colour) >> 8U; }

/// The picture's edge is left out, since the window marks the past there.
bool holds_picture(const Image& screen, const std::vector<std::uint32_t>& picture, Area area) {
  constexpr int kEdge = 4;
  const int scale = area.width / kGbaWidth;
  for (int y = kEdge * scale; y < area.height - kEdge * scale; ++y) {
    for (int x = kEdge * scale; x < area.width - kEdge * scale; ++x) {
      const int index = y / scale * kGbaWidth + x / scale;
      if (screen.at(area.x + x, area.y + y) != rgb(picture[static_cast<std::size_t>(index)]))
        return false;
    }
  }
  return true;
}

}  // namespace

int count_colour(const Image& image, Area area, std::uint32_t colour) {
  int count = 0;
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x)
      count += image.at(x, y) == rgb(colour) ? 1 : 0;
  }
  return count;
}

RealWindow::RealWindow(const TempDir& home, std::vector<std::string> arguments)
    : RealWindow(at_720p(std::move(arguments)), environment_at(home),
                 home / "procscope/window.json") {}

RealWindow::RealWindow(const std::vector<std::string>& command,
                       std::vector<std::string> environment, std::filesystem::path settings)
    : process(command, on(display, std::move(environment))), settings_(std::move(settings)) {}

Area RealWindow::await_picture(const BareGba& gba, int scale) const {
  const std::vector<std::uint32_t> picture = gba.pixels();
  Area area{0, 0, kGbaWidth * scale, kGbaHeight * scale};
  Image searched;
  const bool found = eventually([&] {
    Image screen = display.screen();
    if (screen == searched) return false;
    searched = std::move(screen);
    for (area.y = 0; area.y + area.height <= searched.height; ++area.y) {
      for (area.x = 0; area.x + area.width <= searched.width; ++area.x) {
        if (holds_picture(searched, picture, area)) return true;
      }
    }
    return false;
  });
  if (!found) throw std::runtime_error("the picture is not on the screen. " + process.err());
  return area;
}

std::vector<std::string> RealWindow::await_breakpoints(std::size_t count) const {
  std::vector<std::string> lines;
  const bool found = eventually([&] {
    const auto kept = ui::read_settings(settings_).breakpoints;
    lines = kept.empty() ? std::vector<std::string>() : kept.begin()->second;
    return lines.size() == count;
  });
  if (!found) throw std::runtime_error("it keeps " + std::to_string(lines.size()) + " breakpoints");
  return lines;
}

void RealWindow::command(const std::string& line) const {
  display.press({"F12"});
  display.type(line);
  display.press({"Return", "Escape"});
}

void RealWindow::choose(const std::string& name) const {
  display.type("~/" + name);
  display.press({"Return"});
}

std::string RealWindow::quit() {
  display.press({"ctrl+q"});
  const Outcome outcome = process.finish();
  if (outcome.status != 0) throw std::runtime_error("the window failed. " + outcome.err);
  return outcome.err;
}

}  // namespace procscope::test
