#pragma once

#include <filesystem>
#include <string_view>

namespace procscope::ui {

/// Whether UTF-8 `text` has kana or kanji, which the built-in fonts lack.
bool needs_japanese_font(std::string_view text);

/// The file of a font with kana and kanji, if the system has a common one. Otherwise empty.
std::filesystem::path find_japanese_font();

}  // namespace procscope::ui
