#include "overlay/dialogs/questions.h"

#include "overlay/dialogs/dialog.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {

std::optional<bool> draw_question(std::string_view title, std::string_view words, const char* verb,
                                  bool yes, bool no) {
  if (!begin_dialog("question", title, {32, 10})) return std::nullopt;
  if (begin_child("text", {0, above_buttons()})) wrapped_text(words);
  ImGui::EndChild();
  yes |= ImGui::Button(verb);
  ImGui::SameLine();
  no |= ImGui::Button("Cancel");
  end_dialog(yes || no);
  return yes || no ? std::optional(yes) : std::nullopt;
}

bool draw_report(std::string_view title, const std::string& lines, bool escape) {
  if (!begin_dialog("report", title, {56, 40})) return true;
  if (begin_child("text", {0, above_buttons()})) {
    const UseFont mono(Font::Mono);
    wrapped_text(lines);
  }
  ImGui::EndChild();
  const bool closing = ImGui::Button("Close", {em(5), 0}) || escape;
  ImGui::SameLine();
  if (ImGui::Button("Copy", {em(5), 0})) ImGui::SetClipboardText(lines.c_str());
  end_dialog(closing);
  return !closing;
}

}  // namespace procscope::ui
