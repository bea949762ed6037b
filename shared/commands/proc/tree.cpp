#include "commands/proc/procs.h"

#include <algorithm>
#include <utility>

#include "commands/handlers.h"
#include "commands/output/table.h"
#include "guest/format.h"

namespace procscope {

std::string proc_title(const Guest& guest, const Proc& proc) {
  const std::string label = proc_label(guest, proc);
  return proc.id != 0 ? fmt::format("{} (#{})", label, proc.id) : label;
}

Json instruction_json(const View& view, const Instruction& instruction) {
  return {{"address", json_of(instruction.address)}, {"text", describe(view.guest(), instruction)}};
}

Json proc_json(const View& view, const Proc& proc) {
  return {{"address", json_of(proc.address)},
          {"slot", proc.slot},
          {"tree", json_of(proc.tree)},
          {"parent", json_of(proc.parent)},
          {"name", json_of(proc.name)},
          {"symbol", symbol_json(view, proc.script)},
          {"script", json_of(proc.script)},
          {"cursor", json_of(proc.cursor)},
          {"current", proc.current ? instruction_json(view, *proc.current) : Json()},
          {"callback", json_of(view.profile->code_address(proc.repeat))},
          {"lock", proc.lock},
          {"state", to_string(proc.state)},
          {"id", proc.id != 0 ? Json(proc.id) : Json()}};
}

Json procs_json(const View& view) {
  return array_of(view.snapshot.procs, [&](const Proc& proc) { return proc_json(view, proc); });
}

std::string tree_text(const View& view) {
  constexpr std::uint32_t kDeepestIndent = 24;
  const Guest guest = view.guest();
  const WaitContext waits = view.waits(guest);
  Rows rows;
  std::string heading;
  for (const Proc& proc : view.snapshot.procs) {
    const std::string tree = proc.orphan ? "in no tree" : "tree " + number_text(proc.tree);
    if (std::exchange(heading, tree) != tree) rows.push_back({tree});
    const std::string indent(2 * std::min(proc.depth, kDeepestIndent) + 2, ' ');
    rows.push_back({indent + proc_title(guest, proc), to_string(proc.address),
                    std::string(to_string(proc.state)),
                    proc.current ? describe(guest, *proc.current) : "?", why_briefly(waits, proc)});
  }
  std::string text = rows.empty() ? "No proc is alive.\n" : table_text(rows);
  for (const std::string& damage : view.snapshot.damage) text += "damage: " + damage + '\n';
  return text;
}

handlers::Result handlers::tree(Debugger& debugger, Arguments& arguments) {
  arguments.finish();
  const auto view = debugger.view();
  return result(tree_text(*view), {{"frame", json_of(view->frame)},
                                   {"procs", procs_json(*view)},
                                   {"damage", view->snapshot.damage}});
}

}  // namespace procscope
