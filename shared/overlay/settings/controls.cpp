#include "overlay/settings/controls.h"

#include <GLFW/glfw3.h>

#include <algorithm>

namespace procscope::ui {

Bindings default_bindings() {
  return {{
      {GLFW_KEY_X, GLFW_GAMEPAD_BUTTON_B},
      {GLFW_KEY_Z, GLFW_GAMEPAD_BUTTON_A},
      {GLFW_KEY_BACKSPACE, GLFW_GAMEPAD_BUTTON_BACK},
      {GLFW_KEY_ENTER, GLFW_GAMEPAD_BUTTON_START},
      {GLFW_KEY_RIGHT, GLFW_GAMEPAD_BUTTON_DPAD_RIGHT},
      {GLFW_KEY_LEFT, GLFW_GAMEPAD_BUTTON_DPAD_LEFT},
      {GLFW_KEY_UP, GLFW_GAMEPAD_BUTTON_DPAD_UP},
      {GLFW_KEY_DOWN, GLFW_GAMEPAD_BUTTON_DPAD_DOWN},
      {GLFW_KEY_S, GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER},
      {GLFW_KEY_A, GLFW_GAMEPAD_BUTTON_LEFT_BUMPER},
      {GLFW_KEY_TAB, GLFW_GAMEPAD_BUTTON_Y},
  }};
}

std::string_view binding_name(std::size_t index) {
  return index == kFastForward ? "Fast-forward" : kButtonNames.at(index);
}

void Controls::update(const Bindings& bindings, const UserInput& input, bool keyboard,
                      std::optional<Frame> running_frame) {
  const auto held = [&](const Binding& binding) {
    return (keyboard && input.held_keys.contains(binding.key)) ||
           (binding.pad_button != kUnbound && (input.pad >> binding.pad_button & 1U) != 0);
  };
  const auto tapped = [&](const Binding& binding) {
    return keyboard && std::ranges::any_of(input.presses, [&](const UserInput::Press& press) {
             return press.chord.key == binding.key && !press.repeat && !press.chord.ctrl &&
                    !press.chord.alt;
           });
  };

  // The frame after the one that is shown may already have read its buttons.
  constexpr Frame kTapFrames = 2;
  if (!running_frame || *running_frame - tapped_at_ >= kTapFrames) tapped_ = 0;
  held_ = 0;
  for (std::size_t i = 0; i < kButtonNames.size(); ++i) {
    const auto button = static_cast<Buttons>(1U << i);
    if (held(bindings[i])) held_ |= button;
    if (running_frame && tapped(bindings[i])) {
      tapped_ |= button;
      tapped_at_ = *running_frame;
    }
  }
  fast_forward_ = held(bindings[kFastForward]);
}

}  // namespace procscope::ui
