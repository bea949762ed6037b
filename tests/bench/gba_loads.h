#pragma once

#include "debug/debugger.h"
#include "debuginfo/symbol_file.h"
#include "explain/diagnosis.h"
#include "mgba-plugin/cartridge.h"
#include "tests/mgba-plugin/bare_gba.h"

namespace procscope::test {

struct Workload {
  const char* demo;
  bool video;
};

/// Opens a demo as the program does, with its symbols.
template <typename Observer>
Observer observe(Workload load, RunOptions options) {
  options.video = load.video;
  SymbolFile file = read_symbol_file(demo_rom(load.demo).replace_extension(".elf"));
  options.symbols = std::make_shared<SymbolTable>(std::move(file.symbols));
  options.debug_info = file.debug_info;
  return {open_cartridge(load_rom(demo_rom(load.demo)), {}, {.symbols = options.symbols}), options};
}

inline void advance(Run& run, Frame frames) {
  for (const Frame end = run.position().frame + frames; run.position().frame < end;) run.advance();
}

/// As `check` does: every rule, the CPU's alarms, and the keyframes that explain them.
class Checker {
 public:
  static RunOptions options() {
    return {.analyses = {.findings = true},
            .history = RunOptions::kDefaultHistory / 4,
            .keyframe_spacing = 60};
  }

  explicit Checker(Workload load) : run_(observe<Run>(load, options())) {}
  void advance(Frame frames) {
    for (const Frame end = run_.position().frame + frames; run_.position().frame < end;) {
      run_.advance();
      diagnosis_.update();
    }
  }

 private:
  Run run_;
  Diagnosis diagnosis_{run_};
};

/// As under the window: findings, costs and history, and a view of each frame.
inline void play(Debugger& debugger, Frame frames) {
  for (debugger.resume(frames); debugger.moving(); debugger.advance()) debugger.view();
}

}  // namespace procscope::test
