// Whether time and memory grow in step with an input's size. Each figure is the cost of each item
// at ten times the usual size, so 1 is linear.

#include <fmt/core.h>
#include <malloc.h>

#include "debuginfo/symbol_file.h"
#include "engines/event/raws.h"
#include "tests/bench/gba_loads.h"
#include "tests/bench/ratio.h"
#include "tests/support/process.h"

namespace procscope::test {
namespace {

/// `load(large)` returns what it has loaded.
void compare_sizes(benchmark::State& state, const auto& load) {
  const auto bytes_kept = [&](bool large) {
    const auto heap = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    const double before = heap();
    const auto kept = load(large);
    return heap() - before;
  };
  load(false);
  state.counters["memory"] = bytes_kept(true) / bytes_kept(false) / 10;
  measure_ratio(
      state, [&] { load(true); },
      [&] {
        for (int i = 0; i < 10; ++i) load(false);
      });
}

/// An ELF with that many routines, each with a struct and a variable of its own.
std::filesystem::path elf_with_routines(const TempDir& folder, int count) {
  std::string source;
  for (int i = 0; i < count; ++i) {
    source += fmt::format(
        "struct S{0} {{ int a, b[4]; }} g{0};\nint f{0}(struct S{0}* s) {{\n  s->a = {0};\n"
        "  return s->b[1];\n}}\n",
        i);
  }
  auto elf = folder / fmt::format("{}.elf", count);
  const Outcome outcome =
      Process({"clang", "--target=thumbv4t-none-eabi", "-g", "-nostdlib", "-fuse-ld=lld",
               "-Wl,-Ttext=0x08000000,-Tbss=0x02000000", "-o", elf, folder.write("game.c", source)})
          .finish();
  if (outcome.status != 0) throw Error(outcome.err);
  return elf;
}

/// FE8 has about 9,000 routines.
void dwarf_at_ten_times(benchmark::State& state) {
  const TempDir folder;
  const auto usual = elf_with_routines(folder, 9000), huge = elf_with_routines(folder, 90000);
  compare_sizes(state, [&](bool large) {
    SymbolFile file = read_symbol_file(large ? huge : usual);
    if (!file.debug_info.problem().empty()) throw Error(file.debug_info.problem());
    return file;
  });
}
BENCHMARK(dwarf_at_ten_times)->Iterations(3);

void raws_at_ten_times(benchmark::State& state) {
  const auto text_of = [](int count) {
    std::string text;
    for (int i = 0; i < count; ++i) {
      text += fmt::format("CODE{}, 0x{:X}, 8, -game:FE8 -indexMode:8\n\tUnit, 2, 2\n", i, i + 1);
    }
    return text;
  };
  const std::string usual = text_of(2000), huge = text_of(20000);
  compare_sizes(state, [&](bool large) { return parse_raws(large ? huge : usual, "raws"); });
}
BENCHMARK(raws_at_ten_times)->Iterations(9);

/// Playing ten minutes, and one.
void history_at_ten_times(benchmark::State& state) {
  compare_sizes(state, [&](bool large) {
    auto run = std::make_unique<Run>(open_cartridge(load_rom(demo_rom("demo"))),
                                     RunOptions{.history = RunOptions::kDefaultHistory});
    advance(*run, large ? 36000 : 3600);
    return run;
  });
}
BENCHMARK(history_at_ten_times)->Iterations(1);

}  // namespace
}  // namespace procscope::test
