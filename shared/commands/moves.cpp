#include "commands/moves.h"

#include <fmt/core.h>

#include "commands/handlers.h"
#include "guest/error.h"
#include "guest/text.h"

namespace procscope {

namespace {

/// The proc with this id, or with no `id` the proc whose turn it is. Throws Error if the proc has
/// ended since it was chosen.
const Proc* chosen_proc(const View& view, std::optional<LifetimeId> id) {
  if (!id) return view.stop ? view.snapshot.proc_at(view.stop->proc) : nullptr;
  const auto found = std::ranges::find(view.snapshot.procs, *id, &Proc::id);
  if (found != view.snapshot.procs.end()) return &*found;
  throw Error(fmt::format("No live proc is \"#{}\". \"tree\" lists them.", *id));
}

}  // namespace

void run_to_next(Debugger& debugger, std::optional<LifetimeId> id) {
  const auto view = debugger.view();
  const Proc* proc = chosen_proc(*view, id);
  if (proc == nullptr) return debugger.step(1);
  debugger.next(proc->id);
}

void run_to_end(Debugger& debugger, std::optional<LifetimeId> id) {
  const auto view = debugger.view();
  const Proc* proc = chosen_proc(*view, id);
  if (proc == nullptr) throw Error("The game is not stopped in a proc's turn, so choose a proc.");
  debugger.finish(proc->id);
}

void run_past_waits(Debugger& debugger, std::optional<LifetimeId> id) {
  if (id) chosen_proc(*debugger.view(), id);
  debugger.step_past_waits(id);
}

void go_to_finding(Debugger& debugger, std::uint64_t number) {
  const auto view = debugger.view();
  const std::vector<ExplainedFinding>& all = view->findings;
  if (number == 0 || number > all.size()) {
    throw Error(fmt::format("There is no finding {}. \"findings\" lists them.", number));
  }
  debugger.go_to_finding(all[number - 1]);
}

}  // namespace procscope

namespace procscope::handlers {

namespace {

/// Checks that no argument is left over, and then starts the move.
template <typename Move, typename... Values>
Result start(Debugger& debugger, const Arguments& arguments, Move move, Values... values) {
  arguments.finish();
  std::invoke(move, debugger, std::move(values)...);
  return std::nullopt;
}

Result go_to_lifetime(Debugger& debugger, Arguments& arguments, bool end) {
  const std::string text = arguments.word("a lifetime, as in #41");
  const auto id = parse_number(text.starts_with('#') ? text.substr(1) : text);
  if (!id) arguments.fail(fmt::format("\"{}\" is not a lifetime's id", printable(text)));

  const auto view = debugger.view();
  const Lifetime* known = view->tracker.find(*id);
  const bool needs_frame = known == nullptr || (end && known->alive);
  const Frame frame = arguments.empty() && !needs_frame
                          ? (end ? known->end : known->start).frame
                          : arguments.number("the frame in which that happened");
  return start(debugger, arguments, &Debugger::go_to_lifetime, *id, end, frame);
}

}  // namespace

Result resume(Debugger& debugger, Arguments& arguments) {
  std::optional<Frame> frames;
  if (!arguments.empty()) frames = arguments.number("a count of frames");
  return start(debugger, arguments, &Debugger::resume, frames);
}

Result pause(Debugger& debugger, Arguments& arguments) {
  return start(debugger, arguments, &Debugger::interrupt);
}

Result step(Debugger& debugger, Arguments& arguments) {
  return start(debugger, arguments, &Debugger::step, arguments.count());
}

Result next(Debugger& debugger, Arguments& arguments) {
  if (arguments.empty()) return start(debugger, arguments, run_to_next, std::nullopt);
  return start(debugger, arguments, run_to_next, arguments.proc(*debugger.view()).id);
}

Result advance(Debugger& debugger, Arguments& arguments) {
  if (arguments.empty()) return start(debugger, arguments, run_past_waits, std::nullopt);
  return start(debugger, arguments, run_past_waits, arguments.proc(*debugger.view()).id);
}

Result finish(Debugger& debugger, Arguments& arguments) {
  return start(debugger, arguments, run_to_end, arguments.proc_or_current(*debugger.view()).id);
}

Result frame(Debugger& debugger, Arguments& arguments) {
  return start(debugger, arguments, &Debugger::run_frames,
               arguments.empty() ? 1 : arguments.number("a count of frames"));
}

Result stepi(Debugger& debugger, Arguments& arguments) {
  return start(debugger, arguments, &Debugger::step_cpu, arguments.count());
}

Result nexti(Debugger& debugger, Arguments& arguments) {
  return start(debugger, arguments, &Debugger::next_cpu);
}

Result backi(Debugger& debugger, Arguments& arguments) {
  return start(debugger, arguments, &Debugger::back_cpu, arguments.count());
}

Result out(Debugger& debugger, Arguments& arguments) {
  return start(debugger, arguments, &Debugger::step_out);
}

Result until(Debugger& debugger, Arguments& arguments) {
  return start(debugger, arguments, &Debugger::until, arguments.word("an instruction"));
}

Result back(Debugger& debugger, Arguments& arguments) {
  return start(debugger, arguments, &Debugger::back, arguments.count());
}

Result back_frame(Debugger& debugger, Arguments& arguments) {
  return start(debugger, arguments, &Debugger::back_frames, arguments.count());
}

Result back_continue(Debugger& debugger, Arguments& arguments) {
  return start(debugger, arguments, &Debugger::back_to_breakpoint);
}

Result where(Debugger& debugger, Arguments& arguments) {
  arguments.finish();
  return Reply{.kind = Reply::Kind::Stopped, .view = debugger.view()};
}

Result go_to(Debugger& debugger, Arguments& arguments) {
  if (arguments.accept("present")) return start(debugger, arguments, &Debugger::go_to_present);
  if (arguments.accept("start")) return go_to_lifetime(debugger, arguments, false);
  if (arguments.accept("end")) return go_to_lifetime(debugger, arguments, true);
  if (!arguments.accept("finding")) {
    return start(debugger, arguments, &Debugger::go_to_frame, arguments.number("a frame"));
  }
  return start(debugger, arguments, go_to_finding, arguments.number("a finding's number"));
}

}  // namespace procscope::handlers
