#include <benchmark/benchmark.h>

#include "overlay/panels/panels.h"
#include "tests/overlay/one_panel.h"

namespace procscope::test {
namespace {

constexpr LifetimeId kLifetimes = 1'000'000;

/// Forty procs that live throughout. Each frame, four of them start a child that lives for up to
/// eight frames.
void fill(Timeline& timeline) {
  constexpr LifetimeId kParents = 40;
  const auto start = [&](Frame frame, LifetimeId id, LifetimeId parent, std::uint32_t script) {
    timeline.write({frame, 0,
                    ProcStarted{.id = id,
                                .script = Address(script),
                                .name = "Proc" + std::to_string(script),
                                .parent = parent,
                                .tree = 3}});
  };
  for (std::uint32_t id = 1; id <= kParents; ++id) start(0, id, 0, id);

  std::array<std::vector<LifetimeId>, 8> ending;
  LifetimeId id = kParents;
  for (Frame frame = 0; id < kLifetimes; ++frame) {
    for (int i = 0; i < 4; ++i) {
      ++id;
      start(frame, id, 1 + id % kParents, 100 + static_cast<std::uint32_t>(id % 3));
      ending[(frame + id % 7) % ending.size()].push_back(id);
    }
    auto& due = ending[frame % ending.size()];
    for (const LifetimeId ended : due) timeline.write({frame, 0, ProcEnded{.id = ended}});
    due.clear();
  }
  timeline.close();
}

void timeline_takes_a_million_lifetimes(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state) {
    Timeline timeline;
    fill(timeline);
    state.counters["lifetimes"] = static_cast<double>(timeline.lifetime_count());
  }
}
BENCHMARK(timeline_takes_a_million_lifetimes)->Iterations(1)->Unit(benchmark::kMillisecond);

/// A frame of the panel at 1920 by 1080, before the graphics driver has it. The argument is how
/// many notches of the wheel it is zoomed in from showing all.
void timeline_frame_with_a_million_lifetimes(benchmark::State& state) {
  OnePanel panel(ui::make_timeline_panel(), {1920, 1080});
  fill(panel.timeline);
  panel.turn_wheel({1000, 500}, static_cast<float>(state.range(0)));
  for ([[maybe_unused]] auto iteration : state) panel.draw();
  state.counters["vertices"] = ImGui::GetDrawData()->TotalVtxCount;
}
BENCHMARK(timeline_frame_with_a_million_lifetimes)
    ->Arg(0)
    ->Arg(8)
    ->Arg(12)
    ->Arg(24)
    ->Iterations(100)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace procscope::test
