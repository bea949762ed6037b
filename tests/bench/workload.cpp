// One piece of work for `tools/bench --instructions` to count.
// Usage: procscope_workload bare|bare-video|log|rules|check|debugger|breakpoint DEMO FRAMES

#include "formats/log_file.h"
#include "tests/bench/gba_loads.h"
#include "tests/support/files.h"

int main(int argc, char** argv) {
  using namespace procscope;
  using namespace procscope::test;
  if (argc != 4) return 2;
  const std::string work = argv[1];
  const Workload load{argv[2], work == "bare-video" || work == "debugger" || work == "breakpoint"};
  const Frame frames = std::stoul(argv[3]);

  if (work == "bare" || work == "bare-video") {
    BareGba(demo_rom(load.demo), load.video).run(frames);
  } else if (work == "log") {
    const TempDir folder;
    auto run = observe<Run>(load, {});
    run.start_log(open_log(folder / "run.jsonl", {"FE8U", true}), false);
    advance(run, frames);
    run.close();
  } else if (work == "rules") {
    auto run = observe<Run>(load, {.analyses = {.findings = true}});
    advance(run, frames);
  } else if (work == "check") {
    Checker(load).advance(frames);
  } else if (work == "debugger" || work == "breakpoint") {
    auto debugger = observe<Debugger>(load, {.history = RunOptions::kDefaultHistory});
    // The demo never comes here by itself.
    if (work == "breakpoint")
      debugger.add_breakpoint({.kind = Breakpoint::Kind::Call, .what = "Sleep_UntilKey"});
    play(debugger, frames);
  } else {
    return 2;
  }
}
