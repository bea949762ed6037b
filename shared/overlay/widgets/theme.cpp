#include "overlay/widgets/theme.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "guest/embedded_file.h"
#include "overlay/widgets/japanese_font.h"

namespace procscope {

std::span<const EmbeddedFile> font_files();

namespace ui {
namespace {

struct Face {
  std::string_view file;
  float size;
};
/// In the order of Font.
constexpr std::array<Face, 4> kFaces = {{{"sans", 15}, {"bold", 15}, {"mono", 15}, {"bold", 30}}};

/// Latin, Greek and Cyrillic; punctuation; arrows; shapes; a warning sign; ticks and crosses.
constexpr std::array<ImWchar, 17> kGlyphs = {0x0020, 0x017F, 0x0370, 0x045F, 0x2010, 0x203A,
                                             0x2190, 0x21FF, 0x25A0, 0x25FF, 0x26A0, 0x26A0,
                                             0x2713, 0x2717, 0x2759, 0x275A, 0};
constexpr std::array<ImWchar, 3> kTitleGlyphs = {0x0020, 0x007E, 0};

void load_fonts(float scale, float density, const std::filesystem::path& japanese) {
  ImGuiIO& io = ImGui::GetIO();
  io.Fonts->Clear();
  for (const Face& face : kFaces) {
    const auto bytes = std::ranges::find(font_files(), face.file, &EmbeddedFile::name)->bytes;
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F;
    io.Fonts->AddFontFromMemoryTTF(const_cast<std::uint8_t*>(bytes.data()),
                                   static_cast<int>(bytes.size()),
                                   std::round(face.size * scale * density), &config,
                                   &face == &kFaces.back() ? kTitleGlyphs.data() : kGlyphs.data());
    if (japanese.empty() || &face == &kFaces.back()) continue;
    ImFontConfig merged;
    merged.MergeMode = true;
    merged.OversampleH = 1;
    io.Fonts->AddFontFromFileTTF(japanese.string().c_str(), std::round(face.size * scale * density),
                                 &merged, io.Fonts->GetGlyphRangesJapanese());
  }
  io.FontGlobalScale = 1 / density;
}

void set_colours(ImGuiStyle& style) {
  using namespace colour;
  constexpr ImU32 kHover = IM_COL32(58, 66, 84, 255);
  constexpr std::pair<ImGuiCol, ImU32> kColours[] = {
      {ImGuiCol_Text, kText},
      {ImGuiCol_TextDisabled, kDim},
      {ImGuiCol_WindowBg, kBackdrop},
      {ImGuiCol_ChildBg, 0},
      {ImGuiCol_PopupBg, IM_COL32(24, 27, 33, 255)},
      {ImGuiCol_Border, kLine},
      {ImGuiCol_FrameBg, kRaised},
      {ImGuiCol_FrameBgHovered, kHover},
      {ImGuiCol_FrameBgActive, kHover},
      {ImGuiCol_TitleBg, kRaised},
      {ImGuiCol_TitleBgActive, kRaised},
      {ImGuiCol_MenuBarBg, 0},
      {ImGuiCol_ScrollbarBg, 0},
      {ImGuiCol_ScrollbarGrab, kLine},
      {ImGuiCol_CheckMark, kLink},
      {ImGuiCol_SliderGrab, kAccent},
      {ImGuiCol_Button, kRaised},
      {ImGuiCol_ButtonHovered, kHover},
      {ImGuiCol_ButtonActive, kSelection},
      {ImGuiCol_Header, kSelection},
      {ImGuiCol_HeaderHovered, IM_COL32(70, 100, 150, 110)},
      {ImGuiCol_HeaderActive, kSelection},
      {ImGuiCol_Separator, kLine},
      {ImGuiCol_PlotHistogram, kAccent},
      {ImGuiCol_TableHeaderBg, IM_COL32(255, 255, 255, 10)},
      {ImGuiCol_TableBorderStrong, kLine},
      {ImGuiCol_TableBorderLight, kRaised},
      {ImGuiCol_TableRowBgAlt, IM_COL32(255, 255, 255, 5)},
      {ImGuiCol_ModalWindowDimBg, IM_COL32(0, 0, 0, 150)},
  };
  for (const auto& [index, value] : kColours) {
    style.Colors[index] = ImGui::ColorConvertU32ToFloat4(value);
  }
}

}  // namespace

ImU32 colour::of(ProcState state) {
  switch (state) {
    case ProcState::Running: return kCurrent;
    case ProcState::Paused: return IM_COL32(232, 148, 200, 255);
    case ProcState::Blocked: return kWarning;
    case ProcState::Sleeping: return IM_COL32(140, 170, 235, 255);
    case ProcState::Waiting: return IM_COL32(104, 204, 208, 255);
    case ProcState::Repeating: return kGood;
    case ProcState::Halted: return kDim;
    case ProcState::Ready: break;
  }
  return kText;
}

ImU32 colour::faded(ImU32 colour, float opacity) {
  const auto alpha = static_cast<float>(colour >> IM_COL32_A_SHIFT & 0xFFU);
  return (colour & ~IM_COL32_A_MASK) | static_cast<ImU32>(alpha * std::clamp(opacity, 0.0F, 1.0F))
                                           << IM_COL32_A_SHIFT;
}

UseFont::UseFont(Font font) { push_font(ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]); }

void apply_theme(float scale, float density, bool japanese) {
  ImGuiStyle style;
  ImGui::StyleColorsDark(&style);
  set_colours(style);
  style.WindowPadding = {8, 6};
  style.FramePadding = {7, 3};
  style.ItemSpacing = {7, 4};
  style.CellPadding = {5, 2};
  style.ScrollbarSize = 11;
  style.GrabMinSize = 9;
  style.WindowRounding = style.PopupRounding = 5;
  style.FrameRounding = style.GrabRounding = style.TabRounding = 3;
  style.ScaleAllSizes(scale);
  ImGui::GetStyle() = style;
  load_fonts(scale, density, japanese ? find_japanese_font() : std::filesystem::path());
}

}  // namespace ui
}  // namespace procscope
