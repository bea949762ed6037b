#include "commands/ap/aps.h"
#include "commands/battle/battle.h"
#include "commands/event/events.h"
#include "commands/proc/procs.h"
#include "commands/reports.h"
#include "guest/format.h"

namespace procscope {

namespace {

std::string show_text(const View& view) {
  const Profile& profile = *view.profile;
  std::string text = profile.id;
  if (view.frame) text += fmt::format(", frame {}", *view.frame);
  text += fmt::format(": {} of {} procs", view.snapshot.procs.size(), profile.proc.slots);
  if (profile.ap_slots == 0) return text + "\n\n" + tree_text(view);
  return fmt::format("{}, {} of {} APs\n\n{}\n{}", text, view.snapshot.aps.size(), profile.ap_slots,
                     tree_text(view), aps_text(view));
}

Json show_json(const View& view) {
  return {{"game", view.profile->id},       {"frame", json_of(view.frame)},
          {"procs", procs_json(view)},      {"ap", aps_json(view)},
          {"damage", view.snapshot.damage}, {"exact", view.capabilities.exact},
          {"battle", battle_json(view)}};
}

}  // namespace

Reply show_report(const View& view) {
  std::string text = show_text(view);
  for (const std::string& more : {event_scripts_text(view), battle_text(view)}) {
    if (!more.empty()) text += '\n' + more;
  }
  Json json = show_json(view);
  json.update(event_scripts_json(view));
  return report(text, json);
}

Reply disassembly_report(Address address, const std::string& text) {
  return report(text, {{"address", json_of(address)}, {"text", text}});
}

}  // namespace procscope
