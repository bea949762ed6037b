#include "trace/tracker.h"

#include <algorithm>

#include "decode/script.h"

namespace procscope {

namespace {

/// Far deeper than a guest's stack allows. It limits `turns_` if a game's handlers never return.
constexpr std::size_t kMostTurns = 512;

std::optional<std::string> text_at(const Guest& guest, Address address) {
  return address ? guest.memory.text(address) : std::nullopt;
}

std::optional<std::string> symbol_at(const Guest& guest, Address address) {
  const Symbol* symbol = guest.symbols.at(address);
  return symbol != nullptr ? std::optional(symbol->name) : std::nullopt;
}

std::optional<std::string> symbol_with_offset(const Guest& guest, Address address) {
  if (!address || guest.symbols.containing(address) == nullptr) return std::nullopt;
  return guest.symbols.describe(address);
}

template <typename ApRecord>
ApRecord ap_record(std::uint32_t slot, Address definition, LifetimeId by, const Guest& guest) {
  return {slot, definition, by, symbol_at(guest, definition)};
}

ProcStarted started(const Lifetime& lifetime, const Guest& guest) {
  const Cause& cause = lifetime.start;
  return {.id = lifetime.id,
          .address = lifetime.address,
          .script = lifetime.script,
          .name = text_at(guest, lifetime.name),
          .symbol = symbol_at(guest, lifetime.script),
          .parent = lifetime.parent,
          .tree = lifetime.tree,
          .caller = cause.caller,
          .existing = lifetime.existing,
          .by = cause.by,
          .instruction = cause.instruction,
          .caller_symbol = symbol_with_offset(guest, cause.caller),
          .instruction_symbol = symbol_with_offset(guest, cause.instruction)};
}

/// Whether an instruction with this effect directly causes the start or end in `event`.
bool brings_about(Effect effect, const Event& event, const Turn& turn) {
  const bool start = event.kind == EventKind::StartCall || event.kind == EventKind::Start;
  const bool end = event.kind == EventKind::EndCall || event.kind == EventKind::End;
  switch (effect) {
    case Effect::StartChild:
    case Effect::StartBlockingChild:
    case Effect::StartRoot: return start;
    // If the Target reports no Callback events, an end callback runs inside these two instructions
    // and may end other procs. So only the end of the instruction's own proc counts.
    case Effect::End:
    case Effect::EndIfDuplicate: return end && event.proc == turn.proc;
    case Effect::EndOthers: return end;
    default: return false;
  }
}

/// Whether `turn` is an instruction that ends its own proc.
bool ends_itself(const Turn& turn, const Guest& guest) {
  const auto instruction =
      turn.instruction ? decode_instruction(guest, turn.instruction) : std::nullopt;
  return instruction &&
         (instruction->effect() == Effect::End || instruction->effect() == Effect::EndIfDuplicate);
}

}  // namespace

Tracker::Tracker(const Profile& profile, EventMask available, double ticks_per_second)
    : pool_(profile.pool()),
      slot_size_(profile.proc.size),
      has_turns_(available.covers(kTurnEvents)),
      ticks_per_second_(ticks_per_second),
      trees_(profile.proc.trees),
      slots_(profile.proc.slots),
      aps_(profile.ap_slots) {}

void Tracker::apply(const Event& event, const Guest& guest, std::vector<Record>& records) {
  frame_ = event.frame;
  frame_over_ = event.kind == EventKind::FrameEnd;
  clock_ = event.clock;
  switch (event.kind) {
    case EventKind::Reset: return finish_all(EndReason::Reset, guest, records);
    case EventKind::Gap:
      return lose_track(event.why != nullptr ? event.why : "unknown", guest, records);
    case EventKind::Start: return start(event, guest, records);
    case EventKind::EndCall: return note_end_call(event, guest);
    case EventKind::End: return end(event, guest, records);
    case EventKind::Instruction:
    case EventKind::Callback: return dispatch(event);
    case EventKind::InterruptEnter: return enter({});
    case EventKind::Return:
    case EventKind::InterruptReturn: return leave(event.kind == EventKind::InterruptReturn);
    case EventKind::Lock:
      if (Lifetime* lifetime = slot_at(event.proc)) {
        if (event.value > event.previous) lifetime->locked = cause_of(event);
        if (event.value == 0) lifetime->locked.reset();
      }
      return;
    case EventKind::ApCreate:
    case EventKind::ApDraw:
    case EventKind::ApFree: return apply_ap(event, guest, records);
    default: return;
  }
}

Record Tracker::executed(const Event& event, const Guest& guest) const {
  Record record{.what =
                    ProcExecuted{0, event.address, describe_instruction_at(guest, event.address)}};
  executed_again(event, record);
  return record;
}

void Tracker::executed_again(const Event& event, Record& record) const {
  const Lifetime* lifetime = last_in(event.proc);
  std::get<ProcExecuted>(record.what).id = lifetime != nullptr ? lifetime->id : 0;
  record.frame = frame_;
  record.seconds = static_cast<double>(clock_) / ticks_per_second_;
}

void Tracker::lose_track(const char* why, const Guest& guest, std::vector<Record>& records) {
  records.push_back(record(Gap{why}));
  finish_all(EndReason::Unknown, guest, records);
}

std::vector<Record> Tracker::existing(const Guest& guest) const {
  // A parent's id is lower than its children's.
  std::vector<Lifetime> alive;
  std::ranges::copy_if(slots_, std::back_inserter(alive), &Lifetime::alive);
  std::ranges::sort(alive, {}, &Lifetime::id);

  std::vector<Record> records;
  for (Lifetime& lifetime : alive) {
    lifetime.existing = true;
    // The new log has no record of a proc that has already ended, so do not refer to its id.
    if (!std::ranges::binary_search(alive, lifetime.start.by, {}, &Lifetime::id))
      lifetime.start.by = 0;
    records.push_back(record(started(lifetime, guest)));
  }
  for (std::uint32_t slot = 0; slot < aps_.size(); ++slot) {
    if (!aps_[slot].alive) continue;
    records.push_back(record(ap_record<ApStarted>(slot, aps_[slot].definition, 0, guest)));
  }
  for (Record& each : records) each.frame += frame_over_ ? 1 : 0;
  return records;
}

const Lifetime* Tracker::last_in(Address address) const {
  if (!pool_.contains(address)) return nullptr;
  const Lifetime& lifetime = slots_[(address - pool_.start) / slot_size_];
  return lifetime.id != 0 && lifetime.address == address ? &lifetime : nullptr;
}

const Lifetime* Tracker::alive_in(Address address) const {
  const Lifetime* lifetime = last_in(address);
  return lifetime != nullptr && lifetime->alive ? lifetime : nullptr;
}

const Lifetime* Tracker::find(LifetimeId id) const {
  const auto found = std::ranges::find(slots_, id, &Lifetime::id);
  return id != 0 && found != slots_.end() ? &*found : nullptr;
}

std::size_t Tracker::size_in_bytes() const {
  return sizeof(*this) + slots_.size() * sizeof(Lifetime) + aps_.size() * sizeof(ApLife);
}

Cause Tracker::cause_of(const Event& event) const {
  const Turn turn = running(event);
  return {event.frame, turn.id, turn.script, event.caller};
}

Cause Tracker::cause_with_instruction(const Event& event, const Guest& guest) const {
  Cause cause = cause_of(event);
  const Turn turn = running(event);
  const auto instruction =
      turn.instruction ? decode_instruction(guest, turn.instruction) : std::nullopt;
  if (instruction && brings_about(instruction->effect(), event, turn)) {
    cause.instruction = turn.instruction;
  }
  return cause;
}

void Tracker::annotate(Snapshot& snapshot, const Guest& guest) const {
  for (Proc& proc : snapshot.procs) {
    const Lifetime* lifetime = alive_in(proc.address);
    proc.id = lifetime != nullptr ? lifetime->id : 0;
    // From memory alone we can only guess where a locked proc stopped. Its last instruction is
    // exact.
    if (has_turns_ && lifetime != nullptr && proc.lock != 0 && lifetime->recent[0].at) {
      proc.current = decode_instruction(guest, lifetime->recent[0].at);
    }
    for (const Turn& turn : turns_) {
      if (turn.id == 0 || turn.id != proc.id) continue;
      proc.state = ProcState::Running;
      if (turn.instruction) proc.current = decode_instruction(guest, turn.instruction);
    }
  }
  for (Ap& ap : snapshot.aps) {
    if (ap.slot >= aps_.size() || !aps_[ap.slot].alive || !aps_[ap.slot].drawn) continue;
    ap.owner = aps_[ap.slot].drawer;
    ap.position = aps_[ap.slot].position;
  }
}

Lifetime* Tracker::slot_at(Address address) {
  const auto slot = pool_.index_of(address, slot_size_);
  return slot ? &slots_[*slot] : nullptr;
}

ApLife* Tracker::ap_at(Address address, const Profile& profile) {
  const auto slot = profile.ap_slot_of(address);
  return slot && *slot < aps_.size() ? &aps_[*slot] : nullptr;
}

Turn Tracker::running(const Event& event) const {
  if (has_turns_) return turns_.empty() ? Turn() : turns_.back();
  const bool dispatched = event.kind == EventKind::Instruction;
  const Lifetime* lifetime = last_in(dispatched ? event.proc : event.by);
  if (lifetime == nullptr) return {};
  return {lifetime->id, lifetime->address, lifetime->script, dispatched ? event.address : event.at};
}

Record Tracker::record(decltype(Record::what) what) const {
  return {frame_, static_cast<double>(clock_) / ticks_per_second_, std::move(what)};
}

void Tracker::start(const Event& event, const Guest& guest, std::vector<Record>& records) {
  Lifetime* slot = slot_at(event.proc);
  if (slot == nullptr) return;
  if (slot->alive) finish(*slot, guest, records);

  Lifetime lifetime{.id = ++last_id_, .alive = true, .address = event.proc};
  lifetime.script = event.address;
  lifetime.name = script_name_address(guest, event.address);
  lifetime.existing = event.existing;
  lifetime.start = event.existing ? Cause{event.frame} : cause_with_instruction(event, guest);
  if (event.existing) {
    const Address name = guest.profile.proc.name.pointer(guest.memory, event.proc);
    if (is_own_name(guest.profile, name)) lifetime.name = name;
  }
  if (event.value < trees_) {
    lifetime.tree = event.value;
  } else {
    lifetime.parent_address = Address(event.value);
    if (const Lifetime* parent = alive_in(lifetime.parent_address)) {
      lifetime.parent = parent->id;
      lifetime.tree = parent->tree;
    }
  }
  *slot = lifetime;
  ++alive_count_;
  records.push_back(record(started(lifetime, guest)));
}

void Tracker::note_end_call(const Event& event, const Guest& guest) {
  Lifetime* lifetime = slot_at(event.proc);
  if (lifetime == nullptr || !lifetime->alive) return;
  // An end callback may end its own proc again, or a sibling that was about to go anyway.
  if (lifetime->reason != EndReason::Unknown && lifetime->reason != EndReason::Parent) return;

  const Turn turn = running(event);
  const bool own = turn.id == lifetime->id && ends_itself(turn, guest);
  lifetime->reason = own ? EndReason::Script : EndReason::Ended;
  lifetime->end = cause_with_instruction(event, guest);
  doom_children(*lifetime);
}

void Tracker::doom_children(const Lifetime& parent) {
  for (Lifetime& child : slots_) {
    if (!child.alive || child.parent != parent.id || child.reason != EndReason::Unknown) continue;
    child.reason = EndReason::Parent;
    child.end = parent.end;
    doom_children(child);
  }
}

void Tracker::end(const Event& event, const Guest& guest, std::vector<Record>& records) {
  Lifetime* lifetime = slot_at(event.proc);
  if (lifetime == nullptr || !lifetime->alive) return;

  // There is no EndCall event if the end routine's address is unknown, or if it was inlined.
  if (const Turn turn = running(event); lifetime->reason == EndReason::Unknown && turn.id != 0) {
    Event call = event;
    call.caller = {};
    if (alive_in(turn.proc) != nullptr && ends_itself(turn, guest)) {
      call.proc = turn.proc;
      note_end_call(call, guest);
    }
    call.proc = event.proc;
    if (lifetime->reason == EndReason::Unknown) note_end_call(call, guest);
  }
  if (is_own_name(guest.profile, event.address)) lifetime->name = event.address;
  finish(*lifetime, guest, records);
}

void Tracker::finish(Lifetime& lifetime, const Guest& guest, std::vector<Record>& records) {
  lifetime.alive = false;
  lifetime.end.frame = frame_;
  --alive_count_;
  const Cause& cause = lifetime.end;
  records.push_back(
      record(ProcEnded{.id = lifetime.id,
                       .name = text_at(guest, lifetime.name),
                       .frames = frame_ - std::min(frame_, lifetime.start.frame),
                       .reason = lifetime.reason,
                       .by = cause.by,
                       .caller = cause.caller,
                       .instruction = cause.instruction,
                       .caller_symbol = symbol_with_offset(guest, cause.caller),
                       .instruction_symbol = symbol_with_offset(guest, cause.instruction)}));
}

void Tracker::finish_all(EndReason reason, const Guest& guest, std::vector<Record>& records) {
  std::vector<Lifetime*> alive;
  for (Lifetime& lifetime : slots_) {
    if (lifetime.alive) alive.push_back(&lifetime);
  }
  // Children first, as the engine ends them.
  std::ranges::sort(alive, std::greater(), &Lifetime::id);
  for (Lifetime* lifetime : alive) {
    lifetime->reason = reason;
    lifetime->end = {};
    finish(*lifetime, guest, records);
  }
  for (std::uint32_t slot = 0; slot < aps_.size(); ++slot) {
    if (!aps_[slot].alive) continue;
    records.push_back(record(ap_record<ApEnded>(slot, aps_[slot].definition, 0, guest)));
    aps_[slot].alive = false;
  }
  turns_.clear();
}

void Tracker::dispatch(const Event& event) {
  Lifetime* lifetime = slot_at(event.proc);
  const bool instruction = event.kind == EventKind::Instruction;
  if (has_turns_) {
    Turn turn{.proc = event.proc};
    if (lifetime != nullptr) turn = {lifetime->id, event.proc, lifetime->script};
    (instruction ? turn.instruction : turn.callback) = event.address;
    enter(turn);
  }
  if (lifetime == nullptr || !instruction) return;

  auto& recent = lifetime->recent;
  if (recent[0].at != event.address) {
    std::shift_right(recent.begin(), recent.end(), 1);
    recent[0] = {event.address, event.frame, 0};
  }
  ++recent[0].count;
}

void Tracker::enter(const Turn& turn) {
  if (turns_.size() == kMostTurns) turns_.erase(turns_.begin());
  turns_.push_back(turn);
}

void Tracker::leave(bool interrupt) {
  const auto is_interrupt = [](const Turn& turn) { return !turn.proc; };
  if (interrupt) {
    const auto found = std::find_if(turns_.rbegin(), turns_.rend(), is_interrupt);
    if (found != turns_.rend()) turns_.erase(std::prev(found.base()), turns_.end());
  } else if (!turns_.empty() && !is_interrupt(turns_.back())) {
    turns_.pop_back();
  }
}

void Tracker::apply_ap(const Event& event, const Guest& guest, std::vector<Record>& records) {
  ApLife* ap = ap_at(event.ap, guest.profile);
  if (ap == nullptr) return;
  const auto slot = static_cast<std::uint32_t>(ap - aps_.data());
  const Cause cause = event.existing ? Cause{event.frame} : cause_of(event);

  if (event.kind == EventKind::ApDraw) {
    ap->drawn = cause;
    ap->drawer = running(event).proc;
    ap->position = {static_cast<std::uint16_t>(event.value),
                    static_cast<std::uint16_t>(event.value >> 16U)};
    return;
  }
  if (ap->alive)
    records.push_back(record(ap_record<ApEnded>(slot, ap->definition, cause.by, guest)));
  ap->alive = false;
  if (event.kind == EventKind::ApCreate) {
    *ap = {.alive = true, .definition = event.address, .created = cause};
    records.push_back(record(ap_record<ApStarted>(slot, event.address, cause.by, guest)));
  }
}

}  // namespace procscope
