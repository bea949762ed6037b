#include "debug/breakpoints.h"

#include <algorithm>

#include "decode/script.h"
#include "guest/error.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

using Kind = Breakpoint::Kind;

EventMask events_of(Kind kind, const Run& run) {
  switch (kind) {
    case Kind::Start: return {EventKind::Start};
    case Kind::End: return {EventKind::End};
    case Kind::Exec: return {EventKind::Instruction};
    case Kind::Ap: return {EventKind::ApCreate, EventKind::ApSwitch};
    case Kind::Finding: return run.seen().findings.events();
    case Kind::Watch: break;
  }
  return {EventKind::Write};
}

bool selects_lifetime(const std::string& what, const Lifetime* lifetime, const Guest& guest) {
  if (lifetime == nullptr) return false;
  if (what.starts_with('#')) return parse_number(what.substr(1)) == lifetime->id;
  return parse_address(what) == lifetime->address ||
         selects(guest, what, lifetime->script,
                 lifetime->name ? guest.memory.text(lifetime->name) : std::nullopt);
}

/// The one instruction that an address or "Script+0x10" means.
std::optional<Address> single_instruction(const std::string& what, const Guest& guest) {
  const auto address = resolve_address(guest.symbols, what);
  if (!address || guest.symbols.find(what) != nullptr || guest.profile.slot_of(*address)) return {};
  return address;
}

Address definition_of(const Event& event, const Run& run) {
  const auto slot = run.guest().profile.ap_slot_of(event.ap);
  return slot ? run.seen().tracker.aps()[*slot].definition : Address();
}

/// Whether some instruction in memory has `routine` as an operand.
bool is_called_by_a_script(const Guest& guest, Address routine) {
  for (const Region& region : guest.memory.regions()) {
    const Memory one(guest.memory.byte_order(), {region});
    for (std::uint32_t offset = 0; offset < region.bytes.size(); offset += 4) {
      const Address word = region.start + offset;
      if (guest.profile.code_address(one.pointer(word)) != routine) continue;
      // In both engines a routine is the word after the header.
      const auto instruction = decode_instruction(guest, word - 4);
      if (instruction && instruction->pointer(OperandKind::Routine)) return true;
    }
  }
  return false;
}

bool watches_a_live_proc(const Breakpoint& watch, const Tracker& tracker) {
  const Lifetime* now = tracker.alive_in(watch.proc);
  return now != nullptr &&
         (now->id == watch.lifetime ||
          (now->existing && now->id > watch.lifetime && now->script == watch.script));
}

/// The first of the last event's findings that `breakpoint` asks for, or null.
const Finding* finding_for(const Breakpoint& breakpoint, const Run& run) {
  const Findings& findings = run.seen().findings;
  for (const std::size_t index : findings.touched()) {
    const Finding& finding = findings.all()[index];
    if (breakpoint.what.empty() || breakpoint.what == finding.kind) return &finding;
  }
  return nullptr;
}

bool applies(const Breakpoint& breakpoint, const Event& event, const Finding* finding,
             const Run& run) {
  if (breakpoint.kind == Kind::Finding) {
    return finding != nullptr && finding_for(breakpoint, run) != nullptr;
  }
  if (event.existing || !events_of(breakpoint.kind, run).has(event.kind)) return false;

  const Tracker& tracker = run.seen().tracker;
  switch (breakpoint.kind) {
    case Kind::Exec:
      return selects_instruction(breakpoint.what, event.address, tracker.last_in(event.proc),
                                 run.guest());
    case Kind::Ap:
      return selects(run.guest(), breakpoint.what, definition_of(event, run), std::nullopt);
    case Kind::Watch:
      return event.address == breakpoint.range.start &&
             (breakpoint.lifetime == 0 || watches_a_live_proc(breakpoint, tracker));
    default: return selects_lifetime(breakpoint.what, tracker.last_in(event.proc), run.guest());
  }
}

/// As in " by Fade_Loop+0x1C, in the turn of Fade (#41)".
std::string culprit(const Cause& cause, const Guest& guest) {
  std::string text = cause.place() ? " by " + guest.symbols.describe(cause.place()) : "";
  if (cause.by == 0) return text;
  return fmt::format("{}{} in the turn of {} (#{})", text, text.empty() ? "" : ",",
                     script_label(guest, cause.by_script), cause.by);
}

