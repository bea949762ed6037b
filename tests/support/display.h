#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tests/support/process.h"

namespace procscope::test {

/// Pixels as 0xRRGGBB.
struct Image {
  int width = 0, height = 0;
  std::vector<std::uint32_t> pixels;

  std::uint32_t at(int x, int y) const {
    return pixels[static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
                  static_cast<std::size_t>(x)];
  }
  bool operator==(const Image&) const = default;
};

/// An X server of its own, with a mouse and a keyboard. It has no window manager, so a window
/// stands at the top left.
class Display {
 public:
  explicit Display(int width = 1280, int height = 720);
  ~Display();

  /// The entry of a Process's environment that puts it on this display.
  const std::string& variable() const { return variable_; }

  /// Waits for procscope's window to have this title, and gives it the keyboard. Throws if it does
  /// not come.
  void await_title(const std::string& title) const;
  /// Empty while there is no window.
  std::string title() const;
  Image screen() const;

  /// `keys` are xdotool's names, as in "shift+F11".
  void press(const std::vector<std::string>& keys) const;
  void type(const std::string& words) const;
  void click(int x, int y) const;
  std::string xdotool(std::vector<std::string> arguments) const;

 private:
  TempDir folder_;
  Process server_;
  std::string variable_;
};

}  // namespace procscope::test
