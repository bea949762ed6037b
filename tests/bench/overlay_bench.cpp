#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <chrono>
#include <ctime>
#include <thread>

#include "decode/profile_file.h"
#include "tests/overlay/headless.h"
#include "tests/support/display.h"
#include "trace/snapshot_events.h"

namespace procscope {
namespace {

/// Fills the pool with families of eight, in which each parent is blocked by its first child.
void fill_pool(test::FakeGuest& fake) {
  const ProcLayout& layout = fake.profile.proc;
  Address parent;
  for (std::uint32_t i = 0; i < layout.slots; ++i) {
    const Address routine = fake.routine(fmt::format("Worker{}_Loop", i));
    std::vector<std::uint32_t> words;
    for (const auto& [code, opcode] : fake.profile.instructions.opcodes) {
      const auto instruction =
          fake.op(opcode.name, std::vector(opcode.operands.size(), routine.value()));
      if (opcode.effect == Effect::Call || opcode.effect == Effect::Repeat) {
        words.insert(words.end(), instruction.begin(), instruction.end());
      }
    }
    const Address script = fake.script({words, words, words}, fmt::format("ProcScr_Worker{}", i));
    const Address proc = fake.start(script, i % 8 == 0 ? Address(i / 8 % layout.trees) : parent);
    if (i % 8 == 0) {
      parent = proc;
      fake.set(proc, layout.lock, 1);
    } else {
      fake.set(proc, layout.repeat, routine.value());
      fake.set(proc, layout.flags, i % 8 == 1 ? layout.blocking_flag : 0);
    }
  }
}

/// FE9's profile, with a pool of that size in a place that has room for it.
Profile profile_with(std::uint32_t slots) {
  Profile profile = builtin_profile("FE9U");
  profile.proc.slots = slots;
  profile.set(Site::FreeList, Address(0x80700000), Origin::Profile);
  profile.set(Site::Pool, Address(0x80800000), Origin::Profile);
  return profile;
}

/// What a frame of the window costs before the graphics driver has it, at 1920 by 1080.
void window_frame_with_a_full_pool(benchmark::State& state) {
  test::FakeGuest fake(profile_with(static_cast<std::uint32_t>(state.range(0))));
  fill_pool(fake);
  View view = test::view_of(fake);
  const Guest guest = view.guest();
  test::HeadlessPanels window(view);

  view.stop.reset();
  view.tracker = Tracker(fake.profile, kSnapshotEvents, 60);
  std::vector<Record> records;
  for (const Event& event : attach_events(view.snapshot, {}))
    view.tracker.apply(event, guest, records);
  for (const Record& record : records) window.timeline.write(record);
  window.selection.id = 1;

  for ([[maybe_unused]] auto iteration : state) {
    view.frame = ++view.newest_frame;
    window.timeline.advance(view.newest_frame);
    view.snapshot = decode_snapshot(guest);
    view.tracker.annotate(view.snapshot, guest);
    window.draw(view);
  }
  state.counters["procs"] = static_cast<double>(view.snapshot.procs.size());
  if (state.range(0) == 256) state.counters["target_ms"] = 1;
}
BENCHMARK(window_frame_with_a_full_pool)->Arg(256)->Arg(2560)->Unit(benchmark::kMillisecond);

double cpu_seconds_of(pid_t process) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) != 0) {
    throw std::runtime_error("the window has gone");
  }
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

/// All of the program's threads, with the GBA demo open.
void window_paused(benchmark::State& state) {
  using namespace std::chrono_literals;
  const test::Display display;
  const test::Process window(test::procscope_command({"demo:gba"}), {display.variable()});
  display.await_title("demo:gba - procscope");
  display.press({"F5"});
  display.await_title("demo:gba (paused) - procscope");
  // The last rows fade out.
  std::this_thread::sleep_for(2s);

  const double before = cpu_seconds_of(window.pid());
  for ([[maybe_unused]] auto iteration : state) std::this_thread::sleep_for(1s);
  state.counters["percent_of_a_core"] =
      100 * (cpu_seconds_of(window.pid()) - before) / static_cast<double>(state.iterations());
  state.counters["target"] = 2;
}
BENCHMARK(window_paused)->Iterations(5)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace procscope
