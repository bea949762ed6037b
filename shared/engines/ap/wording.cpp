#include "engines/ap/wording.h"

#include "engines/proc/wording.h"
#include "guest/format.h"

namespace procscope {

std::string describe_ap_event(const Event& event, const Guest& guest, const Tracker& tracker) {
  const std::uint32_t slot = guest.profile.ap_slot_of(event.ap).value_or(0);
  return fmt::format(
      "AP {} ({}) {}{}", slot, guest.symbols.describe(tracker.aps()[slot].definition),
      event.kind == EventKind::ApCreate ? "was created"
                                        : fmt::format("is switched to animation {}", event.value),
      by_whom(guest, tracker.cause_of(event)));
}

}  // namespace procscope
