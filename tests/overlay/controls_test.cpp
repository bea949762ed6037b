#include "overlay/settings/controls.h"

#include <GLFW/glfw3.h>
#include <gtest/gtest.h>

namespace procscope::ui {
namespace {

std::string held(const UserInput& input, bool keyboard = true) {
  Controls controls;
  controls.update(default_bindings(), input, keyboard, 0);
  return describe_buttons(controls.buttons());
}

TEST(Controls, TheKeysAreThoseOfMgba) {
  const std::pair<int, std::string_view> keys[] = {
      {GLFW_KEY_X, "A"},         {GLFW_KEY_Z, "B"},         {GLFW_KEY_A, "L"},
      {GLFW_KEY_S, "R"},         {GLFW_KEY_ENTER, "Start"}, {GLFW_KEY_BACKSPACE, "Select"},
      {GLFW_KEY_UP, "Up"},       {GLFW_KEY_DOWN, "Down"},   {GLFW_KEY_LEFT, "Left"},
      {GLFW_KEY_RIGHT, "Right"}, {GLFW_KEY_TAB, "none"}};
  for (const auto& [key, button] : keys) EXPECT_EQ(held({.held_keys = {key}}), button);
}

TEST(Controls, TabFastForwards) {
  Controls controls;
  controls.update(default_bindings(), {.held_keys = {GLFW_KEY_TAB}}, true, 0);
  EXPECT_TRUE(controls.fast_forward());
}

TEST(Controls, WhileTheUserTypesOnlyTheGamepadPlays) {
  const UserInput input{.held_keys = {GLFW_KEY_X}, .pad = 1U << GLFW_GAMEPAD_BUTTON_DPAD_UP};
  EXPECT_EQ(held(input), "A+Up");
  EXPECT_EQ(held(input, false), "Up");
}

TEST(Controls, ATapIsHeldUntilTheGameHasRunAWholeFrame) {
  Controls controls;
  controls.update(default_bindings(), {.presses = {{{GLFW_KEY_X}}}}, true, 10);
  controls.update(default_bindings(), {}, true, 11);
  EXPECT_EQ(describe_buttons(controls.buttons()), "A");
  controls.update(default_bindings(), {}, true, 12);
  EXPECT_EQ(describe_buttons(controls.buttons()), "none");
}

TEST(Controls, AShortcutIsNoTap) {
  EXPECT_EQ(held({.presses = {{{.key = GLFW_KEY_S, .ctrl = true}}}}), "none");
}

TEST(Keys, AChordIsReadAsTheTablesWriteIt) {
  EXPECT_EQ(parse_chord("Shift+F11"), (Chord{.key = GLFW_KEY_F11, .shift = true}));
  EXPECT_EQ(parse_chord("Ctrl+="), (Chord{.key = GLFW_KEY_EQUAL, .ctrl = true}));
  EXPECT_EQ(parse_chord(""), std::nullopt);
  EXPECT_EQ(parse_chord("Ctrl+"), std::nullopt);
}

}  // namespace
}  // namespace procscope::ui
