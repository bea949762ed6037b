// What going back in time costs, on a guest that rewrites 16 KiB of RAM a frame.

#include <malloc.h>

#include <algorithm>
#include <random>

#include "debug/debugger.h"
#include "mgba-plugin/cartridge.h"
#include "tests/bench/ratio.h"
#include "tests/mgba-plugin/bare_gba.h"

namespace procscope::test {
namespace {

constexpr Frame kMinute = 3584;
constexpr Frame kHour = 60 * kMinute;

std::unique_ptr<Target> churn() { return open_cartridge(load_rom(demo_rom("churn"))); }

void finish_move(Debugger& debugger) {
  while (debugger.moving()) debugger.advance();
}

void history_frame_with_video(benchmark::State& state) {
  constexpr Frame kSlice = 120;
  Run with(churn(), {.analyses = {.findings = true, .costs = true, .details = true},
                     .video = true,
                     .history = RunOptions::kDefaultHistory});
  Run without(churn(),
              {.analyses = {.findings = true, .costs = true, .details = true}, .video = true});
  const auto slice = [](Run& run) {
    for (const Frame end = run.position().frame + kSlice; run.position().frame < end;)
      run.advance();
  };
  measure_ratio(
      state, [&] { slice(with); }, [&] { slice(without); }, 1.03);
}
BENCHMARK(history_frame_with_video)->Iterations(60);

/// The worst of several moves, in frames of bare libmgba with video.
void history_of_an_hour(benchmark::State& state) {
  const auto heap = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
  BareGba bare(demo_rom("churn"), true);
  bare.run(60);
  // Played without video, which changes nothing that is kept, and halves the wait.
  Debugger debugger(churn(), {.history = RunOptions::kDefaultHistory});
  const double before = heap();
  for ([[maybe_unused]] const auto once : state) {
    debugger.resume(kHour);
    finish_move(debugger);
  }
  state.counters["MiB"] = (heap() - before) / (1U << 20U);
  debugger.run().set_video(true);

  std::mt19937 random(1);
  const auto worst = [&](Frame within, const std::function<void(Frame)>& prepare,
                         const std::function<void(Frame)>& move) {
    double most = 0;
    for (int i = 0; i < 30; ++i) {
      const Frame frame = kHour - 1 - random() % within;
      // The least of three, so that a hiccup of the machine is not taken for the worst case.
      double least = 1e9;
      for (int again = 0; again < 3; ++again) {
        prepare(frame);
        const double bare_frame = cpu_seconds([&] { bare.run(20); }) / 20;
        least = std::min(least, cpu_seconds([&] { move(frame); }) / bare_frame);
      }
      most = std::max(most, least);
    }
    return most;
  };
  const auto go = [&](Frame frame) { debugger.go_to_frame(frame); };
  state.counters["back_frames"] = worst(kMinute, go, [&](Frame) {
    debugger.back(1);
    finish_move(debugger);
  });
  state.counters["goto_frames"] = worst(
      kHour, [&](Frame) { go(kHour); }, go);
}
BENCHMARK(history_of_an_hour)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace procscope::test
