#include "overlay/shell/start_screen.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "guest/text.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

/// A title over a line of explanation; a click opens the target.
void draw_choice(App& app, std::string_view title, const Launcher::Choice& choice) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::PushID(static_cast<int>(ImGui::GetCursorPosY()));
  ImGui::PushStyleColor(ImGuiCol_Button, colour::kPanel);
  if (ImGui::Button("", {width, std::round(em(3))})) app.ask_to_open(choice.target);
  ImGui::PopStyleColor();
  ImGui::PopID();

  const std::string description = printable(choice.description);
  const float x = std::round(at.x + em(0.7F));
  const float room = width - em(1.4F);
  if (text_width(description) > room) tooltip(description);
  draw_text({x, std::round(at.y + em(0.4F))}, room, printable(title), colour::kLink);
  draw_text({x, std::round(at.y + em(1.55F))}, room, description, colour::kDim);
}

void draw_recent(App& app) {
  heading("Your game");
  ImGui::PushStyleColor(ImGuiCol_Button, colour::kSelection);
  if (ImGui::Button("Open a file…  (Ctrl+O)", {-1, std::round(em(3))})) browse_for_target(app);
  ImGui::PopStyleColor();
  wrapped_text("Or drop it on this window: a ROM, a disc, a RAM dump, a savestate or a .jsonl log.",
               colour::kDim);
  if (!app.settings.recent.empty()) heading("Recent");
  for (const std::string& target : app.settings.recent) {
    const std::filesystem::path path(target);
    draw_choice(app, path.filename().string(), {target, path.parent_path().string()});
  }
}

void draw_progress(App& app) {
  const Opener& opener = app.opener();
  text((opener.obstacle().empty() ? "Opening " : "Waiting for ") + printable(opener.target()) +
       "…");
  wrapped_text(printable(opener.obstacle()), colour::kDim);
  if (ImGui::Button("Cancel")) app.close();
}

}  // namespace

bool StartScreen::refresh(const Launcher& launcher, double now) {
  if (now - refreshed_ < 2) return false;
  refreshed_ = now;
  const std::vector<Launcher::Choice> before = std::exchange(running_, launcher.running());
  return !std::ranges::equal(before, running_, {}, &Launcher::Choice::description,
                             &Launcher::Choice::description);
}

void StartScreen::draw_choices(App& app) const {
  const float width = std::floor((ImGui::GetContentRegionAvail().x - em(2)) / 3);
  if (begin_child("recent", {width, 0})) draw_recent(app);
  ImGui::EndChild();

  ImGui::SameLine(0, em(1));
  if (begin_child("running", {width, 0})) {
    heading("Running emulators");
    for (const Launcher::Choice& choice : running_) draw_choice(app, choice.target, choice);
    if (running_.empty()) wrapped_text("Start a game in Dolphin, and it shows here.", colour::kDim);
  }
  ImGui::EndChild();

  ImGui::SameLine(0, em(1));
  if (begin_child("demos", {width, 0})) {
    heading("Demos");
    for (const Launcher::Choice& choice : demos_) draw_choice(app, choice.target, choice);
  }
  ImGui::EndChild();
}

void StartScreen::draw(App& app) const {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const ImVec2 size{std::min(room.x - em(1), em(74)), room.y * 0.86F};
  ImGui::SetCursorPos({std::floor(ImGui::GetCursorPosX() + (room.x - size.x) / 2),
                       std::floor(ImGui::GetCursorPosY() + room.y - size.y)});
  if (begin_child("start", size)) {
    {
      const UseFont title(Font::Title);
      text("procscope");
    }
    text("A live debugger for Fire Emblem's procs and APs", colour::kDim);
    ImGui::Dummy({0, em(0.8F)});
    if (!app.failure().empty()) {
      wrapped_text(printable(app.failure()), colour::kError);
      ImGui::Spacing();
    }
    if (app.opener().target().empty()) {
      draw_choices(app);
    } else {
      draw_progress(app);
    }
  }
  ImGui::EndChild();
}

}  // namespace procscope::ui
