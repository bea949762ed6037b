#include "overlay/shell/screen.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "overlay/dialogs/help.h"
#include "overlay/settings/shortcuts.h"
#include "overlay/shell/bars.h"
#include "overlay/widgets/theme.h"

namespace procscope::ui {
namespace {

bool was_pressed(const UserInput& input, std::string_view chord) {
  return std::ranges::any_of(input.presses, [&](const UserInput::Press& press) {
    return !press.repeat && press.chord == parse_chord(chord);
  });
}

}  // namespace

void Screen::handle(const UserInput& input) {
  const bool modal = shell_.dialog != Dialog::None || files_.is_open();
  shell_.frontend.play(input, !modal && !ImGui::GetIO().WantTextInput);
  if (modal) return;
  for (const UserInput::Press& press : input.presses) {
    if (const auto chord = usual_chord(shell_.view(), press.chord)) {
      handle_key(shell_, {*chord, press.repeat});
    } else if (std::string advice = moved_key_advice(shell_.view(), press.chord); !advice.empty()) {
      shell_.frontend.requests.notices.push_back({std::move(advice)});
    }
  }
  if (!input.dropped_files.empty()) handle_drop(shell_, input.dropped_files.front());
  if (was_pressed(input, "Escape")) notices_.clear();
}

void Screen::draw(const UserInput& input, double now) {
  Frontend& frontend = shell_.frontend;
  shell_.now = now;
  handle(input);

  const float margin = std::round(em(0.3F));
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {margin, margin / 2});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin("procscope", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar(2);
  draw_menu_bar(shell_);
  if (frontend.document() != nullptr) draw_toolbar(shell_);
  if (frontend.document() != nullptr) draw_banner(shell_);
  // A button above may have closed it.
  if (frontend.document() != nullptr) {
    draw_document();
  } else {
    start_.draw(shell_);
  }
  ImGui::End();

  draw_dialogs(input);
  for (Notice& notice : std::exchange(frontend.requests.notices, {})) {
    notices_.add(std::move(notice), now);
  }
  notices_.draw(shortcut(shell_.view(), "Escape"));
}

void Screen::draw_document() {
  const PanelContext context = shell_.frontend.context(shell_.now);
  Box box{ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail()};
  box.size.y = std::max(box.size.y - ImGui::GetFrameHeightWithSpacing(), 1.0F);
  shell_.frontend.document()->workspace->draw(context, box);
  ImGui::SetCursorScreenPos({box.at.x, box.at.y + box.size.y + ImGui::GetStyle().ItemSpacing.y});
  draw_status_line(context);
}

void Screen::draw_dialogs(const UserInput& input) {
  Frontend& frontend = shell_.frontend;
  const bool escape = was_pressed(input, "Escape");
  if (auto request = std::exchange(frontend.requests.file, std::nullopt)) {
    files_.ask(std::move(*request));
  }
  files_.draw(escape);

  Bindings& bindings = frontend.settings.bindings;
  if ((shell_.dialog == Dialog::Help && !draw_help(shell_.view(), bindings, escape)) ||
      (shell_.dialog == Dialog::Controls && !controls_.draw(bindings, input, escape))) {
    shell_.dialog = Dialog::None;
  }
  if (controls_.listening()) frontend.requests.animating = true;
}

bool Screen::look_around(double now) {
  Frontend& frontend = shell_.frontend;
  bool changed = frontend.look_around(now);
  changed |= notices_.expire(now);
  if (frontend.document() == nullptr) changed |= start_.refresh(frontend.launcher(), now);
  return changed;
}

}  // namespace procscope::ui
