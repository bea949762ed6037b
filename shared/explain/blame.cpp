#include "explain/blame.h"

#include <algorithm>
#include <deque>

#include "guest/format.h"
#include "target/gba.h"

namespace procscope {

namespace {

/// The most writes kept for one stretch between keyframes. A frame buffer gets millions.
constexpr std::size_t kMostWrites = 65536;

/// Gathers the writes of one stretch. It keeps a copy of the ranges, because the BIOS's functions
/// that clear RAM make no store that a probe could see.
class WriteRecorder : public CpuListener {
 public:
  WriteRecorder(const Scratch& machine, const std::vector<AddressRange>& ranges)
      : machine_(machine) {
    for (const AddressRange& range : ranges) {
      if (!gba::is_ram(range.start)) continue;
      const auto bytes = machine.memory().bytes(range.start, range.size);
      copies_.push_back({range.start, {bytes.begin(), bytes.end()}});
    }
  }

  void stored(const Store& store) override {
    notice_changes(store.position, {store.address, store.size});
    const auto turns = machine_.seen().tracker.turns();
    add({.store = store, .by = turns.empty() ? 0 : turns.back().id});
  }

  bool before_instruction(Position position, const Registers& registers) override {
    notice_changes(position, {});
    last_ = {.instruction = registers.pc(), .asked_at = position};
    return false;
  }

  /// Reports changes that no store explains. Call this at each frame's end, and at each event after
  /// which memory may have been replaced, such as a loaded savestate.
  void notice_changes(Position position, AddressRange explained) {
    for (Copy& copy : copies_) {
      const auto now =
          machine_.memory().bytes(copy.start, static_cast<std::uint32_t>(copy.bytes.size()));
      bool reported = false;
      // After a store only its own bytes are compared, so that a large range stays fast.
      const std::size_t first = copy.start < explained.start ? explained.start - copy.start : 0;
      for (std::size_t i = first; i < now.size(); ++i) {
        const Address address = copy.start + static_cast<std::uint32_t>(i);
        if (explained.size != 0 && !explained.contains(address)) break;
        const std::uint8_t before = std::exchange(copy.bytes[i], now[i]);
        if (before == now[i] || explained.size != 0 || std::exchange(reported, true)) continue;
        add({Write::Source::Outside,
             {position, address, 1, now[i], before, Store::Writer::Bios, last_.instruction,
              last_.asked_at}});
      }
    }
  }

  void add(const Write& write) {
    writes.push_back(write);
    if (writes.size() > kMostWrites) writes.pop_front();
  }

  std::deque<Write> writes;

 private:
  struct Copy {
    Address start;
    Bytes bytes;
  };

  const Scratch& machine_;
  std::vector<Copy> copies_;
  /// The last instruction, if they are being stepped.
  Store last_;
};

std::deque<Write> writes_between(Run& run, const std::vector<AddressRange>& ranges, Position start,
                                 Position end, bool step) {
  Scratch& scratch = run.scratch();
  scratch.go_to(start);
  WriteRecorder recorder(scratch, ranges);
  const auto watcher = [&](const Event& event) {
    const Position now = Position::after(event.frame, event.clock);
    if (event.kind == EventKind::Gap) {
      recorder.notice_changes(now, {});
      recorder.writes = {{Write::Source::Outside, {now}}};
    }
    if (event.kind == EventKind::FrameEnd) recorder.notice_changes(now, {});
    return false;
  };
  scratch.run_to(end, {.watcher = watcher,
                       .listener = &recorder,
                       .cpu = {.every_instruction = step, .stores = ranges}});
  recorder.notice_changes(end, {});
  return std::move(recorder.writes);
}

/// What made a change that no store explains: the user, or a BIOS function.
Write identify(Run& run, const std::vector<AddressRange>& ranges, Write write, Position end) {
  const Frame frame = write.store.position.frame;
  for (const Poke& poke : run.input().log().pokes()) {
    const AddressRange poked{poke.address, static_cast<std::uint32_t>(poke.bytes.size())};
    const bool in_time = poke.position <= end && frame - poke.position.frame <= 1;
    if (!in_time || poke.cpu_register || !poked.contains(write.store.address)) continue;
    write.source = Write::Source::Set;
    write.store.position = poke.position;
  }
  if (write.source == Write::Source::Set || write.store.size == 0) return write;

  const Position frame_end = std::min(end, Position::start_of(frame + 1));
  for (const Write& seen :
       writes_between(run, ranges, Position::start_of(frame), frame_end, true)) {
    if (seen.source != Write::Source::Outside || !seen.store.instruction) continue;
    write = {Write::Source::Store, seen.store};
  }
  return write;
}

/// The part of a store that lies in `range`.
Store cut_down(Store store, AddressRange range) {
  const Address first = std::max(store.address, range.start);
  const Address end = std::min(store.address + store.size, range.start + range.size);
  if (end <= first || end - first == store.size) return store;
  const std::uint32_t shift = 8 * (first - store.address);
  const std::uint32_t mask = (1U << (8 * (end - first))) - 1;
  store.value = store.value >> shift & mask;
  store.previous = store.previous >> shift & mask;
  if (store.from) store.from = store.from + (first - store.address);
  store.address = first;
  store.size = end - first;
  return store;
}

}  // namespace

void visit_writes(Run& run, const std::vector<AddressRange>& ranges, Position end, Frame oldest,
                  const std::function<bool(const Write&)>& visit) {
  while (end > Position::start_of(oldest)) {
    const Position start = Position::start_of(run.keyframes()->at_or_before(end.previous().frame));
    const std::deque<Write> writes = writes_between(run, ranges, start, end, false);
    for (auto write = writes.rbegin(); write != writes.rend(); ++write) {
      const bool is_store = write->source == Write::Source::Store;
      const Write known = is_store ? *write : identify(run, ranges, *write, end);
      // Nothing that was written before a savestate was loaded is still there.
      if (!visit(known) || known.store.size == 0) return;
    }
    end = start;
  }
}

Blame blame_for(Run& run, const Write& write) {
  const Store& store = write.store;
  const Frame frame = store.position.frame;
  if (write.source == Write::Source::Set) {
    return {write, {}, fmt::format("You set it in frame {}", frame)};
  }
  if (write.source == Write::Source::Outside) {
    return {write,
            {},
            fmt::format("It came from a {} in frame {}", store.size == 0 ? "savestate" : "reset",
                        frame)};
  }
  // A DMA channel may have been enabled before the savestate that the run began with.
  Stack stack = store.instruction ? without_passive_top(stack_at(run, store.asked_at)) : Stack();
  const std::string from =
      store.from ? ", from " + run.program().describe_data({store.from, store.size}) : "";
  const char* how = store.writer == Store::Writer::Dma    ? " by DMA"
                    : store.writer == Store::Writer::Bios ? " through the BIOS"
                                                          : "";
  std::string sentence =
      fmt::format("{} wrote it{} in frame {}{}", describe_top(stack, run), how, frame, from);
  return {write, std::move(stack), std::move(sentence)};
}

std::optional<Blame> blame(Run& run, AddressRange range, Position end) {
  std::optional<Write> last;
  visit_writes(run, {range}, end, 0, [&](const Write& write) {
    last = write;
    last->store = cut_down(write.store, range);
    return false;
  });
  return last ? std::optional(blame_for(run, *last)) : std::nullopt;
}

}  // namespace procscope
