#include "explain/readings.h"

#include <algorithm>

#include "explain/proc_data.h"
#include "guest/format.h"
#include "target/gba.h"

namespace procscope {

namespace {

constexpr std::size_t kMostReadings = 6;
constexpr std::size_t kMostCandidates = 64;
constexpr Address kButtonRegister(0x04000130);

/// Gathers the variables that are read in one proc's turn, or with no proc in the main loop.
class LoadRecorder : public CpuListener {
 public:
  LoadRecorder(const Playback& machine, LifetimeId id)
      : machine_(machine), engine_(machine.profile()->engine_ranges()), id_(id) {}

  void loaded(const Load& load) override {
    const auto turns = machine_.seen().tracker.turns();
    if (id_ == 0 ? !turns.empty() : turns.empty() || turns.back().id != id_) return;
    const Profile& profile = *machine_.profile();
    const AddressRange roots{profile.at(Site::Roots), 4 * profile.proc.trees};
    if (const auto tree = roots.index_of(load.address, 4)) trees_run |= 1U << *tree;
    buttons |= load.address == kButtonRegister;

    const AddressRange range{load.address, load.size};
    if (is_variable(load.address) && loads.size() < kMostCandidates &&
        std::ranges::find(loads, range) == loads.end()) {
      loads.push_back(range);
    }
  }

  std::vector<AddressRange> loads;
  std::uint32_t trees_run = 0;
  bool buttons = false;

 private:
  bool is_variable(Address address) const {
    const Profile& profile = *machine_.profile();
    if (profile.pool().contains(address)) {
      return id_ != 0 &&
             (address - profile.pool().start) % profile.proc.size >= profile.proc.data_offset;
    }
    const bool on_stack =
        gba::kIwram.contains(address) &&
        address >= machine_.target().cpu()->registers().game_sp - gba::kLongestTransfer;
    const auto holds = [&](AddressRange range) { return range.contains(address); };
    return gba::is_ram(address) && !on_stack && std::ranges::none_of(engine_, holds);
  }

  const Playback& machine_;
  std::vector<AddressRange> engine_;
  LifetimeId id_;
};

/// Runs the scratch machine until the main loop has made a whole pass. In a slow scene that takes
/// several frames.
LoadRecorder record_round(Scratch& scratch, LifetimeId id) {
  constexpr Frame kSlowestRound = 30;
  LoadRecorder recorder(scratch, id);
  const Frame first = scratch.position().next_frame();
  for (Frame frame = first;
       scratch.target().cpu()->last_main_loop() < first + 2 && frame < first + kSlowestRound;
       ++frame) {
    scratch.run_to(Position::start_of(frame + 1),
                   {.listener = &recorder, .cpu = {.every_load = true}});
  }
  return recorder;
}

Reading reading_of(const Run& run, AddressRange range) {
  return {range, run.program().describe_data(range),
          run.memory().read(range.start, range.size).value_or(0)};
}

/// Finds who took a lock and did not release it. A lock is a counter. Each decrement cancels the
/// last increment by the same proc, or else the last increment by anyone. The oldest increment that
/// is left is the answer.
std::optional<Blame> taker_of(Run& run, AddressRange lock) {
  std::vector<Write> writes;
  visit_writes(run, {lock}, run.position(), 0, [&](const Write& write) {
    writes.push_back(write);
    return write.source == Write::Source::Store && write.store.previous != 0;
  });
  std::vector<Write> held;
  for (auto write = writes.rbegin(); write != writes.rend(); ++write) {
    const Store& store = write->store;
    if (store.value > store.previous || held.empty()) {
      held.push_back(*write);
    } else if (store.value < store.previous && held.size() > 1) {
      const auto own = std::find_if(held.rbegin(), held.rend(),
                                    [&](const Write& up) { return up.by == write->by; });
      held.erase(std::prev((own != held.rend() ? own : held.rbegin()).base()));
    }
  }
  return held.empty() ? std::nullopt : std::optional(blame_for(run, held.front()));
}

/// Finds the variable that keeps `tree` from running, by clearing each candidate on a copy of the
/// game.
std::optional<Reading> lock_of(Run& run, std::uint32_t tree, std::vector<AddressRange> candidates) {
  constexpr std::size_t kMostTries = 12;
  std::erase_if(candidates,
                [&](AddressRange range) { return reading_of(run, range).value - 1 >= 0xFF; });
  candidates.resize(std::min(candidates.size(), kMostTries));
  Scratch& scratch = run.scratch();
  for (const AddressRange& candidate : candidates) {
    scratch.go_to(run.position());
    scratch.target().cpu()->write_memory(candidate.start, Bytes(candidate.size));
    if ((record_round(scratch, 0).trees_run >> tree & 1U) == 0) continue;
    Reading lock = reading_of(run, candidate);
    lock.writer = taker_of(run, candidate);
    return lock;
  }
  return std::nullopt;
}

}  // namespace

RoutineReads variables_read_by(Run& run, const Proc& proc) {
  run.scratch().go_to(run.position());
  const LoadRecorder recorder = record_round(run.scratch(), proc.id);

  // Only the last write of each variable is needed, so the search ends once each has a writer.
  std::vector<std::pair<AddressRange, std::optional<Write>>> found;
  for (const AddressRange& range : recorder.loads) found.emplace_back(range, std::nullopt);
  const Frame oldest = run.position().frame - std::min(run.position().frame, kReadingsReach);
  const auto has_writer = [](const auto& entry) { return entry.second.has_value(); };
  if (!found.empty()) {
    visit_writes(run, recorder.loads, run.position(), oldest, [&](const Write& write) {
      for (auto& [range, last] : found) {
        const Store& store = write.store;
        const bool hit = range.contains(store.address) || range.start - store.address < store.size;
        if (!last && (hit || store.size == 0)) last = write;
      }
      return !std::ranges::all_of(found, has_writer);
    });
  }
  std::stable_partition(found.begin(), found.end(), [&](const auto& entry) {
    return !entry.second || entry.second->by != proc.id;
  });
  found.resize(std::min(found.size(), kMostReadings));

  RoutineReads reads{.buttons = recorder.buttons};
  const Type* type = type_of_proc(run.guest(), run.program().debug_info, proc);
  for (const auto& [range, last] : found) {
    Reading& reading = reads.variables.emplace_back(reading_of(run, range));
    if (const std::uint32_t offset = range.start - proc.address;
        offset < run.profile()->proc.size) {
      const std::string member =
          type != nullptr ? steps_to({proc.address, type->size, type}, range) : "";
      reading.name =
          member.empty() ? fmt::format("its own +0x{:02X}", offset) : "its own " + member.substr(1);
    }
    if (last) reading.writer = blame_for(run, *last);
  }
  return reads;
}

std::vector<StoppedTree> stopped_trees(Run& run, const Snapshot& snapshot) {
  run.scratch().go_to(run.position());
  const LoadRecorder main_loop = record_round(run.scratch(), 0);
  // If no root was read, the engine's layout is not known well enough to tell.
  if (main_loop.trees_run == 0) return {};

  std::vector<StoppedTree> stopped;
  // Tree 0 runs in the VBlank interrupt.
  for (std::uint32_t tree = 1; tree < run.profile()->proc.trees; ++tree) {
    const auto is_in_tree = [&](const Proc& proc) { return proc.tree == tree && !proc.orphan; };
    if ((main_loop.trees_run >> tree & 1U) != 0 || std::ranges::none_of(snapshot.procs, is_in_tree))
      continue;
    stopped.push_back({tree, lock_of(run, tree, main_loop.loads)});
  }
  return stopped;
}

}  // namespace procscope
