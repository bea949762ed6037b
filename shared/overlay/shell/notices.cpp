#include "overlay/shell/notices.h"

#include <fmt/core.h>

#include "guest/text.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

constexpr std::size_t kLimit = 4;
constexpr double kSeconds = 4;

}  // namespace

void Notices::add(Notice notice, double now) {
  notice.text = printable(trim(notice.text));
  std::erase_if(shown_, [&](const Shown& shown) { return shown.notice.text == notice.text; });
  if (shown_.size() == kLimit) shown_.pop_front();
  shown_.push_back({std::move(notice), now});
}

bool Notices::expire(double now) {
  return std::erase_if(shown_, [&](const Shown& shown) {
           return !shown.notice.error && now - shown.since > kSeconds;
         }) != 0;
}

void Notices::draw(std::string_view dismiss_key) {
  if (shown_.empty()) return;
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({display.x - em(1), display.y - em(2.6F)}, ImGuiCond_Always, {1, 1});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, colour::kRaised);
  ImGui::PushStyleColor(ImGuiCol_Border, colour::kAccent);
  ImGui::Begin("notices", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PushTextWrapPos(em(30));
  bool stays = false;
  for (const Shown& shown : shown_) {
    text(shown.notice.text, shown.notice.error ? colour::kError : colour::kText);
    stays = stays || shown.notice.error;
  }
  if (stays) text(fmt::format("Click here or press {} to dismiss.", dismiss_key), colour::kDim);
  ImGui::PopTextWrapPos();
  if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) clear();
  ImGui::End();
  ImGui::PopStyleColor(2);
}

}  // namespace procscope::ui
