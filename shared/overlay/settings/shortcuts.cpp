#include "overlay/settings/shortcuts.h"

#include <fmt/core.h>

#include <span>

namespace procscope::ui {
namespace {

struct MovedKey {
  std::string_view usual, beside_dolphin;
};

// Dolphin treats Ctrl with a function key as that key alone. The keys with no replacement are for
// actions that only a cartridge has.
constexpr MovedKey kMovedKeys[] = {
    {"F5", "Ctrl+P"},     {"Shift+F5", "Ctrl+Shift+P"},
    {"F11", "Ctrl+S"},    {"Shift+F10", "Ctrl+Shift+S"},
    {"F8", "Ctrl+F"},     {"Shift+F8", "Ctrl+Shift+F"},
    {"F10", "Ctrl+N"},    {"Shift+F11", "Ctrl+E"},
    {"F9", "Ctrl+B"},     {"Ctrl+F10", "Ctrl+U"},
    {"F12", "Ctrl+K"},    {"F2", "Ctrl+H"},
    {"F4", "Ctrl+R"},     {"Ctrl+O", "Ctrl+G"},
    {"Escape", "Ctrl+D"}, {"Tab", "Ctrl+I"},
    {"F3", "Ctrl+J"},     {"F1", ""},
    {"F6", ""},           {"F7", ""},
    {"Ctrl+R", ""},       {"Ctrl+M", ""},
    {"Shift+F4", ""},
};

std::span<const MovedKey> moved_keys(const View* view) {
  const bool in_dolphin = view != nullptr && view->capabilities.runs &&
                          (view->profile->engine == "fe9" || view->profile->engine == "fe10");
  return in_dolphin ? kMovedKeys : std::span<const MovedKey>();
}

bool is_for_editing(const MovedKey& key) { return key.usual == "Escape" || key.usual == "Tab"; }

}  // namespace

std::string_view shortcut(const View* view, std::string_view usual) {
  for (const MovedKey& key : moved_keys(view)) {
    if (key.usual == usual) return key.beside_dolphin;
  }
  return usual;
}

std::optional<Chord> usual_chord(const View* view, Chord pressed) {
  std::optional<Chord> usual = pressed;
  for (const MovedKey& key : moved_keys(view)) {
    if (parse_chord(key.beside_dolphin) == pressed) return parse_chord(key.usual);
    if (parse_chord(key.usual) == pressed) usual.reset();
  }
  return usual;
}

std::string moved_key_advice(const View* view, Chord pressed) {
  for (const MovedKey& key : moved_keys(view)) {
    if (parse_chord(key.usual) == pressed && !key.beside_dolphin.empty() && !is_for_editing(key)) {
      return fmt::format("{} is one of Dolphin's own hotkeys. Use {} here.", key.usual,
                         key.beside_dolphin);
    }
  }
  return {};
}

std::optional<int> editing_key(Chord pressed) {
  for (const MovedKey& key : kMovedKeys) {
    if (is_for_editing(key) && parse_chord(key.beside_dolphin) == pressed)
      return parse_key(key.usual);
  }
  return std::nullopt;
}

}  // namespace procscope::ui
