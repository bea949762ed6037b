#pragma once

// Dolphin's Qt program can act on its hotkeys while another window has the keyboard focus, and they
// load and overwrite savestates. So when the game runs in Dolphin, each of our shortcuts that is
// also a Dolphin hotkey moves to another key.

#include <optional>
#include <string_view>

#include "debug/view.h"
#include "overlay/desktop/keys.h"

namespace procscope::ui {

/// The key to use in this view instead of `usual`, which is the key for a cartridge. Empty if there
/// is none. The tables of commands and actions list the usual keys. A null view is the start
/// screen.
std::string_view shortcut(const View* view, std::string_view usual);

/// The reverse of shortcut(): the usual key for what `pressed` does in this view, if anything.
std::optional<Chord> usual_chord(const View* view, Chord pressed);

/// A hint for a user who has pressed a key that has moved. Empty for any other key.
std::string moved_key_advice(const View* view, Chord pressed);

/// Escape or Tab, if `pressed` is the replacement for that key. Text fields know only the real
/// keys, so the replacements are translated as they arrive, for every target.
std::optional<int> editing_key(Chord pressed);

}  // namespace procscope::ui
