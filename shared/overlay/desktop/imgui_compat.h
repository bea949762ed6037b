#pragma once

// Dear ImGui, and all that differs between the versions that procscope builds with: 1.86 and up.

#include <imgui.h>
#include <imgui_stdlib.h>

#include <cstdint>

namespace procscope::ui {

/// A texture id is a pointer before 1.91.4, and an integer since.
inline ImTextureID texture_id(unsigned gl_name) {
#if IMGUI_VERSION_NUM >= 19140
  return gl_name;
#else
  return reinterpret_cast<ImTextureID>(static_cast<std::uintptr_t>(gl_name));
#endif
}

/// Always pair it with ImGui::EndChild().
inline bool begin_child(const char* id, ImVec2 size = {}, ImGuiWindowFlags flags = 0,
                        bool padded = false) {
#if IMGUI_VERSION_NUM >= 19000
  return ImGui::BeginChild(id, size, padded ? ImGuiChildFlags_AlwaysUseWindowPadding : 0, flags);
#else
  return ImGui::BeginChild(id, size, false,
                           flags | (padded ? ImGuiWindowFlags_AlwaysUseWindowPadding : 0));
#endif
}

/// Pair it with ImGui::PopFont().
inline void push_font(ImFont* font) {
#if IMGUI_VERSION_NUM >= 19200
  ImGui::PushFont(font, font != nullptr ? font->LegacySize : 0.0F);
#else
  ImGui::PushFont(font);
#endif
}

/// Since 1.92.8 the back end smooths every texture, whatever that texture asks for. This makes it
/// smooth only the font textures.
inline void keep_pixels_sharp([[maybe_unused]] ImDrawData& frame) {
#if IMGUI_VERSION_NUM >= 19280
  ImDrawCmd sharp;
  ImDrawCmd smooth;
  sharp.UserCallback = ImGui::GetPlatformIO().DrawCallback_SetSamplerNearest;
  smooth.UserCallback = ImGui::GetPlatformIO().DrawCallback_SetSamplerLinear;
  for (ImDrawList* list : frame.CmdLists) {
    ImVector<ImDrawCmd>& commands = list->CmdBuffer;
    for (int i = commands.Size - 1; i >= 0; --i) {
      if (commands[i].TexRef._TexData != nullptr) continue;
      commands.insert(commands.Data + i + 1, smooth);
      commands.insert(commands.Data + i, sharp);
    }
  }
#endif
}

/// Whether the OpenGL back end has to be told that the fonts have changed.
#define PROCSCOPE_IMGUI_STATIC_FONT_TEXTURE (IMGUI_VERSION_NUM < 19200)

/// Lets the items that are drawn over a Selectable take the mouse.
#if IMGUI_VERSION_NUM >= 18970
constexpr ImGuiSelectableFlags kSelectableAllowOverlap = ImGuiSelectableFlags_AllowOverlap;
#else
constexpr ImGuiSelectableFlags kSelectableAllowOverlap = ImGuiSelectableFlags_AllowItemOverlap;
#endif

}  // namespace procscope::ui
