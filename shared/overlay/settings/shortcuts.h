#pragma once

// Dolphin's Qt program can act on its hotkeys while another window has the keyboard, and they load
// and overwrite savestates. So beside Dolphin, each key of ours that is also one of its own moves.

#include <optional>
#include <string_view>

#include "debug/view.h"
#include "overlay/desktop/keys.h"

namespace procscope::ui {

/// The key that does in this view what `usual` does with a cartridge; empty if none does. The
/// tables of commands and actions give the usual ones. A null view is the start screen.
std::string_view shortcut(const View* view, std::string_view usual);

/// The other way round: the usual key for what `pressed` does in this view, if it does anything.
std::optional<Chord> usual_chord(const View* view, Chord pressed);

/// What to tell someone who has pressed a key that has moved; empty for any other.
std::string moved_key_advice(const View* view, Chord pressed);

/// Escape or Tab, if `pressed` is the key that stands in for it. Text fields know only those two,
/// so they are replaced as the keys come in, in every window.
std::optional<int> editing_key(Chord pressed);

}  // namespace procscope::ui
