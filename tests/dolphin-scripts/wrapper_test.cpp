// Dolphin as distributions package it: behind a script, and under other names.

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "tests/dolphin-scripts/listener.h"

namespace procscope::test {
namespace {

namespace fs = std::filesystem;

/// While it lasts, procscope starts a script of Dolphin's name, whose child is the emulator.
class WrappedDolphin : public testing::Test {
 protected:
  /// `body` finds the real program in $emulator, under a name that is nothing like Dolphin's.
  void wrap(const std::string& name, std::string_view body) {
    fs::create_symlink("/usr/games/dolphin-emu-nogui", folder / "cube");
    const fs::path script = folder.write(
        name,
        fmt::format("#!/bin/sh\ncd \"$(dirname \"$0\")\"\necho $$ >pid\nemulator=./cube\n{}\n",
                    body));
    fs::permissions(script, fs::perms::owner_all);
    setenv("PROCSCOPE_DOLPHIN", script.c_str(), 1);
  }
  void TearDown() override { unsetenv("PROCSCOPE_DOLPHIN"); }

  static bool is_listed(int pid) {
    return std::ranges::count(find_dolphins(), pid, &RunningDolphin::pid) != 0;
  }

  TempDir folder;
  DolphinLaunch launch{.game = build_path("demo/gc/demo.dol"), .headless = true};
};

TEST_F(WrappedDolphin, IsFoundByItsMemoryAndEndsWithItsScript) {
  wrap("dolphin-emu-nogui", R"($emulator "$@"; exit)");
  Listener listener(start_dolphin(launch, {}));
  listener.run_to_exact_attach();
  const std::string description = listener.target->description();
  const int emulator = std::stoi(description.substr(description.rfind(' ')));
  const int script = std::stoi(read_text(folder / "pid"));
  EXPECT_NE(emulator, script);
  EXPECT_TRUE(is_listed(emulator));
  EXPECT_FALSE(is_listed(script));
  EXPECT_FALSE(is_listed(getpid())) << "a debugger has the same memory open";
  EXPECT_EQ(attach_dolphin(script, true, {})->description(), description);

  listener.target.reset();
  EXPECT_TRUE(eventually([&] { return !is_listed(emulator) && !is_listed(script); }));
}

TEST_F(WrappedDolphin, TheQtProgramIsToldToAskBeforeItStopsAGame) {
  wrap("dolphin-emu", R"(echo "$@" >arguments)");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "Dolphin exited before the game began",
                      error_of([&] { start_dolphin(launch, {}); }));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "-C Dolphin.Interface.ConfirmStop=True",
                      read_text(folder / "arguments"));
}

}  // namespace
}  // namespace procscope::test
