// What watching a cartridge costs, in units of bare libmgba running the same frames.

#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <unistd.h>

// clang-format off
#include "mgba-plugin/machine/libmgba.h"
// clang-format on
#include <mgba/debugger/debugger.h>

#include <fstream>

#include "decode/profile_file.h"
#include "formats/log_file.h"
#include "guest/file.h"
#include "tests/bench/gba_loads.h"
#include "tests/bench/ratio.h"
#include "tests/mgba-plugin/lua_host.h"
#include "tests/support/files.h"

namespace procscope::test {
namespace {

constexpr Frame kSlice = 60;
constexpr int kSlices = 60;

constexpr Workload kOrdinary{"demo", false}, kOrdinaryWithVideo{"demo", true};
constexpr Workload kCrowded{"crowded", false}, kCrowdedWithVideo{"crowded", true};

void against_bare(benchmark::State& state, Workload load, const std::function<void()>& slice,
                  double target = 0) {
  BareGba bare(demo_rom(load.demo), load.video);
  measure_ratio(
      state, slice, [&] { bare.run(kSlice); }, target);
}

void measure_log(benchmark::State& state, Workload load, bool instructions, double target) {
  const TempDir folder;
  auto run = observe<Run>(load, {});
  run.start_log(open_log(folder / "run.jsonl", {"FE8U", true}), instructions);
  against_bare(
      state, load, [&] { advance(run, kSlice); }, target);
  run.close();
}

void GbaLifetimes(benchmark::State& state, Workload load) {
  measure_log(state, load, false, load.video ? 1.02 : 1.05);
}

void GbaInstructions(benchmark::State& state, Workload load) {
  measure_log(state, load, true, 1.25);
}

void GbaCheck(benchmark::State& state, Workload load) {
  Checker checker(load);
  against_bare(
      state, load, [&] { checker.advance(kSlice); }, load.demo == kCrowded.demo ? 1.15 : 1.13);
}

void GbaProfile(benchmark::State& state, Workload load) {
  auto run = observe<Run>(load, {.analyses = {.costs = true}});
  against_bare(state, load, [&] { advance(run, kSlice); });
}

void GbaDebugger(benchmark::State& state, Workload load) {
  auto debugger = observe<Debugger>(load, {.history = RunOptions::kDefaultHistory});
  against_bare(
      state, load, [&] { play(debugger, kSlice); }, 1.2);
}

/// The way that scripts do it today: the tree's fields of each live slot, once a frame.
void GbaLuaReader(benchmark::State& state, Workload load) {
  const Profile profile = builtin_profile("FE8U");
  BareGba gba(demo_rom(load.demo), load.video);
  const LuaHost lua(
      gba, fmt::format(R"(callbacks:add("frame", function()
    local pool = emu:readRange({}, {})
    procs = {{}}
    for at = 1, #pool, {} do
      local fields = {{ string.unpack("<I4I4I4I4I4I4I4I4I4i2BBB", pool, at) }}
      if fields[1] ~= 0 then procs[#procs + 1] = fields end
    end
  end))",
                       profile.pool().start.value(), profile.pool().size, profile.proc.size));
  against_bare(state, load, [&] { gba.run(kSlice); });
}

/// mGBA's own debugger, with a breakpoint at the start and the end of a proc that only counts.
void GbaMgbaBreakpoints(benchmark::State& state, Workload load) {
  struct Counter : mDebugger {
    int hits = 0;
  } debugger{};
  debugger.type = DEBUGGER_CUSTOM;
  debugger.entered = [](mDebugger* self, mDebuggerEntryReason, mDebuggerEntryInfo*) {
    ++static_cast<Counter*>(self)->hits;
    self->state = DEBUGGER_RUNNING;
  };
  BareGba gba(demo_rom(load.demo), load.video);
  mDebuggerAttach(&debugger, &gba.core());
  for (const Site site : {Site::ProcStart, Site::ProcEnd}) {
    const mBreakpoint breakpoint{.address = builtin_profile("FE8U").at(site).value(),
                                 .segment = -1,
                                 .type = BREAKPOINT_HARDWARE};
    debugger.platform->setBreakpoint(debugger.platform, &breakpoint);
  }
  against_bare(state, load, [&] {
    for (Frame frame = 0; frame < kSlice; ++frame) mDebuggerRunFrame(&debugger);
  });
  if (debugger.hits == 0) state.SkipWithError("no breakpoint was hit");
}

double resident_mebibytes() {
  std::uint64_t size = 0;
  std::uint64_t pages = 0;
  std::ifstream("/proc/self/statm") >> size >> pages;
  return static_cast<double>(pages) * getpagesize() / kMebibyte;
}

/// `growth` is the MiB gained after the first tenth of the run. `ratio` is the cost of its last
/// frames in units of a new run's, so 1 means that time is linear.
void GbaLongLog(benchmark::State& state) {
  const auto frames = static_cast<Frame>(state.range(0));
  const TempDir folder;
  auto run = observe<Run>(kOrdinary, {});
  run.start_log(open_log(folder / "long.jsonl", {"FE8U", true}), false);
  advance(run, frames / 10);
  const double early = resident_mebibytes();
  advance(run, frames - frames / 10);
  state.counters["growth"] = resident_mebibytes() - early;

  auto fresh = observe<Run>(kOrdinary, {});
  fresh.start_log(open_log(folder / "fresh.jsonl", {"FE8U", true}), false);
  measure_ratio(
      state, [&] { advance(run, kSlice); }, [&] { advance(fresh, kSlice); });
}

#define ON_LOAD(function, name, load) \
  BENCHMARK_CAPTURE(function, name, load)->Iterations(kSlices)->Unit(benchmark::kMillisecond)
#define WITHOUT_VIDEO(function)           \
  ON_LOAD(function, ordinary, kOrdinary); \
  ON_LOAD(function, crowded, kCrowded)
#define WITH_VIDEO(function)                             \
  ON_LOAD(function, ordinary_video, kOrdinaryWithVideo); \
  ON_LOAD(function, crowded_video, kCrowdedWithVideo)

WITHOUT_VIDEO(GbaLifetimes);
WITH_VIDEO(GbaLifetimes);
WITHOUT_VIDEO(GbaInstructions);
WITHOUT_VIDEO(GbaCheck);
WITHOUT_VIDEO(GbaProfile);
WITH_VIDEO(GbaDebugger);
WITHOUT_VIDEO(GbaLuaReader);
WITH_VIDEO(GbaLuaReader);
WITHOUT_VIDEO(GbaMgbaBreakpoints);
WITH_VIDEO(GbaMgbaBreakpoints);
BENCHMARK(GbaLongLog)
    ->Arg(36'000)
    ->Arg(1'000'000)
    ->Iterations(kSlices)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace procscope::test