std::string what_happened(const Event& event, const Run& run) {
  const Guest guest = run.guest();
  const Tracker& tracker = run.seen().tracker;
  const Lifetime* lifetime = tracker.last_in(event.proc);
  if (lifetime != nullptr && (event.kind == EventKind::Start || event.kind == EventKind::End)) {
    const std::string name =
        fmt::format("{} (#{})", script_label(guest, lifetime->script), lifetime->id);
    if (event.kind == EventKind::Start) return name + " started" + culprit(lifetime->start, guest);
    if (lifetime->reason == EndReason::Script) return name + " ended by its own script";
    const char* how = lifetime->reason == EndReason::Parent ? " ended with its parent" : " ended";
    return name + how + culprit(lifetime->end, guest);
  }
  if (event.kind == EventKind::ApCreate || event.kind == EventKind::ApSwitch) {
    return fmt::format("AP {} ({}) {}{}", guest.profile.ap_slot_of(event.ap).value_or(0),
                       guest.symbols.describe(definition_of(event, run)),
                       event.kind == EventKind::ApCreate
                           ? "was created"
                           : fmt::format("is switched to animation {}", event.value),
                       culprit(tracker.cause_of(event), guest));
  }
  return {};
}

Stop stop_for(const Breakpoint& breakpoint, const Event& event, const Run& run) {
  const bool watch = breakpoint.kind == Kind::Watch;
  Stop stop = stop_at(watch ? StopKind::Watch : StopKind::Breakpoint, event, run);
  stop.breakpoint = breakpoint.number;
  if (breakpoint.kind == Kind::Finding) {
    const Finding* finding = finding_for(breakpoint, run);
    stop.detail = fmt::format("{}: {}", finding->kind, finding->message);
  } else if (watch) {
    stop.detail =
        fmt::format("{} changed from 0x{:X} to 0x{:X}{}", breakpoint.what, event.previous,
                    event.value, culprit(run.seen().tracker.cause_of(event), run.guest()));
  }
  return stop;
}

}  // namespace

Stop stop_at(StopKind kind, const Event& event, const Run& run) {
  Stop stop{.kind = kind, .position = Run::position_after(event)};
  stop.detail = what_happened(event, run);
  if (event.kind == EventKind::FrameEnd) return stop;

  const Tracker& tracker = run.seen().tracker;
  const bool dispatch = event.kind == EventKind::Instruction ||
                        (event.kind == EventKind::Start && run.capabilities().exact);
  const Lifetime* lifetime =
      dispatch ? tracker.last_in(event.proc) : tracker.find(tracker.cause_of(event).by);
  if (lifetime == nullptr || !lifetime->alive) return stop;
  stop.proc = lifetime->address;
  stop.id = lifetime->id;
  stop.at = dispatch ? event.address : event.at;
  if (!stop.at) stop.at = lifetime->recent[0].at;
  return stop;
}

bool selects_instruction(const std::string& what, Address at, const Lifetime* lifetime,
                         const Guest& guest) {
  if (const auto address = single_instruction(what, guest)) return *address == at;
  if (selects_lifetime(what, lifetime, guest)) return true;

  // A script that was jumped to, or a routine that the instruction calls.
  const Symbol* script = guest.symbols.containing(at);
  if (script != nullptr && matches_wildcard(what, script->name)) return true;
  const auto instruction = decode_instruction(guest, at);
  const Address routine = instruction ? instruction->pointer(OperandKind::Routine) : Address();
  return routine && selects(guest, what, guest.profile.code_address(routine), std::nullopt);
}

void require_instruction(const std::string& what, const Run& run) {
  const Guest guest = run.guest();
  const Symbol* symbol = guest.symbols.find(what);
  const auto first = symbol != nullptr ? decode_instruction(guest, symbol->address) : std::nullopt;
  if (!first || guest.profile.instructions.dispatches(first->code())) return;
  const bool names_a_proc = std::ranges::any_of(
      run.seen().tracker.slots(),
      [&](const Lifetime& proc) { return selects_lifetime(what, &proc, guest); });
  if (names_a_proc || is_called_by_a_script(guest, symbol->address)) return;
  throw Error(fmt::format(
      "{} is not a script, and no script calls it, so no proc instruction would ever stop here. "
      "Break on the script of a proc that uses it, or \"watch\" a field that it writes.",
      printable(what)));
}

