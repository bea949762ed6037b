#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "decode/snapshot.h"
#include "trace/event.h"
#include "trace/record.h"

namespace procscope {

/// Who did something, and when.
struct Cause {
  Frame frame = 0;
  /// The proc that was running, and its script.
  LifetimeId by = 0;
  Address by_script;
  /// The native instruction.
  Address caller;
  /// The script's own instruction that made a start or an end; null if native code did.
  Address instruction;

  /// The place to show people. For a script's instruction, `caller` is only engine code.
  Address place() const { return instruction ? instruction : caller; }
};

struct Dispatch {
  Address at;
  /// The frame of the first of these consecutive dispatches, and how many there were. For example,
  /// a WHILE is dispatched again each frame.
  Frame frame = 0;
  std::uint64_t count = 0;
};

/// One life of one proc.
struct Lifetime {
  LifetimeId id = 0;
  bool alive = false;
  Address address;
  /// The script that it started with.
  Address script;
  /// Where its name's text is; null if it has none.
  Address name;
  LifetimeId parent = 0;
  Address parent_address;
  std::optional<std::uint32_t> tree;
  /// It was already alive when procscope attached. `start.frame` is then the frame of attaching.
  bool existing = false;
  Cause start;

  /// The last raise of its lock count, where the Target reports locks.
  std::optional<Cause> locked;
  /// Its last instructions, newest first; unused entries have a null `at`.
  std::array<Dispatch, 8> recent{};

  /// Set from the call that ends it, which comes before it is freed.
  EndReason reason = EndReason::Unknown;
  Cause end;
};

/// One use of an AP slot.
struct ApLife {
  bool alive = false;
  Address definition;
  Cause created;
  /// The last call that drew it, and the slot of the proc that made it.
  std::optional<Cause> drawn;
  Address drawer;
  ApPosition position;
};

/// An instruction's handler, or a callback, that has not returned yet.
struct Turn {
  /// 0 for an interrupt. While an interrupt runs, the turns that it interrupted do not count.
  LifetimeId id = 0;
  Address proc;
  Address script;
  /// One of these two is set.
  Address instruction, callback;
};

/// Turns events into lifetimes. A plain value: going back in time is restoring a copy.
class Tracker {
 public:
  /// The event kinds that it needs to tell why each proc ended, and who ended it.
  static constexpr EventMask kLifetimeEvents = {
      EventKind::Attached, EventKind::FrameEnd, EventKind::Reset,
      EventKind::Gap,      EventKind::Start,    EventKind::EndCall,
      EventKind::End,      EventKind::ApCreate, EventKind::ApFree};
  /// The kinds that tell it whose turn it is, if a Target has them all.
  static constexpr EventMask kTurnEvents = {EventKind::Instruction, EventKind::Callback,
                                            EventKind::Return, EventKind::InterruptEnter,
                                            EventKind::InterruptReturn};

  Tracker() = default;
  /// `available` is what the Target can report.
  Tracker(const Profile& profile, EventMask available, double ticks_per_second);

  /// Adds the event's log records to `records`, except ProcExecuted: see executed().
  void apply(const Event& event, const Guest& guest, std::vector<Record>& records);
  /// The record of an Instruction event. Separate from apply(): formatting the instruction is slow,
  /// and only logs need it.
  Record executed(const Event& event, const Guest& guest) const;
  /// Updates an earlier record of the same instruction for `event`, without formatting it again.
  void executed_again(const Event& event, Record& record) const;
  /// Records a gap, and ends all that is alive for an unknown reason.
  void lose_track(const char* why, const Guest& guest, std::vector<Record>& records);
  /// A start record for every live proc and AP, parents first, for a log that begins now. Between
  /// two frames, the records get the number of the next frame.
  std::vector<Record> existing(const Guest& guest) const;

  /// The lifetime that is or was last in the slot at `address`.
  const Lifetime* last_in(Address address) const;
  const Lifetime* alive_in(Address address) const;
  /// Null once its slot has been used again.
  const Lifetime* find(LifetimeId id) const;
  /// By slot. One that was never used has id 0.
  std::span<const Lifetime> slots() const { return slots_; }
  std::uint32_t alive_count() const { return alive_count_; }
  std::span<const ApLife> aps() const { return aps_; }
  /// The highest id given out.
  LifetimeId last_id() const { return last_id_; }
  /// About how much memory a copy takes.
  std::size_t size_in_bytes() const;

  /// Outermost first. Always empty on a Target without kTurnEvents.
  std::span<const Turn> turns() const { return turns_; }
  /// Who caused an event that has just been applied.
  Cause cause_of(const Event& event) const;
  /// The same, with `instruction` set if a script's own instruction makes this start or end.
  Cause cause_with_instruction(const Event& event, const Guest& guest) const;

  /// Adds what memory does not hold: ids, whose turn it is, and the APs' owners and positions.
  void annotate(Snapshot& snapshot, const Guest& guest) const;

 private:
  Lifetime* slot_at(Address address);
  ApLife* ap_at(Address address, const Profile& profile);
  Turn running(const Event& event) const;
  Record record(decltype(Record::what) what) const;

  void start(const Event& event, const Guest& guest, std::vector<Record>& records);
  void note_end_call(const Event& event, const Guest& guest);
  void doom_children(const Lifetime& parent);
  void end(const Event& event, const Guest& guest, std::vector<Record>& records);
  void finish(Lifetime& lifetime, const Guest& guest, std::vector<Record>& records);
  void finish_all(EndReason reason, const Guest& guest, std::vector<Record>& records);
  void dispatch(const Event& event);
  void enter(const Turn& turn);
  void leave(bool interrupt);
  void apply_ap(const Event& event, const Guest& guest, std::vector<Record>& records);

  AddressRange pool_;
  std::uint32_t slot_size_ = 1;
  bool has_turns_ = false;
  double ticks_per_second_ = 1;

  Frame frame_ = 0;
  bool frame_over_ = false;
  std::uint64_t clock_ = 0;
  LifetimeId last_id_ = 0;
  std::uint32_t alive_count_ = 0;
  std::uint32_t trees_ = 0;
  std::vector<Lifetime> slots_;
  std::vector<ApLife> aps_;
  std::vector<Turn> turns_;
};

}  // namespace procscope
