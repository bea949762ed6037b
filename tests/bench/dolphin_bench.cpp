// What procscope costs an unthrottled Dolphin whose game has half a frame of other work.

#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <future>
#include <thread>

#include "debug/debugger.h"
#include "dolphin-scripts/dolphin.h"
#include "formats/log_file.h"
#include "guest/text.h"
#include "tests/support/dolphin.h"

namespace procscope::test {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr std::uint32_t kFrames = 240;
constexpr int kPairs = 15;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// The seconds that the same frames take, from a reset. `attend` is called all the while.
double time_frames(Dolphin& dolphin, const std::function<void()>& attend) {
  dolphin.soft_reset();
  const std::uint32_t first = dolphin.frame() + 2;
  while (dolphin.frame() < first) attend();
  const std::uint32_t from = dolphin.frame();
  const auto start = Clock::now();
  while (dolphin.frame() < from + kFrames) attend();
  return seconds_since(start) / (dolphin.frame() - from);
}

double time_bare(Dolphin& dolphin) {
  return time_frames(dolphin, [] { std::this_thread::sleep_for(2ms); });
}

/// `speed` is the median share of bare Dolphin's speed, over pairs of runs in alternating order.
void measure_speed(benchmark::State& state, Dolphin& bare, const std::function<double()>& subject) {
  time_bare(bare);  // For the JIT.
  std::vector<double> speeds;
  double bare_seconds = 0;
  while (state.KeepRunning()) {
    const bool bare_first = speeds.size() % 2 == 0;
    if (bare_first) bare_seconds = time_bare(bare);
    const double seconds = subject();
    if (!bare_first) bare_seconds = time_bare(bare);
    speeds.push_back(bare_seconds / seconds);
  }
  std::ranges::sort(speeds);
  state.counters["speed"] = speeds[speeds.size() / 2];
  state.counters["spread"] = (speeds[speeds.size() * 3 / 4] - speeds[speeds.size() / 4]) / 2;
  state.counters["bare_fps"] = 1 / bare_seconds;
}

enum class Work : std::uint8_t { ReadOnly, Lifetimes, Instructions, Check };

void dolphin_speed(benchmark::State& state, const char* demo, Work work, double target) {
  Dolphin dolphin({.demo = demo, .speed = 0, .busy = true});
  const TempDir folder;
  measure_speed(state, dolphin, [&] {
    Run run(attach_dolphin(dolphin.pid(), work == Work::ReadOnly, {.symbols = dolphin.symbols()}),
            {.symbols = dolphin.symbols(), .analyses = {.findings = work == Work::Check}});
    if (work != Work::Check) {
      run.start_log(open_log(folder / "log.jsonl", {"FE9U", run.capabilities().exact}),
                    work == Work::Instructions);
    }
    return time_frames(dolphin, [&] { run.advance(); });
  });
  if (target != 0) state.counters["target"] = target;
}
BENCHMARK_CAPTURE(dolphin_speed, lifetimes, "demo", Work::Lifetimes, 0.95)->Iterations(kPairs);
BENCHMARK_CAPTURE(dolphin_speed, instructions, "demo", Work::Instructions, 0)->Iterations(kPairs);
BENCHMARK_CAPTURE(dolphin_speed, check, "demo", Work::Check, 0)->Iterations(kPairs);
BENCHMARK_CAPTURE(dolphin_speed, read_only, "demo", Work::ReadOnly, 0)->Iterations(kPairs);
BENCHMARK_CAPTURE(dolphin_speed, crowded_lifetimes, "crowded", Work::Lifetimes, 0.90)
    ->Iterations(kPairs);
BENCHMARK_CAPTURE(dolphin_speed, crowded_instructions, "crowded", Work::Instructions, 0)
    ->Iterations(kPairs);

/// The median, because the step after a frame's last instruction includes the rest of that frame.
void dolphin_step(benchmark::State& state) {
  const Dolphin dolphin({.speed = 0, .busy = true});
  Debugger debugger(attach_dolphin(dolphin.pid(), false, {}), {.symbols = dolphin.symbols()});
  std::vector<double> seconds;
  while (state.KeepRunning()) {
    const auto start = Clock::now();
    for (debugger.step(1); debugger.moving();) debugger.advance();
    seconds.push_back(seconds_since(start));
  }
  std::ranges::sort(seconds);
  state.counters["median_ms"] = 1000 * seconds[seconds.size() / 2];
  state.counters["target_ms"] = 0.2;
}
BENCHMARK(dolphin_step)->Iterations(3000)->UseRealTime()->Unit(benchmark::kMillisecond);

/// From nothing to the list of what is alive, and out again.
void dolphin_attach(benchmark::State& state, const char* demo, double target_ms) {
  const Dolphin dolphin({.demo = demo, .speed = 0, .busy = true});
  while (state.KeepRunning()) {
    const Run run(attach_dolphin(dolphin.pid(), false, {}), {});
    if (!run.capabilities().exact) state.SkipWithError("the agent did not answer");
  }
  if (target_ms != 0) state.counters["target_ms"] = target_ms;
}
BENCHMARK_CAPTURE(dolphin_attach, retail, "demo", 100)
    ->Iterations(20)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(dolphin_attach, discovered, "moved", 0)
    ->Iterations(5)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

/// How long a game at normal speed stays held after the program is killed in mid-step.
void dolphin_resumes_after_a_kill(benchmark::State& state) {
  Dolphin dolphin({.speed = 1});
  double longest = 0;
  while (state.KeepRunning()) {
    Process program(procscope_command({"debug", dolphin.target(), "--json"}));
    program.write("step\n");
    program.read_line();
    program.signal(SIGKILL);
    const auto start = Clock::now();
    dolphin.wait_frames(2);
    longest = std::max(longest, seconds_since(start));
  }
  state.counters["longest_s"] = longest;
  state.counters["target_s"] = 3;
}
BENCHMARK(dolphin_resumes_after_a_kill)->Iterations(5)->UseRealTime()->Unit(benchmark::kSecond);

/// The whole program, from its start to its exit.
void show_dump(benchmark::State& state, bool savestate, double target_ms) {
  const TempDir folder;
  Dolphin dolphin({.speed = 0, .busy = true, .window = savestate});
  dolphin.wait_frames(300);
  dolphin.hold();
  const std::filesystem::path dump =
      savestate ? dolphin.save_state()
                : folder.write("mem1.raw", as_text(dolphin.ram().first(24U << 20U)));
  dolphin.process().signal(SIGKILL);
  while (state.KeepRunning()) {
    Process program(procscope_command({"show", dump}));
    while (!program.exited()) std::this_thread::sleep_for(200us);
    if (program.finish().status != 0) state.SkipWithError(program.err().c_str());
  }
  if (target_ms != 0) state.counters["target_ms"] = target_ms;
}
BENCHMARK_CAPTURE(show_dump, raw, false, 50)
    ->Iterations(20)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(show_dump, savestate, true, 0)
    ->Iterations(5)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

/// A client of Dolphin's GDB stub that only ever says "continue".
class GdbClient {
 public:
  explicit GdbClient(const std::filesystem::path& path) {
    sockaddr_un address{.sun_family = AF_UNIX};
    path.string().copy(address.sun_path, sizeof address.sun_path - 1);
    eventually([&] {
      return connect(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
    });
    // Dolphin pauses itself a moment after it accepts, and would undo an earlier answer.
    std::this_thread::sleep_for(1s);
    send("c");
  }
  ~GdbClient() { close(socket_); }
  GdbClient(const GdbClient&) = delete;
  GdbClient& operator=(const GdbClient&) = delete;

 private:
  void send(std::string_view packet) const {
    unsigned sum = 0;
    for (const std::uint8_t byte : as_bytes(packet)) sum += byte;
    const std::string text = fmt::format("${}#{:02x}", packet, sum % 256);
    if (write(socket_, text.data(), text.size()) < 0) throw Error("the GDB stub has gone");
  }

  int socket_ = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
};

/// The stub at its cheapest: connected, with no breakpoint, and so reporting nothing.
void dolphin_gdb_stub(benchmark::State& state) {
  const TempDir folder;
  auto connecting =
      std::async(std::launch::async, [&] { return std::make_unique<GdbClient>(folder / "gdb"); });
  Dolphin debugged({.speed = 0,
                    .busy = true,
                    .arguments = {"-C", "Dolphin.General.GDBSocket=" + (folder / "gdb").string()}});
  const auto client = connecting.get();
  debugged.process().signal(SIGSTOP);
  Dolphin bare({.speed = 0, .busy = true});
  measure_speed(state, bare, [&] {
    bare.process().signal(SIGSTOP);
    debugged.process().signal(SIGCONT);
    const double seconds = time_bare(debugged);
    debugged.process().signal(SIGSTOP);
    bare.process().signal(SIGCONT);
    return seconds;
  });
}
BENCHMARK(dolphin_gdb_stub)->Iterations(3);

}  // namespace
}  // namespace procscope::test