bool Breakpoints::Entry::skips(Position position) const {
  return breakpoint.after != 0 &&
         (hits.size() <= breakpoint.after || position < hits[breakpoint.after]);
}

std::vector<Breakpoint> Breakpoints::all(const Run& run) const {
  const Tracker& tracker = run.seen().tracker;
  std::vector<Breakpoint> all;
  for (const Entry& entry : entries_) {
    Breakpoint& breakpoint = all.emplace_back(entry.breakpoint);
    breakpoint.hits = entry.hits.size();
    breakpoint.ended = breakpoint.lifetime != 0 && breakpoint.lifetime <= tracker.last_id() &&
                       !watches_a_live_proc(breakpoint, tracker);
  }
  return all;
}

std::uint32_t Breakpoints::add(Breakpoint breakpoint, const Run& run) {
  const Guest guest = run.guest();
  if (breakpoint.kind == Kind::Ap && guest.profile.ap_slots == 0) {
    throw Error(fmt::format("{} has no APs. The GBA games have.", guest.profile.id));
  }
  if (breakpoint.kind != Kind::Finding &&
      (events_of(breakpoint.kind, run) & run.capabilities().events) == EventMask()) {
    throw Error("That needs hooks, which a cartridge has, and Dolphin without --read-only.");
  }
  if (breakpoint.kind != Kind::Watch) {
    const auto address = resolve_address(guest.symbols, breakpoint.what);
    breakpoint.range = {address.value_or(Address()), address ? 1U : 0U};
  }
  if (breakpoint.kind == Kind::Exec) require_instruction(breakpoint.what, run);
  if (const Lifetime* watched =
          breakpoint.lifetime != 0 ? run.seen().tracker.find(breakpoint.lifetime) : nullptr) {
    breakpoint.proc = watched->address;
    breakpoint.script = watched->script;
  }
  breakpoint.number = ++last_number_;
  entries_.push_back({std::move(breakpoint), run.position()});
  return last_number_;
}

void Breakpoints::remove(std::uint64_t number) {
  const auto has_number = [&](const Entry& entry) { return entry.breakpoint.number == number; };
  if (std::erase_if(entries_, has_number) == 0) {
    throw Error(fmt::format("There is no breakpoint {}. \"breaks\" lists them.", number));
  }
}

Interest Breakpoints::interest(const Run& run) const {
  Interest interest;
  for (const Entry& entry : entries_) {
    const Breakpoint& breakpoint = entry.breakpoint;
    interest.stops |= events_of(breakpoint.kind, run);
    if (breakpoint.kind == Kind::Watch &&
        std::ranges::find(interest.watched, breakpoint.range) == interest.watched.end()) {
      interest.watched.push_back(breakpoint.range);
    }
  }
  return interest;
}

std::optional<Stop> Breakpoints::hit(const Event& event, const Finding* finding, const Run& run) {
  const Position now = run.position();
  std::optional<Stop> stop;
  for (Entry& entry : entries_) {
    if (!applies(entry.breakpoint, event, finding, run)) continue;
    const Position counted = entry.hits.empty() ? entry.set_at : entry.hits.back();
    const bool replayed = run.keyframes() != nullptr && now <= run.frontier() && now <= counted;
    if (!replayed) entry.hits.push_back(now);
    if (!stop && !entry.skips(now)) stop = stop_for(entry.breakpoint, event, run);
  }
  return stop;
}

std::optional<Stop> Breakpoints::match(const Event& event, const Finding* finding,
                                       const Run& run) const {
  for (const Entry& entry : entries_) {
    if (applies(entry.breakpoint, event, finding, run) && !entry.skips(run.position())) {
      return stop_for(entry.breakpoint, event, run);
    }
  }
  return std::nullopt;
}

void Breakpoints::forget_after(Position position) {
  for (Entry& entry : entries_) {
    entry.set_at = std::min(entry.set_at, position);
    std::erase_if(entry.hits, [&](Position hit) { return hit > position; });
  }
}

}  // namespace procscope
