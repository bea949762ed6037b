#include "commands/output/reply.h"

#include "commands/event/events.h"
#include "commands/native/calls.h"
#include "commands/output/table.h"
#include "commands/proc/procs.h"
#include "cpu/branches.h"
#include "guest/format.h"
#include "guest/text.h"
#include "target/gba.h"

namespace procscope {

namespace {

/// The native instruction that a stop is about.
Address code_of(const View& view) {
  if (view.stop && view.stop->code) return view.stop->code;
  return view.registers ? view.registers->pc() : Address();
}

/// The source line is shown only for a stop at a CPU instruction, or one caused by native code.
std::string native_text(const View& view) {
  const bool by_cpu = view.stop->position.phase == Position::Phase::BeforeInstruction;
  if (!by_cpu && !view.stop->code) return {};
  const Address code = code_of(view);
  const auto source = view.debug_info.line_at(code);
  std::string text = source ? source_text(view, *source) + '\n' : "";
  if (!by_cpu) return text;
  const Address pc = view.registers->pc();
  const bool thumb = view.registers->thumb();
  const auto instruction =
      view.disassembler(view.memory, start_of_instruction(view.memory, pc, thumb), thumb);
  const std::string name = gba::kBios.contains(pc) ? "in the BIOS"
                           : view.symbols->containing(pc) != nullptr
                               ? printable(view.symbols->describe(pc))
                               : "";
  return text + table_text({{to_string(pc), name, instruction ? instruction->text : ""}});
}

std::string stop_text(const View& view) {
  if (!view.frame) return "A single snapshot.\n";
  if (!view.stop) return fmt::format("Running, in frame {}.\n", *view.frame);

  const Stop& stop = *view.stop;
  std::string text;
  if (stop.breakpoint != 0) text = fmt::format("{} {}", to_string(stop.kind), stop.breakpoint);
  if (stop.kind == StopKind::Timeout) text = "timeout: it has not happened yet";
  if (stop.kind == StopKind::Interrupt) text = "interrupted";
  if (!stop.detail.empty()) text += (text.empty() ? "" : ": ") + printable(stop.detail);
  if (!text.empty()) text += '\n';

  text += fmt::format("frame {}{}", *view.frame, view.past ? " (past)" : "");
  if (const Proc* proc = view.snapshot.proc_at(stop.proc)) {
    text += "  " + proc_title(view.guest(), *proc);
  }
  if (stop.event_at) {
    const auto [place, instruction] = event_stop_texts(view, stop);
    text += fmt::format("  {}  {}", place, instruction);
  } else if (stop.at) {
    text += fmt::format("  {}  {}", view.symbols->describe(stop.at),
                        describe_instruction_at(view.guest(), stop.at));
  }
  return text + '\n' + native_text(view);
}

Json stop_json(const View& view) {
  const Stop stop = view.stop.value_or(Stop());
  Json json = {{"ok", true},
               {"stop", view.stop ? Json(to_string(stop.kind)) : Json()},
               {"frame", json_of(view.frame)},
               {"proc", json_of(stop.proc)},
               {"at", json_of(stop.at)},
               {"text", stop.at ? Json(describe_instruction_at(view.guest(), stop.at)) : Json()}};
  if (stop.event_at) {
    json.update({{"at", json_of(stop.event_at)},
                 {"text", event_stop_texts(view, stop).second},
                 {"in_event_script", true}});
  }
  if (stop.id != 0) json["id"] = stop.id;
  if (stop.breakpoint != 0) json["breakpoint"] = stop.breakpoint;
  if (!stop.detail.empty()) json["detail"] = stop.detail;
  if (view.past) json["past"] = true;
  if (view.registers && view.stop) json["pc"] = to_string(view.registers->pc());
  if (view.stop && code_of(view))
    json["source"] = source_json(view.debug_info.line_at(code_of(view)));
  return json;
}

}  // namespace

std::string reply_text(const Reply& reply) {
  if (reply.kind == Reply::Kind::Result) return reply.text;
  if (reply.kind == Reply::Kind::Stopped) return stop_text(*reply.view);
  return reply.text.empty() ? "" : printable(reply.text) + '\n';
}

std::string reply_json(const Reply& reply) {
  if (reply.kind == Reply::Kind::Result) return reply.json;
  if (reply.kind == Reply::Kind::Stopped) return json_line(stop_json(*reply.view));
  return json_line({{"ok", reply.ok()}, {reply.ok() ? "message" : "error", reply.text}});
}

}  // namespace procscope
