#include "formats/log_file.h"
#include "formats/log_reader.h"
#include "tests/bench/ratio.h"
#include "tests/support/process.h"

namespace procscope::test {
namespace {

constexpr LifetimeId kUsualLifetimes = 10'000;
constexpr LifetimeId kAlive = 60;

void write_lifetimes(const std::filesystem::path& path, LifetimeId count, int instructions = 3) {
  const auto log = open_log(path, {"FE8U", true});
  const Address script(0x08591000);
  for (LifetimeId id = 1; id <= count; ++id) {
    const Frame frame = id;
    log->write({frame, 0, ProcStarted{id, Address(0x02024E68), script, "Battle", "Script_Battle"}});
    for (int i = 0; i < instructions; ++i)
      log->write({frame, 0, ProcExecuted{id, script, "CALL Battle_Init"}});
    if (id > kAlive) log->write({frame, 0, ProcEnded{id - kAlive, "Battle", kAlive}});
    log->advance(frame);
  }
  log->close();
}

std::function<void()> ten_times(const std::function<void()>& work) {
  return [work] {
    for (int i = 0; i < 10; ++i) work();
  };
}

/// Writing one log of ten times the size, in units of writing ten: 1 is linear.
void log_written_at_ten_times(benchmark::State& state, std::string_view name) {
  const TempDir folder;
  measure_ratio(
      state, [&] { write_lifetimes(folder / name, 10 * kUsualLifetimes); },
      ten_times([&] { write_lifetimes(folder / name, kUsualLifetimes); }));
}

BENCHMARK_CAPTURE(log_written_at_ten_times, jsonl, "a.jsonl")->Iterations(5);
BENCHMARK_CAPTURE(log_written_at_ten_times, csv, "a.csv")->Iterations(5);
BENCHMARK_CAPTURE(log_written_at_ten_times, txt, "a.txt")->Iterations(5);
BENCHMARK_CAPTURE(log_written_at_ten_times, perfetto, "a.json")->Iterations(5);

/// The same for reading.
void log_read_at_ten_times(benchmark::State& state) {
  struct Discard : RecordSink {
    void write(const Record& record) override { benchmark::DoNotOptimize(record.frame); }
  } sink;
  const TempDir folder;
  write_lifetimes(folder / "usual.jsonl", kUsualLifetimes);
  write_lifetimes(folder / "large.jsonl", 10 * kUsualLifetimes);
  measure_ratio(
      state, [&] { read_log(folder / "large.jsonl", sink); },
      ten_times([&] { read_log(folder / "usual.jsonl", sink); }));
}

BENCHMARK(log_read_at_ten_times)->Iterations(3);

/// The whole program, with no more than 32 MiB for its data.
void stats_of_a_million_lifetimes(benchmark::State& state) {
  const TempDir folder;
  write_lifetimes(folder / "run.jsonl", 1'000'000, 0);
  std::vector<std::string> command = procscope_command({"stats", folder / "run.jsonl"});
  command.insert(command.begin(), {"prlimit", "--data=33554432"});
  while (state.KeepRunning()) {
    if (Process(command).finish().status != 0) state.SkipWithError("stats failed");
  }
}

BENCHMARK(stats_of_a_million_lifetimes)->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);

}  // namespace
}  // namespace procscope::test
