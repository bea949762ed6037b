#include "commands/ap/aps.h"

#include "commands/handlers.h"
#include "commands/output/fields.h"
#include "commands/proc/procs.h"
#include "guest/format.h"

namespace procscope {

namespace {

Json ap_json(const View& view, const Ap& ap) {
  return {{"slot", ap.slot},
          {"address", json_of(ap.address)},
          {"definition", json_of(ap.definition)},
          {"animation", json_of(ap.animation)},
          {"frame", json_of(ap.frame)},
          {"timer", ap.timer},
          {"step", ap.step},
          {"layer", ap.layer},
          {"owner", json_of(ap.owner)},
          {"symbol", symbol_json(view, ap.definition)}};
}

}  // namespace

Json aps_json(const View& view) {
  return array_of(view.snapshot.aps, [&](const Ap& ap) { return ap_json(view, ap); });
}

std::string aps_text(const View& view) {
  if (view.profile->ap_slots == 0) return "This engine has no APs.\n";
  if (!view.profile->ap_array().start) return "The AP array was not found. Pass --symbols.\n";
  if (view.snapshot.aps.empty()) return "No AP slot is in use.\n";

  const Guest guest = view.guest();
  Rows rows = {{"AP", "definition", "animation", "frame", "timer", "step", "layer", "at", "owner"}};
  for (const Ap& ap : view.snapshot.aps) {
    const Proc* owner = view.snapshot.proc_at(ap.owner);
    rows.push_back(
        {std::to_string(ap.slot), guest.symbols.describe(ap.definition), number_text(ap.animation),
         number_text(ap.frame), std::to_string(ap.timer), fmt::format("0x{:X}", ap.step),
         std::to_string(ap.layer),
         ap.position ? fmt::format("{},{}", ap.position->screen_x(), ap.position->screen_y()) : "?",
         owner != nullptr ? proc_title(guest, *owner)
         : ap.owner       ? "ended"
                          : "?"});
  }
  return table_text(rows, {0, 2, 3, 4, 5, 6});
}

std::uint32_t take_ap_slot(const View& view, Arguments& arguments) {
  const Profile& profile = *view.profile;
  if (!profile.ap_array().start)
    throw Error(fmt::format("No AP slots are known in {}.", profile.id));
  const std::uint64_t slot = arguments.number("an AP slot");
  if (slot >= profile.ap_slots) {
    throw Error(fmt::format("AP slots go from 0 to {}.", profile.ap_slots - 1));
  }
  return static_cast<std::uint32_t>(slot);
}

handlers::Result handlers::aps(Debugger& debugger, Arguments& arguments) {
  const auto view = debugger.view();
  if (arguments.empty()) return result(aps_text(*view), {{"ap", aps_json(*view)}});
  const std::uint32_t slot = take_ap_slot(*view, arguments);
  const Ap* ap = view->snapshot.ap_in_slot(slot);
  if (ap == nullptr)
    throw Error(fmt::format("AP slot {} is free. \"ap\" lists those in use.", slot));
  arguments.finish();

  Rows rows = {{fmt::format("AP {} at {}", slot, ap->address)}};
  add_field_rows(rows, *view, ap_fields(), ap->address);
  Reply reply =
      result(table_text(rows), {{"ap", Json::array({ap_json(*view, *ap)})},
                                {"fields", fields_json(*view, ap_fields(), ap->address)}});
  reply.ap_slot = slot;
  return reply;
}

}  // namespace procscope
