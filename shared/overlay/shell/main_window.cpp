#include "overlay/shell/main_window.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "commands/reports.h"
#include "guest/text.h"
#include "overlay/dialogs/help.h"
#include "overlay/dialogs/questions.h"
#include "overlay/moves.h"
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

int list_step_of(const UserInput& input) {
  constexpr int kAll = 1'000'000;
  constexpr std::pair<std::string_view, int> kSteps[] = {
      {"Up", -1}, {"Down", 1}, {"PageUp", -10}, {"PageDown", 10}, {"Home", -kAll}, {"End", kAll}};
  int step = 0;
  for (const UserInput::Press& press : input.presses) {
    for (const auto& [key, rows] : kSteps) step += parse_chord(key) == press.chord ? rows : 0;
  }
  return step;
}

/// Returns whether it is still open.
bool ask_to_replace(App& app, bool yes, bool no) {
  const bool same =
      app.document() != nullptr && app.document()->connection->target() == app.replacement.target;
  const auto answer = draw_question(
      same ? "Start this game again?" : "Open " + printable(app.replacement.target) + "?",
      "The game that is open will be closed, and you cannot go back through its history "
      "afterwards.",
      same ? "Start again" : "Open", yes, no);
  if (answer == true) app.open(app.replacement.target, app.replacement.companions);
  return !answer;
}

bool show_info(const App& app, bool escape) {
  return app.view() != nullptr &&
         draw_report(
             "About this game",
             info_report(*app.view(), app.document()->connection->opened().symbol_files).text,
             escape);
}

}  // namespace

void MainWindow::handle(const UserInput& input) {
  const bool modal = app_.dialog != Dialog::None || files_.is_open();
  app_.play(input, !modal && !ImGui::GetIO().WantTextInput);
  // While the game runs in this window, the arrow keys go to the game and not to lists.
  const bool playing = app_.view() != nullptr && app_.view()->playable && is_running(*app_.view());
  app_.list_step = modal || playing || ImGui::GetIO().WantTextInput ? 0 : list_step_of(input);
  if (modal) return;
  for (const UserInput::Press& press : input.presses) {
    if (const auto chord = usual_chord(app_.view(), press.chord)) {
      handle_key(app_, {*chord, press.repeat});
    } else if (std::string advice = moved_key_advice(app_.view(), press.chord); !advice.empty()) {
      app_.requests.notices.push_back({std::move(advice)});
    }
  }
  if (!input.dropped_files.empty()) open_file(app_, input.dropped_files.front());
  if (!was_pressed(input, "Escape")) return;
  if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
    // ImGui closes the menus that are over the window that gets the focus.
    ImGui::SetWindowFocus("procscope");
  } else {
    notices_.clear();
  }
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
  copier_.begin_frame();
  draw_menu_bar(app_);
  if (app_.document() != nullptr) draw_toolbar(app_);
  if (app_.document() != nullptr) draw_banner(app_);
  // A button above may have closed the document.
  if (app_.document() != nullptr) {
    draw_document();
  } else {
    start_.draw(app_);
  }
  const auto context = app_.document() != nullptr ? std::optional(app_.context()) : std::nullopt;
  copier_.end_frame(context ? &*context : nullptr);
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
  // The key that answers the file browser must not answer the question that follows it.
  if (files_.is_open()) return files_.draw(escape);

  Bindings& bindings = app_.settings.bindings;
  if ((app_.dialog == Dialog::Help && !draw_help(app_.view(), bindings, escape)) ||
      (app_.dialog == Dialog::Info && !show_info(app_, escape)) ||
      (app_.dialog == Dialog::Replace &&
       !ask_to_replace(app_, was_pressed(input, "Enter"), escape)) ||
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
