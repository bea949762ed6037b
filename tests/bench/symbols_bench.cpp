#include <fmt/core.h>

#include "debuginfo/symbol_file.h"
#include "tests/bench/ratio.h"
#include "tests/mgba-plugin/bare_gba.h"
#include "tests/support/files.h"

namespace procscope::test {
namespace {

constexpr std::uint32_t kUsualCount = 200'000;

/// `line` takes an address and a name. The addresses come in no order, which is the worst case.
std::string symbol_text(std::string_view line, std::uint32_t count) {
  constexpr std::uint32_t kLargePrime = 2'654'435'761;
  std::string text;
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t address = 0x08000000 + (i * kLargePrime & 0x01FFFFFCU);
    text += fmt::format(fmt::runtime(line), address, fmt::format("BattleMenu_Loop_{}", i));
  }
  return text;
}

/// The program keeps its table to the end, so freeing one is not timed.
struct Loader {
  void load(const std::filesystem::path& path) {
    tables.emplace_back(read_symbol_file(path).symbols);
  }
  std::vector<SymbolTable> tables;
};

/// Loading 200,000 symbols, in units of 3,600 bare frames.
void symbols(benchmark::State& state, std::string_view line) {
  const TempDir folder;
  const auto path = folder.write("names", symbol_text(line, kUsualCount));
  BareGba bare(demo_rom("demo"));
  Loader loader;
  measure_ratio(
      state, [&] { loader.load(path); }, [&] { bare.run(3600); }, 0.1);
}

BENCHMARK_CAPTURE(symbols, nocash, "{:08X} {}\r\n")->Iterations(3);
BENCHMARK_CAPTURE(symbols, gnu_map, "                0x{:016x}                {}\n")->Iterations(3);
BENCHMARK_CAPTURE(symbols, reference, "SET_FUNC {1}, 0x{0:X}\n")->Iterations(3);
BENCHMARK_CAPTURE(symbols, dolphin_map, "{0:08x} 00000198 {0:08x} 0 {1}\n")->Iterations(3);
BENCHMARK_CAPTURE(symbols, decomp_toolkit, "{1} = .text:0x{0:08X}; // type:function size:0x20\n")
    ->Iterations(3);

/// Loading 2,000,000 symbols once, in units of loading 200,000 ten times: 1 is linear.
void symbols_at_ten_times(benchmark::State& state) {
  const TempDir folder;
  const auto usual = folder.write("usual", symbol_text("{:08X} {}\n", kUsualCount));
  const auto large = folder.write("large", symbol_text("{:08X} {}\n", 10 * kUsualCount));
  Loader loader;
  measure_ratio(
      state, [&] { loader.load(large); },
      [&] {
        for (int i = 0; i < 10; ++i) loader.load(usual);
      });
}

BENCHMARK(symbols_at_ten_times)->Iterations(3);

}  // namespace
}  // namespace procscope::test
