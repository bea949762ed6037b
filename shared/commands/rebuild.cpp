#include "commands/rebuild.h"

#include <fmt/core.h>

#include "commands/breaks.h"
#include "commands/event/events.h"
#include "commands/handlers.h"
#include "commands/output/json.h"
#include "decode/script.h"
#include "guest/error.h"
#include "guest/text.h"

namespace procscope {

namespace {

using Notes = std::vector<std::string>;

/// A watch on a field of a proc or an AP is described as in "timer of Fade (#12)".
std::string watched_field(const Breakpoint& watch) {
  const std::string name = watch.what.substr(0, watch.what.find(" of "));
  return name.starts_with('+') ? fmt::format("{}:{}", name, watch.range.size) : name;
}

Breakpoint carried_watch(const View& old, const Breakpoint& watch, const View& now, Notes& notes) {
  if (watch.lifetime != 0) {
    const Proc* before = watch.ended ? nullptr : old.snapshot.proc_at(watch.proc);
    const Proc* proc = before != nullptr ? counterpart(old, *before, now) : nullptr;
    if (proc == nullptr) throw Error("That proc is not alive here.");
    return watch_of(now, proc->address, watched_field(watch));
  }
  for (std::uint32_t slot = 0; slot < std::min(old.profile->ap_slots, now.profile->ap_slots);
       ++slot) {
    if (watch.what.ends_with(fmt::format(" of AP {}", slot))) {
      return watch_of(now, now.profile->ap_address(slot), watched_field(watch));
    }
  }
  if (watch.what.starts_with("slot ") || watch.what.starts_with("flag ")) {
    Arguments words(watch.what);
    if (auto found = take_event_watch(now, words)) return *std::move(found);
  }
  if (!parse_address(watch.what.substr(0, watch.what.find_first_of("+:")))) {
    return watch_of(now, watch.what);
  }
  const Address moved = counterpart(old, watch.range, now.program());
  if (moved) return watch_of(now, fmt::format("{}:{}", to_string(moved), watch.range.size));
  notes.push_back(fmt::format(
      "The watch on {} keeps its old address: no symbol says where that is now.", watch.what));
  return watch_of(now, watch.what);
}

Breakpoint carried_breakpoint(const View& old, const Breakpoint& before, const View& now,
                              Notes& notes) {
  Breakpoint breakpoint{.kind = before.kind, .what = before.what, .condition = before.condition};
  if (const auto address = parse_address(before.what)) {
    if (counterpart(old, *address, *now.symbols)) {
      breakpoint.what = old.symbols->describe(*address);
    } else {
      notes.push_back(fmt::format("\"{}\" keeps its old address: no symbol says where that is now.",
                                  to_command(before)));
    }
  } else if (resolve_address(*old.symbols, before.what) &&
             !resolve_address(*now.symbols, before.what)) {
    throw Error("The new build has no such symbol.");
  } else if (before.what.starts_with('#')) {
    notes.push_back(fmt::format("\"{}\" may now mean another proc: ids change if the runs differ.",
                                to_command(before)));
  }
  return breakpoint;
}

/// Sets the breakpoint `before` in the new run. If that cannot be done now, returns the reason.
std::optional<std::string> set_again(const View& old, const Breakpoint& before, Debugger& debugger,
                                     Notes& notes) {
  const bool is_watch = before.kind == Breakpoint::Kind::Watch;
  try {
    const auto now = debugger.view();
    Notes doubts;
    Breakpoint breakpoint = is_watch ? carried_watch(old, before, *now, doubts)
                                     : carried_breakpoint(old, before, *now, doubts);
    breakpoint.after = before.after;
    breakpoint.enabled = before.enabled;
    debugger.add_breakpoint(std::move(breakpoint));
    notes.insert(notes.end(), doubts.begin(), doubts.end());
    return std::nullopt;
  } catch (const Error& error) {
    return fmt::format("\"{}\" is left out. {}",
                       is_watch ? "watch " + before.what : to_command(before), error.what());
  }
}

/// The whole replay is one request, so that the player's keys cannot get mixed into the old input.
void play_old_input(Debugger& debugger, Frame frames) {
  Run& run = debugger.run();
  debugger.resume(frames);
  while (debugger.moving()) {
    debugger.advance();
    run.target().player()->take_audio();
    if (!run.report_progress(run.position().frame)) debugger.interrupt();
  }
}

std::string parting_text(const Story::Parting& parting) {
  const std::string proc = parting.proc.empty() ? "a proc with no name" : printable(parting.proc);
  const std::string start = fmt::format("The runs first differ in frame {}: {} {}", parting.frame,
                                        proc, parting.is_end ? "ends" : "starts");
  if (parting.old_count == 0) return start + " there in the new build only.";
  if (parting.new_count == 0) return start + " there in the old build only.";
  return fmt::format("{} {} there in the new build, and {} in the old.", start,
                     counted(parting.new_count, "time"), parting.old_count);
}

Json parting_json(const Story::Parting& parting) {
  return {{"frame", parting.frame},
          {"proc", parting.proc.empty() ? Json() : Json(parting.proc)},
          {"event", parting.is_end ? "end" : "start"},
          {"old", parting.old_count},
          {"new", parting.new_count}};
}

Reply replay_reply(const CarryOver& old, Debugger& debugger, const Notes& notes) {
  const Run& run = debugger.run();
  const Frame reached = run.position().frame;
  const auto parting = Story::compare(old.story, old.story_frames, run.story(), reached);
  std::string text = parting ? parting_text(*parting)
                             : "So far the same procs have started and ended in both runs.";
  text += '\n';
  if (reached < old.frame) {
    text += fmt::format("\"goto {}\" plays on to where you were.\n", old.frame);
  }
  for (const std::string& note : notes) text += printable(note) + '\n';

  const Reply stop{.kind = Reply::Kind::Stopped, .view = debugger.view()};
  Json json = Json::parse(reply_json(stop));
  json["parting"] = parting ? parting_json(*parting) : Json();
  json["notes"] = notes;
  return result(text + reply_text(stop), json);
}

Reply replay_on_new_build(const CarryOver& old, Debugger& debugger) {
  Notes notes = carry_input(old, debugger.run());
  const OutputPaths& files = old.view->outputs;
  for (const std::string& file : {files.log, files.recording, files.keys}) {
    if (!file.empty()) notes.push_back(file + " has been closed, and holds the old run.");
  }
  // A breakpoint that cannot be set at power-on, such as a watch on a proc, is set after the
  // replay.
  std::vector<Breakpoint> later;
  for (const Breakpoint& breakpoint : old.view->breakpoints) {
    if (breakpoint.temporary) continue;
    if (!old.heeds_breakpoints || breakpoint.lifetime != 0 ||
        set_again(*old.view, breakpoint, debugger, notes)) {
      later.push_back(breakpoint);
    }
  }
  try {
    play_old_input(debugger, old.frame);
  } catch (const Error& error) {
    notes.push_back(fmt::format("The replay could not go on. {}", error.what()));
  }
  for (const Breakpoint& breakpoint : later) {
    if (auto failure = set_again(*old.view, breakpoint, debugger, notes))
      notes.push_back(*std::move(failure));
  }
  return replay_reply(old, debugger, notes);
}

}  // namespace

Request replay_request(std::shared_ptr<const CarryOver> old) {
  return {std::string(kReplayLabel), [old = std::move(old)](Debugger& debugger) {
            return replay_on_new_build(*old, debugger);
          }};
}

handlers::Result handlers::rebuild(Debugger& debugger, Arguments& arguments) {
  const bool to_frame = arguments.accept("frame");
  arguments.finish();
  Reply reply = message("");
  reply.carry_over = std::make_shared<const CarryOver>(take_carry_over(debugger, !to_frame));
  return reply;
}

}  // namespace procscope
