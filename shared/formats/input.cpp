#include "formats/input.h"

#include <fmt/core.h>

#include <algorithm>

#include "guest/error.h"
#include "guest/text.h"

namespace procscope {

Buttons parse_buttons(std::string_view text) {
  Buttons buttons = 0;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find_first_of("+, \t"));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    if (word.empty() || word == "-" || equal_ignoring_case(word, "none")) continue;

    const auto* found = std::ranges::find_if(
        kButtonNames, [&](std::string_view name) { return equal_ignoring_case(name, word); });
    if (found == kButtonNames.end()) {
      throw Error(fmt::format(
          "\"{}\" is not a button; they are A, B, Select, Start, Right, Left, Up, Down, R and L.",
          printable(word.substr(0, kNameLimit))));
    }
    buttons |= static_cast<Buttons>(1U << (found - kButtonNames.begin()));
  }
  return buttons;
}

std::string describe_buttons(Buttons buttons) {
  std::string text;
  for (std::size_t i = 0; i < kButtonNames.size(); ++i) {
    if ((buttons & 1U << i) == 0) continue;
    if (!text.empty()) text += '+';
    text += kButtonNames[i];
  }
  return text.empty() ? "none" : text;
}

FrameInput InputLog::at(Frame frame) const {
  const auto found = unusual_.find(frame);
  return found != unusual_.end() ? found->second : FrameInput{.buttons = buttons_.at(frame)};
}

void InputLog::append(const FrameInput& input) {
  if (input.reset || input.state || input.checksum) unusual_[size()] = input;
  buttons_.push_back(input.buttons);
}

void InputLog::cut(Frame frame) {
  buttons_.resize(std::min(frame, size()));
  unusual_.erase(unusual_.lower_bound(frame), unusual_.end());
  while (!pokes_.empty() && pokes_.back().position > Position::start_of(frame)) pokes_.pop_back();
}

void InputLog::add(Poke poke) {
  cut(poke.position.next_frame());
  while (!pokes_.empty() && pokes_.back().position > poke.position) pokes_.pop_back();
  pokes_.push_back(std::move(poke));
}

}  // namespace procscope
