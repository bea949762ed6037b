// Stores to the wrong place: into the engine's data, or from an overflowing stack into variables.

#include <algorithm>
#include <unordered_set>

#include "engines/proc/wording.h"
#include "explain/blame.h"
#include "explain/native/alarms.h"
#include "guest/format.h"
#include "target/gba.h"

namespace procscope {

namespace {

/// A push stores below the stack pointer before it moves it.
bool is_in_stack(Address address, Address stack_pointer) {
  return gba::kIwram.contains(address) && address >= stack_pointer - gba::kLongestTransfer &&
         stack_pointer < gba::kIwram.start + gba::kIwram.size;
}

/// As in "the script field of proc slot 3, Clock (#5)".
std::string describe_place(const Playback& game, Address address) {
  const Profile& profile = *game.profile();
  if (profile.pool().contains(address)) {
    const std::uint32_t offset = address - profile.pool().start;
    const std::uint32_t slot = offset / profile.proc.size;
    std::string field = "data";
    for (const Field& each : profile.proc.header) {
      if (offset % profile.proc.size - each.offset < each.size) field = each.name + " field";
    }
    const Lifetime* victim = game.seen().tracker.alive_in(profile.slot_address(slot));
    return fmt::format("the {} of proc slot {}, {}", field, slot,
                       victim != nullptr ? mention(game.guest(), *victim) : "which is free");
  }
  if (profile.ap_array().start && profile.ap_array().contains(address)) {
    return fmt::format("AP slot {}", (address - profile.ap_array().start) / profile.ap_size);
  }
  return game.program().describe_data({address, 1});
}

std::string advice(const Playback& game, const Stack& stack, Address address) {
  const Profile& profile = *game.profile();
  const Address proc = stack.empty() ? Address() : stack.front().turn.proc;
  if (!proc || address - proc - profile.proc.size >= profile.proc.size) {
    return "Look for an index or a length that is too large.";
  }
  return fmt::format("That is past the end of the proc's own slot, which has 0x{:X} bytes.",
                     profile.proc.size);
}

ExplainedFinding overflow_finding(const Playback& game, const Store& store, Stack stack) {
  const Address stack_pointer = game.target().cpu()->registers().game_sp;
  const std::string message = fmt::format(
      "The stack has grown down to {}, and {} overwrites {}. Look for a large local array, or "
      "for recursion.",
      stack_pointer, describe_top(stack, game), describe_place(game, store.address));
  return native_finding(kStackOverflow, store.asked_at, std::move(stack), message);
}

/// Looks for the first store through the stack pointer that lands on data.
class OverflowRecorder : public CpuListener {
 public:
  /// `used` is the lowest address that the stack has reached before.
  OverflowRecorder(const Playback& machine, Address used)
      : machine_(machine),
        engine_(machine.profile()->engine_ranges()),
        end_of_data_(machine.program().debug_info.end_of_data(gba::kIwram)),
        used_(used) {}

  void stored(const Store& store) override {
    if (found || store.writer == Store::Writer::Dma ||
        !is_in_stack(store.address, machine_.target().cpu()->registers().game_sp)) {
      return;
    }
    if (is_data(store)) found = store;
    written_.insert(store.address.value() / 4);
  }

  std::optional<Store> found;

 private:
  bool is_data(const Store& store) const {
    const auto holds = [&](AddressRange range) { return range.contains(store.address); };
    if (std::ranges::any_of(engine_, holds)) return true;
    if (end_of_data_) return machine_.program().debug_info.kind_at(store.address).has_value();
    // RAM begins as zeroes, so a value that is not zero where the stack has never been is data.
    constexpr std::uint32_t kLeafFrame = 0x100;
    return store.previous != 0 && store.address < used_ - kLeafFrame &&
           !written_.contains(store.address.value() / 4);
  }

  const Playback& machine_;
  std::vector<AddressRange> engine_;
  Address end_of_data_, used_;
  std::unordered_set<std::uint32_t> written_;
};

/// Looks for a change of a proc's link that is no part of a start or an end, and breaks the trees.
class LinkRecorder : public CpuListener {
 public:
  explicit LinkRecorder(const Playback& machine) : machine_(machine) {}

  void stored(const Store& store) override {
    if (suspect || store.value == store.previous) return;
    suspect = store;
    depth_ = machine_.seen().tracker.turns().size();
  }

