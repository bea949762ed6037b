#include "commands/output/reply.h"

#include "commands/output/json.h"
#include "commands/proc/procs.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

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
  if (!stop.at) return text + '\n';
  return fmt::format("{}  {}  {}\n", text, view.symbols->describe(stop.at),
                     describe_instruction_at(view.guest(), stop.at));
}

Json stop_json(const View& view) {
  const Stop stop = view.stop.value_or(Stop());
  Json json = {{"ok", true},
               {"stop", view.stop ? Json(to_string(stop.kind)) : Json()},
               {"frame", json_of(view.frame)},
               {"proc", json_of(stop.proc)},
               {"at", json_of(stop.at)},
               {"text", stop.at ? Json(describe_instruction_at(view.guest(), stop.at)) : Json()}};
  if (stop.id != 0) json["id"] = stop.id;
  if (stop.breakpoint != 0) json["breakpoint"] = stop.breakpoint;
  if (!stop.detail.empty()) json["detail"] = stop.detail;
  if (view.past) json["past"] = true;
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
