#include "debug/breakpoints.h"

#include <algorithm>
#include <bit>

#include "debug/cpu_goals.h"
#include "debug/event/goals.h"
#include "engines/proc/wording.h"
#include "guest/format.h"

namespace procscope {

namespace {

using Kind = Breakpoint::Kind;

EventMask events_of(Kind kind, const Playback& game) {
  switch (kind) {
    case Kind::Start: return {EventKind::Start};
    case Kind::End: return {EventKind::End};
    case Kind::Exec: return {EventKind::Instruction};
    case Kind::Ap: return {EventKind::ApCreate, EventKind::ApSwitch};
    case Kind::Finding: return game.seen().findings.events();
    case Kind::Call: return {};
    case Kind::EventScript: return {kEventScriptStep};
    case Kind::Watch: break;
  }
  return {EventKind::Write};
}

/// A Target watches aligned pieces of 1, 2 or 4 bytes.
std::vector<AddressRange> pieces_of(AddressRange range) {
  std::vector<AddressRange> pieces;
  for (std::uint32_t done = 0; done < range.size; done += pieces.back().size) {
    const Address start = range.start + done;
    pieces.push_back({start, std::min(1U << std::countr_zero(start.value() | 4U),
                                      std::bit_floor(range.size - done))});
  }
  return pieces;
}

Stop stop_at_call(const Breakpoint& breakpoint, Position position, const Playback& game) {
  Stop stop = stop_before(StopKind::Breakpoint, position, game);
  stop.breakpoint = breakpoint.number;
  return stop;
}

bool watches_a_live_proc(const Breakpoint& watch, const Tracker& tracker) {
  const Lifetime* now = tracker.alive_in(watch.proc);
  return now != nullptr &&
         (now->id == watch.lifetime ||
          (now->existing && now->id > watch.lifetime && now->script == watch.script));
}

/// The first finding that the last event made or repeated, of those that are `wanted`; or null.
const Finding* touched_finding(const Playback& game, auto wanted) {
  const Findings& findings = game.seen().findings;
  for (const std::size_t index : findings.touched()) {
    if (wanted(findings.all()[index])) return &findings.all()[index];
  }
  return nullptr;
}

const Finding* finding_for(const Breakpoint& breakpoint, const Playback& game) {
  return touched_finding(game, [&](const Finding& finding) {
    return breakpoint.what.empty() || breakpoint.what == finding.kind;
  });
}

Stop stop_at_finding(const Finding& finding, const Event& event, const Playback& game) {
  Stop stop = stop_at(StopKind::Breakpoint, event, game);
  stop.detail = fmt::format("{}: {}", finding.kind, finding.message);
  return stop;
}

Stop stop_for(const Breakpoint& breakpoint, const Event& event, const Playback& game) {
  Stop stop = breakpoint.kind == Kind::Finding
                  ? stop_at_finding(*finding_for(breakpoint, game), event, game)
                  : stop_at(StopKind::Breakpoint, event, game);
  stop.breakpoint = breakpoint.number;
  if (breakpoint.kind == Kind::Watch) {
    stop.kind = StopKind::Watch;
    stop.code = event.caller;
    const std::string what = breakpoint.range.size <= 4
                                 ? breakpoint.what
                                 : game.program().describe_data({event.address, 1});
    const auto shown = [&](std::uint32_t value) {
      return breakpoint.bit != 0 ? (value & breakpoint.bit) / breakpoint.bit : value;
    };
    stop.detail =
        fmt::format("{} changed from 0x{:X} to 0x{:X}{}", what, shown(event.previous),
                    shown(event.value), by_whom(game.guest(), game.seen().tracker.cause_of(event)));
  }
  return stop;
}

}  // namespace

bool Breakpoints::Entry::applies(const Event& event, const Playback& game) const {
  if (!breakpoint.enabled) return false;
  if (breakpoint.kind == Kind::Finding) return finding_for(breakpoint, game) != nullptr;
  if (event.existing || !events_of(breakpoint.kind, game).has(event.kind)) return false;

  const Guest guest = game.guest();
  const Tracker& tracker = game.seen().tracker;
  switch (breakpoint.kind) {
    case Kind::Exec:
      return selector.selects_instruction(guest, event.address, tracker.last_in(event.proc));
    case Kind::Ap: {
      const auto slot = guest.profile.ap_slot_of(event.ap);
      return slot && selector.selects(guest, tracker.aps()[*slot].definition);
    }
    case Kind::EventScript: return selects_event_instruction(selector, event, game);
    case Kind::Watch:
      return breakpoint.range.contains(event.address) &&
             (breakpoint.bit == 0 || ((event.value ^ event.previous) & breakpoint.bit) != 0) &&
             (breakpoint.lifetime == 0 || watches_a_live_proc(breakpoint, tracker));
    default: return selector.selects(guest, tracker.last_in(event.proc));
  }
}

bool Breakpoints::Entry::applies(const Registers& registers, const Playback& game) const {
  return breakpoint.enabled &&
         std::ranges::find(breakpoint.code, registers.pc()) != breakpoint.code.end() &&
         (!condition || condition->holds(game.memory(), registers));
}

bool Breakpoints::Entry::count(Position position, const Run& run) {
  const Position counted = hits.empty() ? set_at : hits.back();
  const bool replayed =
      position <= run.frontier() && position <= counted && run.keyframes() != nullptr;
  if (!replayed) hits.push_back(position);
  return !skips(position);
}

bool Breakpoints::Entry::skips(Position position) const {
  return breakpoint.after != 0 &&
         (hits.size() <= breakpoint.after || position < hits[breakpoint.after]);
}

std::vector<Breakpoint> Breakpoints::all(const Playback& game) const {
  const Tracker& tracker = game.seen().tracker;
  std::vector<Breakpoint> all;
  for (const Entry& entry : entries_) {
    Breakpoint& breakpoint = all.emplace_back(entry.breakpoint);
    breakpoint.hits = entry.hits.size();
    breakpoint.ended = breakpoint.lifetime != 0 && breakpoint.lifetime <= tracker.last_id() &&
                       !watches_a_live_proc(breakpoint, tracker);
  }
  return all;
}

std::uint32_t Breakpoints::add(Breakpoint breakpoint, const Playback& game) {
  const Guest guest = game.guest();
  if (breakpoint.kind == Kind::Ap && guest.profile.ap_slots == 0) {
    throw Error(fmt::format("{} has no APs. Only the GBA games have them.", guest.profile.id));
  }
  if (breakpoint.kind == Kind::EventScript) require_event_hooks(game);
  std::optional<Condition> condition;
  if (breakpoint.kind == Kind::Call) {
    if (game.target().cpu() == nullptr) {
      throw Error("Only a cartridge in the embedded mGBA can stop in native code.");
    }
    breakpoint.code = parse_code(game.program(), breakpoint.what);
    if (!guest.memory.contains(breakpoint.code.front())) {
      throw Error(fmt::format("The game has no memory at {}.", breakpoint.code.front()));
    }
    if (!breakpoint.condition.empty()) condition.emplace(game.program(), breakpoint.condition);
  } else if (breakpoint.kind != Kind::Finding &&
             (events_of(breakpoint.kind, game) & game.capabilities().events) == EventMask()) {
    throw Error("That needs hooks, which a cartridge has, and Dolphin without --read-only.");
  }
  Selector selector(breakpoint.what, guest);
  if (breakpoint.kind == Kind::Exec) require_instruction(selector, game);
  if (breakpoint.kind != Kind::Watch) {
    breakpoint.range = {selector.address(), selector.address() ? 1U : 0U};
  }
  breakpoint.number = ++last_number_;
  entries_.push_back({std::move(breakpoint), std::move(selector), game.position(), {}, condition});
  return last_number_;
}

std::vector<Breakpoints::Entry>::iterator Breakpoints::find(std::uint64_t number) {
  const auto found = std::ranges::find_if(
      entries_, [&](const Entry& entry) { return entry.breakpoint.number == number; });
  if (found != entries_.end()) return found;
  throw Error(fmt::format("There is no breakpoint {}. \"breaks\" lists them.", number));
}

void Breakpoints::remove(std::uint64_t number) { entries_.erase(find(number)); }

void Breakpoints::enable(std::uint64_t number, bool enabled) {
  find(number)->breakpoint.enabled = enabled;
}

Interest Breakpoints::interest(const Playback& game) const {
  Interest interest;
  for (const Entry& entry : entries_) {
    const Breakpoint& breakpoint = entry.breakpoint;
    if (!breakpoint.enabled) continue;
    interest.stops |= events_of(breakpoint.kind, game);
    if (breakpoint.kind != Kind::Watch) continue;
    for (const AddressRange& piece : pieces_of(breakpoint.range)) {
      if (std::ranges::count(interest.watched, piece) == 0) interest.watched.push_back(piece);
    }
  }
  return interest;
}

std::vector<Address> Breakpoints::code() const {
  std::vector<Address> all;
  for (const Entry& entry : entries_) {
    all.insert(all.end(), entry.breakpoint.code.begin(), entry.breakpoint.code.end());
  }
  return all;
}

std::optional<Stop> Breakpoints::hit(const Event& event, const Run& run) {
  std::optional<Stop> stop;
  for (Entry& entry : entries_) {
    if (entry.applies(event, run) && entry.count(run.position(), run) && !stop) {
      stop = stop_for(entry.breakpoint, event, run);
    }
  }
  return stop;
}

std::optional<Stop> Breakpoints::hit(Position position, const Registers& registers,
                                     const Run& run) {
  std::optional<Stop> stop;
  for (Entry& entry : entries_) {
    if (entry.applies(registers, run) && entry.count(position, run) && !stop) {
      stop = stop_at_call(entry.breakpoint, position, run);
    }
  }
  return stop;
}

std::optional<Stop> Breakpoints::hit(const ExplainedFinding& finding, const Run& run) {
  std::optional<Stop> stop;
  for (Entry& entry : entries_) {
    const Breakpoint& breakpoint = entry.breakpoint;
    const bool wanted = breakpoint.enabled && breakpoint.kind == Kind::Finding &&
                        (breakpoint.what.empty() || breakpoint.what == finding.kind);
    if (wanted && entry.count(run.position(), run) && !stop) {
      stop = {.kind = StopKind::Breakpoint, .breakpoint = breakpoint.number};
    }
  }
  return stop;
}

Goal Breakpoints::as_goal(const Playback& game) const {
  const auto at_event = [this](const Event& event, const Playback& past) -> std::optional<Stop> {
    for (const Entry& entry : entries_) {
      if (entry.applies(event, past) && !entry.skips(past.position())) {
        return stop_for(entry.breakpoint, event, past);
      }
    }
    const Finding* found = touched_finding(past, [](const Finding& it) { return it.count == 1; });
    return found != nullptr ? std::optional(stop_at_finding(*found, event, past)) : std::nullopt;
  };
  const auto at_instruction = [this](Position position, const Registers& registers,
                                     const Playback& past) -> std::optional<Stop> {
    for (const Entry& entry : entries_) {
      if (entry.applies(registers, past) && !entry.skips(position)) {
        return stop_at_call(entry.breakpoint, position, past);
      }
    }
    return std::nullopt;
  };
  return {interest(game),
          at_event,
          [](const KeptMoment& moment) { return moment.stop.breakpoint != 0; },
          {.instructions = code()},
          at_instruction};
}

void Breakpoints::forget_after(Position position) {
  for (Entry& entry : entries_) {
    entry.set_at = std::min(entry.set_at, position);
    std::erase_if(entry.hits, [&](Position hit) { return hit > position; });
  }
}

}  // namespace procscope
