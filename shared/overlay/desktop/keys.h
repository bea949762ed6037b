#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace procscope::ui {

/// A key with its modifiers. Keys and gamepad buttons use GLFW's codes, which, unlike ImGui's, are
/// the same in every version.
struct Chord {
  int key = 0;
  bool ctrl = false, shift = false, alt = false;

  bool operator==(const Chord&) const = default;
};

/// As in "X", "F5" and "Backspace"; empty for a key that has no name here.
std::string key_name(int key);
/// Ignores case.
std::optional<int> parse_key(std::string_view name);
/// Reads "F5" or "Ctrl+Shift+L".
std::optional<Chord> parse_chord(std::string_view text);

/// Buttons are named by position, as in "South", because the letters differ between gamepads.
std::string pad_button_name(int button);
std::optional<int> parse_pad_button(std::string_view name);

}  // namespace procscope::ui
