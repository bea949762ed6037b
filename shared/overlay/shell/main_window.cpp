#include "overlay/shell/main_window.h"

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

void MainWindow::handle(const UserInput& input) {
  const bool modal = app_.dialog != Dialog::None || files_.is_open();
  app_.play(input, !modal && !ImGui::GetIO().WantTextInput);
  if (modal) return;
  for (const UserInput::Press& press : input.presses) {
    if (const auto chord = usual_chord(app_.view(), press.chord)) {
      handle_key(app_, {*chord, press.repeat});
    } else if (std::string advice = moved_key_advice(app_.view(), press.chord); !advice.empty()) {
      app_.requests.notices.push_back({std::move(advice)});
    }
  }
  if (!input.dropped_files.empty()) handle_drop(app_, input.dropped_files.front());
  if (was_pressed(input, "Escape")) notices_.clear();
}

void MainWindow::draw(const UserInput& input, double now) {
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
  draw_menu_bar(app_);
  if (app_.document() != nullptr) draw_toolbar(app_);
  if (app_.document() != nullptr) draw_banner(app_);
  // A button above may have closed it.
  if (app_.document() != nullptr) {
    draw_document();
  } else {
    start_.draw(app_);
  }
  ImGui::End();

  draw_dialogs(input);
  for (Notice& notice : std::exchange(app_.requests.notices, {})) {
    notices_.add(std::move(notice), now);
  }
  notices_.draw(shortcut(app_.view(), "Escape"));
}

void MainWindow::draw_document() {
  const PanelContext context = app_.context();
  Box box{ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail()};
  box.size.y = std::max(box.size.y - ImGui::GetFrameHeightWithSpacing(), 1.0F);
  app_.document()->panels->draw(context, box);
  ImGui::SetCursorScreenPos({box.at.x, box.at.y + box.size.y + ImGui::GetStyle().ItemSpacing.y});
  draw_status_line(context);
}

void MainWindow::draw_dialogs(const UserInput& input) {
  const bool escape = was_pressed(input, "Escape");
  if (auto request = std::exchange(app_.requests.file, std::nullopt)) {
    files_.ask(std::move(*request));
  }
  files_.draw(escape);

  Bindings& bindings = app_.settings.bindings;
  if ((app_.dialog == Dialog::Help && !draw_help(app_.view(), bindings, escape)) ||
      (app_.dialog == Dialog::Controls && !controls_.draw(bindings, input, escape))) {
    app_.dialog = Dialog::None;
  }
  if (controls_.listening()) app_.requests.animating = true;
}

bool MainWindow::look_around(double now) {
  bool changed = app_.look_around();
  changed |= notices_.expire(now);
  if (app_.document() == nullptr) changed |= start_.refresh(app_.launcher(), now);
  return changed;
}

}  // namespace procscope::ui
