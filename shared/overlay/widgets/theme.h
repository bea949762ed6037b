#pragma once

#include "decode/proc.h"
#include "overlay/desktop/imgui_compat.h"

namespace procscope::ui {

namespace colour {
constexpr ImU32 kBackdrop = IM_COL32(16, 18, 23, 255);
constexpr ImU32 kPanel = IM_COL32(27, 30, 37, 255);
constexpr ImU32 kRaised = IM_COL32(40, 44, 54, 255);
constexpr ImU32 kLine = IM_COL32(56, 62, 75, 255);

constexpr ImU32 kText = IM_COL32(222, 226, 234, 255);
constexpr ImU32 kDim = IM_COL32(142, 151, 168, 255);
constexpr ImU32 kLink = IM_COL32(116, 184, 255, 255);

constexpr ImU32 kAccent = IM_COL32(76, 148, 240, 255);
/// Behind what is selected.
constexpr ImU32 kSelection = IM_COL32(44, 76, 124, 255);
/// The game's current position: the current line, the playhead, a value that has just changed.
constexpr ImU32 kCurrent = IM_COL32(255, 212, 92, 255);
constexpr ImU32 kGood = IM_COL32(122, 208, 138, 255);
constexpr ImU32 kWarning = IM_COL32(244, 172, 76, 255);
constexpr ImU32 kError = IM_COL32(250, 112, 112, 255);
/// For everything that shows or leads to the past.
constexpr ImU32 kPast = IM_COL32(198, 152, 255, 255);
constexpr ImU32 kPastBackdrop = IM_COL32(66, 46, 100, 255);

ImU32 of(ProcState state);
/// `colour` with its alpha multiplied by `opacity`, from 0 to 1.
ImU32 faded(ImU32 colour, float opacity);
}  // namespace colour

/// Mono is for instructions, addresses and bytes. All have Latin, arrows and geometric shapes.
enum class Font : std::uint8_t { Sans, Bold, Mono, Title };

/// Uses a font until the end of the scope.
class UseFont {
 public:
  explicit UseFont(Font font);
  ~UseFont() { ImGui::PopFont(); }
  UseFont(const UseFont&) = delete;
  UseFont& operator=(const UseFont&) = delete;
};

/// Lengths are in multiples of the font's height, so that they follow the display's scale.
inline float em(float count = 1) { return ImGui::GetFontSize() * count; }

/// Whether the window has only about half of a laptop's screen.
inline bool is_narrow() { return ImGui::GetIO().DisplaySize.x < em(66); }

/// Sets the style and the fonts of the current ImGui context, between frames. A layout unit is
/// `scale` of the window's units, and each of those is `density` pixels. With `japanese`, a font of
/// the system's adds kana and kanji, which takes a moment.
void apply_theme(float scale, float density = 1, bool japanese = false);

}  // namespace procscope::ui
