#include "engines/event_text.h"

#include "engines/ap/wording.h"
#include "engines/proc/wording.h"

namespace procscope {

std::string describe_event(const Event& event, const Guest& guest, const Tracker& tracker) {
  switch (event.kind) {
    case EventKind::Start:
    case EventKind::End: return describe_proc_event(event, guest, tracker);
    case EventKind::ApCreate:
    case EventKind::ApSwitch: return describe_ap_event(event, guest, tracker);
    default: return {};
  }
}

}  // namespace procscope
