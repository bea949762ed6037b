#include "debug/event/goals.h"

namespace procscope {

void require_event_hooks(const Playback& game) {
  if (game.capabilities().events.covers(EventTrail::kEvents)) return;
  throw Error(
      "Following event scripts needs a GBA game in the embedded mGBA. Open the ROM itself.");
}

Goal any_event_instruction() {
  return {{.stops = {kEventScriptStep}}, [](const Event& event, const Playback& game) {
            return begins_event_instruction(event)
                       ? std::optional(stop_at(StopKind::Step, event, game))
                       : std::nullopt;
          }};
}

bool selects_event_instruction(const Selector& what, const Event& event, const Playback& game) {
  if (!begins_event_instruction(event)) return false;
  const Guest guest = game.guest();
  if (what.address()) return what.address() == event.address;
  return what.selects(guest, event.address) ||
         what.selects_name(guest, game.seen().event_scripts.mnemonic(guest, event.address));
}

}  // namespace procscope
