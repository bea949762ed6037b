#include "overlay/settings/shortcuts.h"

#include <GLFW/glfw3.h>
#include <gtest/gtest.h>

#include <set>

#include "decode/profile_file.h"
#include "overlay/moves.h"
#include "overlay/shell/actions.h"

namespace procscope::ui {
namespace {

View running(std::string_view game) {
  return {.profile = std::make_shared<Profile>(builtin_profile(game))};
}

std::set<std::string_view> usual_keys() {
  std::set<std::string_view> keys = {"Escape", "Tab"};
  for (const MoveButton& move : move_buttons()) keys.insert(move.key);
  for (const Action& action : actions()) keys.insert(action.key);
  keys.erase("");
  return keys;
}

/// Dolphin's defaults. Holding more modifiers does not hide one from it.
bool is_dolphins(Chord chord) {
  return (chord.key >= GLFW_KEY_F1 && chord.key <= GLFW_KEY_F12) || chord.key == GLFW_KEY_ESCAPE ||
         chord.key == GLFW_KEY_TAB || (chord.ctrl && chord.key == GLFW_KEY_O) ||
         (chord.alt && chord.key == GLFW_KEY_ENTER);
}

TEST(Shortcuts, OnTheGameCubeNoneIsAHotkeyOfTheEmulatorAndNoTwoAreTheSame) {
  const View view = running("FE9U");
  std::set<std::string_view> taken;
  for (const std::string_view usual : usual_keys()) {
    const std::string_view key = shortcut(&view, usual);
    if (key.empty()) continue;
    const Chord chord = parse_chord(key).value();
    EXPECT_FALSE(is_dolphins(chord)) << key;
    EXPECT_TRUE(taken.insert(key).second) << key;
    EXPECT_EQ(usual_chord(&view, chord), parse_chord(usual)) << key;
  }
  for (const MoveButton& move : move_buttons()) {
    EXPECT_NE(shortcut(&view, move.key), "") << move.label;
  }
}

TEST(Shortcuts, AKeyThatHasMovedDoesNothingButSayWhereTo) {
  const View view = running("FE9U");
  const Chord old{.key = GLFW_KEY_F8, .shift = true};
  EXPECT_EQ(usual_chord(&view, old), std::nullopt);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "Use Ctrl+Shift+F", moved_key_advice(&view, old));
}

TEST(Shortcuts, ACartridgeADumpAndTheStartScreenKeepTheUsualOnes) {
  const View cartridge = running("FE8U");
  View dump = running("FE9U");
  dump.capabilities.runs = false;
  for (const View* view : std::initializer_list<const View*>{&cartridge, &dump, nullptr}) {
    for (const std::string_view key : usual_keys()) {
      EXPECT_EQ(shortcut(view, key), key);
      EXPECT_EQ(usual_chord(view, parse_chord(key).value()), parse_chord(key));
    }
  }
}

}  // namespace
}  // namespace procscope::ui
