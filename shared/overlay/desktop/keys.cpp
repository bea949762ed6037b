#include "overlay/desktop/keys.h"

#include <GLFW/glfw3.h>

#include <array>

#include "guest/text.h"

namespace procscope::ui {
namespace {

constexpr std::pair<int, std::string_view> kNamedKeys[] = {
    {GLFW_KEY_SPACE, "Space"},
    {GLFW_KEY_ESCAPE, "Escape"},
    {GLFW_KEY_ENTER, "Enter"},
    {GLFW_KEY_TAB, "Tab"},
    {GLFW_KEY_BACKSPACE, "Backspace"},
    {GLFW_KEY_INSERT, "Insert"},
    {GLFW_KEY_DELETE, "Delete"},
    {GLFW_KEY_RIGHT, "Right"},
    {GLFW_KEY_LEFT, "Left"},
    {GLFW_KEY_DOWN, "Down"},
    {GLFW_KEY_UP, "Up"},
    {GLFW_KEY_PAGE_UP, "PageUp"},
    {GLFW_KEY_PAGE_DOWN, "PageDown"},
    {GLFW_KEY_HOME, "Home"},
    {GLFW_KEY_END, "End"},
    {GLFW_KEY_KP_ENTER, "PadEnter"},
    {GLFW_KEY_LEFT_SHIFT, "LeftShift"},
    {GLFW_KEY_RIGHT_SHIFT, "RightShift"},
};

/// In the order of GLFW's gamepad buttons.
constexpr std::array<std::string_view, GLFW_GAMEPAD_BUTTON_LAST + 1> kPadButtons = {
    "South", "East",      "West",       "North", "LeftBumper", "RightBumper", "Back", "Start",
    "Guide", "LeftThumb", "RightThumb", "Up",    "Right",      "Down",        "Left"};

std::optional<int> code_named(std::string_view name, std::string (*name_of)(int), int last) {
  for (int code = 0; code <= last && !trim(name).empty(); ++code) {
    if (equal_ignoring_case(name_of(code), trim(name))) return code;
  }
  return std::nullopt;
}

}  // namespace

std::string key_name(int key) {
  if (key > GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT) return {static_cast<char>(key)};
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F25) return "F" + std::to_string(key - GLFW_KEY_F1 + 1);
  if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9) {
    return "Pad" + std::to_string(key - GLFW_KEY_KP_0);
  }
  for (const auto& [code, name] : kNamedKeys) {
    if (code == key) return std::string(name);
  }
  return {};
}

std::optional<int> parse_key(std::string_view name) {
  return code_named(name, key_name, GLFW_KEY_LAST);
}

std::optional<Chord> parse_chord(std::string_view text) {
  const auto strip = [&](std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    if (found) text.remove_prefix(prefix.size());
    return found;
  };
  Chord chord;
  chord.ctrl = strip("Ctrl+");
  chord.alt = strip("Alt+");
  chord.shift = strip("Shift+");
  const auto key = parse_key(text);
  if (!key) return std::nullopt;
  chord.key = *key;
  return chord;
}

std::string pad_button_name(int button) {
  const auto index = static_cast<std::size_t>(button);
  return index < kPadButtons.size() ? std::string(kPadButtons[index]) : std::string();
}

std::optional<int> parse_pad_button(std::string_view name) {
  return code_named(name, pad_button_name, GLFW_GAMEPAD_BUTTON_LAST);
}

}  // namespace procscope::ui
