// What explaining costs, in units of the bare emulator.

#include "explain/blame.h"
#include "tests/bench/gba_loads.h"
#include "tests/bench/ratio.h"

namespace procscope::test {
namespace {

/// From the end of the frame of a crash to its finding, in bare frames. The scratch machine is made
/// in that time too.
void crash_explained(benchmark::State& state, const char* demo) {
  BareGba bare(demo_rom("demo"));
  bare.run(60);
  std::vector<double> frames;
  while (state.KeepRunning()) {
    auto run = observe<Run>({demo, false}, Checker::options());
    Diagnosis diagnosis(run);
    double seconds = 0;
    while (diagnosis.findings().empty()) {
      run.advance();
      seconds = cpu_seconds([&] { diagnosis.update(); });
    }
    frames.push_back(seconds / cpu_seconds([&] { bare.run(60); }) * 60);
  }
  std::ranges::sort(frames);
  state.counters["bare_frames"] = frames[frames.size() / 2];
  state.counters["target"] = 100;
}
BENCHMARK_CAPTURE(crash_explained, null_call, "null-call")->Iterations(9);
BENCHMARK_CAPTURE(crash_explained, string_overrun, "string-overrun")->Iterations(9);
BENCHMARK_CAPTURE(crash_explained, thumb_as_arm, "thumb-as-arm")->Iterations(9);

/// A search of the whole history, for a word that nothing has written.
void blame_search(benchmark::State& state) {
  const auto frames = static_cast<Frame>(state.range(0));
  auto run = observe<Run>({"demo", false}, {.history = RunOptions::kDefaultHistory});
  advance(run, frames);
  BareGba bare(demo_rom("demo"));
  const auto search = [&] {
    const auto found = blame(run, {Address(0x0203FF00), 4}, run.position());
    if (found && found->write.store.position.frame != 0) state.SkipWithError("it was written");
  };
  measure_ratio(
      state, search, [&] { bare.run(frames); }, 1.5);
}
BENCHMARK(blame_search)->Arg(600)->Arg(6000)->Iterations(3);

}  // namespace
}  // namespace procscope::test