  /// Returns true once the suspect's turn is over and the trees are broken.
  bool on_event(const Event& event) {
    using enum EventKind;
    const std::size_t depth = machine_.seen().tracker.turns().size();
    if (event.kind == Start || event.kind == End || event.kind == Reset || event.kind == Gap)
      suspect.reset();
    if (!suspect || event.kind != Return || depth >= depth_) return false;
    std::vector<std::string> damage;
    const std::vector<Proc> procs = decode_procs(machine_.guest(), damage);
    if (!damage.empty() || std::ranges::any_of(procs, &Proc::orphan)) return true;
    suspect.reset();
    return false;
  }

  std::optional<Store> suspect;

 private:
  const Playback& machine_;
  std::size_t depth_ = 0;
};

}  // namespace

std::optional<ExplainedFinding> explain_broken_links(Run& run, Frame frame) {
  const Profile& profile = *run.profile();
  const ProcLayout& layout = profile.proc;
  CpuProbes links;
  for (std::uint32_t slot = 0; slot < layout.slots; ++slot) {
    for (const Field* link : {&layout.parent, &layout.child, &layout.newer, &layout.older}) {
      links.stores.push_back({profile.slot_address(slot) + link->offset, link->size});
    }
  }
  Scratch& scratch = run.scratch();
  scratch.go_to(Position::start_of(frame - std::min(frame, 2 * kSweepPeriod)));
  LinkRecorder recorder(scratch);
  const auto watcher = [&](const Event& event) { return recorder.on_event(event); };
  if (scratch.run_to(Position::start_of(frame + 1), {{}, watcher, &recorder, links}) ||
      !recorder.suspect) {
    return std::nullopt;
  }
  return explain_stray_write(
      run, {.position = recorder.suspect->position, .address = recorder.suspect->address});
}

Address stack_floor(const Program& program) {
  // The retail games' data ends about here. A hack's may end higher, but not in the stack itself.
  constexpr Address kUsual(0x03006800), kHighest(0x03007A00);
  const Address end = program.debug_info.end_of_data(gba::kIwram);
  return end > kUsual && end <= kHighest ? end : kUsual;
}

std::optional<ExplainedFinding> explain_deep_stack(Run& run, const Alarm& alarm) {
  Scratch& scratch = run.scratch();
  const Frame frame = alarm.position.frame;
  scratch.go_to(Position::start_of(frame));
  OverflowRecorder recorder(scratch, Address(alarm.value));
  const AddressRange below{gba::kIwram.start, stack_floor(run.program()) - gba::kIwram.start};
  scratch.run_to(Position::start_of(frame + 2),
                 {.listener = &recorder, .cpu = {.stores = {below}}});
  if (!recorder.found) return std::nullopt;
  Stack stack = without_passive_top(stack_at(run, recorder.found->asked_at));
  return overflow_finding(scratch, *recorder.found, std::move(stack));
}

std::optional<ExplainedFinding> explain_stray_write(Run& run, const Alarm& alarm) {
  const Position after = Position::after(alarm.position.frame, alarm.position.clock);
  const auto writer = blame(run, {Address(alarm.address.value() & ~3U), 4}, after);
  if (!writer || writer->write.source != Write::Source::Store) return std::nullopt;

  // blame() has left the scratch machine just before the writing instruction.
  const Scratch& scratch = run.scratch();
  const Store& store = writer->write.store;
  if (is_in_stack(store.address, scratch.target().cpu()->registers().game_sp)) {
    const Alarm deep{.position = alarm.position, .value = stack_floor(run.program()).value()};
    const ExplainedFinding here = overflow_finding(scratch, store, writer->stack);
    return explain_deep_stack(run, deep).value_or(here);
  }
  const char* how = store.writer == Store::Writer::Dma    ? "starts a DMA that writes"
                    : store.writer == Store::Writer::Bios ? "has the BIOS write"
                                                          : "writes";
  return native_finding(
      kStrayWrite, store.asked_at, writer->stack,
      fmt::format("{} {} 0x{:X} to {}, over {}. {}", describe_top(writer->stack, scratch), how,
                  store.value, store.address, describe_place(scratch, store.address),
                  advice(scratch, writer->stack, store.address)));
}

}  // namespace procscope
