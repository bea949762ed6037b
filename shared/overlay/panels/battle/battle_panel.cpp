#include <fmt/core.h>

#include "engines/battle/waits.h"
#include "engines/battle/wording.h"
#include "overlay/panels/panels.h"
#include "overlay/widgets/linked_text.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

void draw_fighter(const Fighter& fighter) {
  const char* title = fighter.side == 0 ? "Left" : "Right";
  heading(title);
  if (!ImGui::BeginTable(title, 2)) return;
  ImGui::TableSetupColumn("label", ImGuiTableColumnFlags_WidthFixed);
  ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch);
  for (const auto& [label, value] : fighter_facts(fighter)) {
    ImGui::TableNextColumn();
    text(label, colour::kDim);
    ImGui::TableNextColumn();
    wrapped_text(value);
  }
  ImGui::EndTable();
}

void draw_rounds(const Battle& battle) {
  heading("Rounds");
  std::uint32_t number = 0;
  for (const auto& [left, right] : battle.rounds) {
    ++number;
    wrapped_text(fmt::format("{}  left: {}; right: {}", number, describe(left), describe(right)),
                 number == battle.round ? colour::kText : colour::kDim);
  }
}

class BattlePanel final : public Panel {
 public:
  void draw(const PanelContext& context) override {
    const std::optional<Battle> battle = decode_battle(context.guest);
    if (!battle) return hint(no_battle_text(context.guest));
    const BattleWait wait = battle_wait(context.guest, context.view.snapshot, *battle);
    // The sentence changes in every frame, so it is at the top only when the battle is frozen.
    const bool frozen = wait.kind == BattleWait::Kind::Forever;
    if (frozen) linked_text(context, battle_sentence(*battle, wait), colour::kError);
    for (const Fighter& fighter : battle->fighters) draw_fighter(fighter);
    if (!battle->rounds.empty()) draw_rounds(*battle);
    if (!frozen) linked_text(context, battle_sentence(*battle, wait), colour::kDim);
  }
};

}  // namespace

std::unique_ptr<Panel> make_battle_panel() { return std::make_unique<BattlePanel>(); }

}  // namespace procscope::ui
