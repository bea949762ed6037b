#include "overlay/requests.h"

#include <fmt/core.h>

#include "commands/breaks.h"
#include "commands/commands.h"
#include "commands/moves.h"
#include "commands/reports.h"
#include "debug/debugger.h"

namespace procscope::ui::request {
namespace {

Request for_proc(std::string label, void (*move)(Debugger&, std::optional<LifetimeId>),
                 const Proc* proc) {
  if (proc == nullptr) return call(std::move(label), move, std::nullopt);
  return call(fmt::format("{} #{}", label, proc->id), move, proc->id);
}

}  // namespace

Request resume(std::optional<Frame> frames) {
  return call(frames ? fmt::format("continue {}", *frames) : "continue", &Debugger::resume, frames);
}

Request pause() {
  Request request = call("pause", &Debugger::interrupt);
  request.interrupts = true;
  return request;
}

Request next(const Proc* proc) { return for_proc("next", run_to_next, proc); }

Request finish(const Proc* proc) { return for_proc("finish", run_to_end, proc); }

Request advance(const Proc* proc) { return for_proc("advance", run_past_waits, proc); }

Request if_stopped(Request request) {
  request.call = [call = std::move(request.call)](Debugger& debugger) {
    return debugger.moving() ? Reply() : call(debugger);
  };
  return request;
}

Request why() {
  return call("why", [](Debugger& debugger) {
    return why_report(*debugger.view(), debugger.why(nullptr));
  });
}

Request go_to(Position position) {
  return call(fmt::format("goto {}", position.frame), &Debugger::go_to, position);
}

Request go_to_frame(Frame frame) {
  return call(fmt::format("goto {}", frame), &Debugger::go_to_frame, frame);
}

Request go_to_lifetime(const Span& life, bool end) {
  const Frame frame = end ? life.end_frame() : life.start_frame();
  return call(fmt::format("goto {} #{} {}", end ? "end" : "start", life.id, frame),
              &Debugger::go_to_lifetime, life.id, end, frame);
}

Request go_to_finding(std::uint64_t number) {
  return call(fmt::format("goto finding {}", number), procscope::go_to_finding, number);
}

Request add_breakpoint(const Breakpoint& breakpoint) {
  return call(to_command(breakpoint), procscope::add_breakpoint, breakpoint);
}

Request remove_breakpoint(const Breakpoint& breakpoint) {
  return call(fmt::format("delete {}", breakpoint.number), procscope::remove_breakpoint,
              breakpoint.number);
}

Request enable_breakpoint(const Breakpoint& breakpoint, bool enabled) {
  return call(fmt::format("{} {}", enabled ? "enable" : "disable", breakpoint.number),
              procscope::enable_breakpoint, breakpoint.number, enabled);
}

Request watch(const View& view, Address base, const std::string& field) {
  const Breakpoint watch = watch_of(view, base, field);
  const auto ap = view.profile->ap_slot_of(base);
  const std::string owner = ap ? fmt::format("ap {}", *ap) : fmt::format("#{}", watch.lifetime);
  return call(fmt::format("watch {} {}", owner, quote_argument(field)), procscope::add_breakpoint,
              watch);
}

}  // namespace procscope::ui::request
