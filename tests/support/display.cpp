#include "tests/support/display.h"

#include <fmt/core.h>

#include <csignal>
#include <cstring>
#include <stdexcept>

#include "guest/memory.h"
#include "guest/text.h"

namespace procscope::test {

Display::Display(int width, int height)
    : server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-fbdir",
               folder_.path().string(), "-screen", "0", fmt::format("{}x{}x24", width, height)}),
      variable_("DISPLAY=:" + server_.read_line()) {}

Display::~Display() {
  // Killed outright, it would leave its socket behind.
  server_.signal(SIGTERM);
  eventually([&] { return server_.exited(); });
}

std::string Display::xdotool(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), "xdotool");
  return std::string(trim(Process(arguments, {variable_}).finish().out));
}

std::string Display::title() const {
  return xdotool({"search", "--onlyvisible", "--class", "procscope", "getwindowname"});
}

void Display::await_title(const std::string& title) const {
  if (!eventually([&] { return this->title() == title; })) {
    throw std::runtime_error(fmt::format(R"(the title is "{}", not "{}")", this->title(), title));
  }
  xdotool({"search", "--onlyvisible", "--class", "procscope", "windowfocus", "--sync"});
}

Image Display::screen() const {
  // Xvfb keeps the screen in this file, in xwd's format: big-endian words, colours, then rows.
  const std::string file = read_text(folder_ / "Xvfb_screen0");
  const Memory header(std::endian::big, {{Address(0), as_bytes(file)}});
  const auto word = [&](std::uint32_t index) { return header.u32(Address(4 * index)).value(); };
  constexpr std::size_t kColourSize = 12;

  Image image{static_cast<int>(word(4)), static_cast<int>(word(5))};
  image.pixels.resize(static_cast<std::size_t>(word(4)) * word(5));
  std::memcpy(image.pixels.data(), &file.at(word(0) + word(19) * kColourSize),
              image.pixels.size() * sizeof(std::uint32_t));
  for (std::uint32_t& pixel : image.pixels) pixel &= 0xFFFFFFU;
  return image;
}

void Display::press(const std::vector<std::string>& keys) const {
  std::vector<std::string> arguments{"key", "--delay", "0"};
  arguments.insert(arguments.end(), keys.begin(), keys.end());
  xdotool(arguments);
}

void Display::type(const std::string& words) const { xdotool({"type", "--", words}); }

void Display::click(int x, int y) const {
  xdotool({"mousemove", std::to_string(x), std::to_string(y), "click", "1"});
}

}  // namespace procscope::test
