#include "engines/battle/wording.h"

#include "engines/proc/wording.h"
#include "guest/format.h"

namespace procscope {

namespace {

std::string layer_place_text(const FighterLayer& layer) {
  const AnimInstruction* current = layer.current();
  if (current == nullptr) return fmt::format("{}, outside its mode", layer.anim.cursor);
  std::string text = describe(*current);
  if (current->kind == AnimInstruction::Kind::Command) {
    const std::string_view meaning = anim_command_meaning(current->command());
    if (!meaning.empty()) text += fmt::format(" ({})", meaning);
  }
  return fmt::format("{}, step {} of {}", text, current - layer.script.data() + 1,
                     layer.script.size());
}

/// As in "C03 C07 F*2 [C01] C0D STOP". Frames in a row are counted, up to the current one.
std::string layer_script_text(const FighterLayer& layer) {
  const auto is_other_frame = [&](std::size_t i) {
    return i < layer.script.size() && i != layer.index &&
           layer.script[i].kind == AnimInstruction::Kind::Frame;
  };
  std::string text;
  for (std::size_t i = 0; i < layer.script.size(); ++i) {
    if (!text.empty()) text += ' ';
    std::size_t frames = 0;
    while (is_other_frame(i + frames)) ++frames;
    if (frames == 0) {
      const std::string step = describe(layer.script[i]);
      text += i == layer.index ? '[' + step + ']' : step;
    } else {
      text += frames == 1 ? "F" : fmt::format("F*{}", frames);
      i += frames - 1;
    }
  }
  return text;
}

}  // namespace

std::vector<std::pair<std::string, std::string>> fighter_facts(const Fighter& fighter) {
  const Anim& anim = fighter.front.anim;
  std::string animation = fighter.animation ? animation_label(fighter) : "not known";
  if (fighter.spell.value_or(0) != 0 && fighter.spell != 0xFFFFU) {
    animation += fmt::format(", with spell 0x{:02X}", fighter.spell.value_or(0));
  }
  std::string mode =
      fmt::format("{} ({})", fighter.round_type().mode(), describe(fighter.round_type()));
  if (anim.rounds_begun != 0) {
    mode += fighter.done == true ? ", done" : fmt::format(", in round {}", anim.rounds_begun);
  }
  const std::vector<std::string> signals = signal_names(anim);
  return {{"animation", animation},
          {"mode", mode},
          {"at", layer_place_text(fighter.front) + (anim.is_frozen() ? ", stopped" : "")},
          {"signals", signals.empty() ? "none" : listed(signals, signals.size())},
          {"script", layer_script_text(fighter.front)},
          {"back layer", layer_place_text(fighter.back)}};
}

std::string_view no_battle_text(const Guest& guest) {
  if (!find_battle_proc(guest)) return "No battle animation is playing.";
  return "A battle is running, but its fighters cannot be read. They may not exist yet. If the "
         "build moves their data, pass its symbols. Stock mGBA does not send that data.";
}

}  // namespace procscope
