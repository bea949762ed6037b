#include "commands/handlers.h"
#include "commands/output/table.h"
#include "commands/proc/procs.h"
#include "decode/script.h"
#include "guest/text.h"

namespace procscope {

handlers::Result handlers::list(Debugger& debugger, Arguments& arguments) {
  const auto view = debugger.view();
  const Proc& proc = arguments.proc_or_current(*view);
  arguments.finish();

  const Guest guest = view->guest();
  const Address current = proc.current ? proc.current->address : proc.cursor;
  Rows rows = {{proc_title(guest, proc)}};
  Json lines = Json::array();
  for (const Instruction& instruction : decode_script_around(guest, proc.script, current)) {
    const std::uint64_t hits = view->hits.count(instruction.address);
    rows.push_back({instruction.address == current ? ">" : " ", to_string(instruction.address),
                    describe(guest, instruction), hits != 0 ? counted(hits, "hit") : ""});
    lines.emplace_back(instruction_json(*view, instruction))["hits"] = hits;
  }
  Reply reply =
      result(table_text(rows, {3}),
             {{"proc", json_of(proc.address)}, {"at", json_of(current)}, {"instructions", lines}});
  reply.proc = proc.address;
  return reply;
}

}  // namespace procscope
