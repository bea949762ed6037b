#include <algorithm>

#include "commands/handlers.h"
#include "commands/output/fields.h"
#include "commands/proc/procs.h"
#include "engines/proc/wording.h"
#include "explain/proc_data.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

std::string data_text(const View& view, const Proc& proc) {
  const ProcLayout& layout = view.profile->proc;
  std::string text;
  for (std::uint32_t line = layout.data_offset & ~15U; line < layout.size; line += 16) {
    text += fmt::format("  +{:02X} ", line);
    for (std::uint32_t offset = line; offset < std::min(line + 16, layout.size); ++offset) {
      text += offset < layout.data_offset
                  ? "   "
                  : fmt::format(" {:02X}", view.memory.u8(proc.address + offset).value_or(0));
    }
    text += '\n';
  }
  return text;
}

std::string life_text(const Guest& guest, const Lifetime& lifetime) {
  const Cause& start = lifetime.start;
  const std::string instruction =
      start.instruction ? " (" + describe_instruction_at(guest, start.instruction) + ")" : "";
  Rows rows;
  for (const Dispatch& dispatch : lifetime.recent) {
    if (!dispatch.at) break;
    if (rows.empty()) rows.push_back({"Its last instructions, newest first:"});
    rows.push_back({fmt::format("  frame {}", dispatch.frame),
                    describe_instruction_at(guest, dispatch.at),
                    dispatch.count > 1 ? counted(dispatch.count, "time") : ""});
  }
  if (lifetime.existing) return "It was alive at attach.\n" + table_text(rows);
  return fmt::format("Started in frame {}{}.\n{}", start.frame, by_whom(guest, start, instruction),
                     table_text(rows));
}

}  // namespace

handlers::Result handlers::inspect(Debugger& debugger, Arguments& arguments) {
  const auto view = debugger.view();
  const Proc& proc = arguments.proc_or_current(*view);
  arguments.finish();

  const Guest guest = view->guest();
  const std::vector<Field>& header = guest.profile.proc.header;
  const std::vector<Field> data = own_fields(guest, view->debug_info, proc);
  Rows rows = {{fmt::format("{} at {}, slot {}: {}", proc_title(guest, proc), proc.address,
                            proc.slot, to_string(proc.state))}};
  add_field_rows(rows, *view, header, proc.address);
  add_field_rows(rows, *view, data, proc.address);
  std::string text = table_text(rows) + data_text(*view, proc);
  if (const Lifetime* lifetime = view->tracker.find(proc.id)) text += life_text(guest, *lifetime);

  Reply reply = result(text, {{"proc", proc_json(*view, proc)},
                              {"fields", fields_json(*view, header, proc.address)},
                              {"data", fields_json(*view, data, proc.address)}});
  reply.proc = proc.address;
  return reply;
}

}  // namespace procscope
