#include "tests/support/dolphin.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/windows/wine.h"

namespace procscope::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// A real Dolphin for Linux, behind the Dolphin.exe of stand_in/dolphin.cpp.
class DolphinExe : public testing::Test {
 protected:
  DolphinExe() { fs::copy_file(windows_build_path("tests/Dolphin.exe"), program_); }

  void start() {
    stand_in_.emplace(std::vector<std::string>{"wine", windows_path(program_)},
                      wine_.environment());
    ASSERT_TRUE(eventually([&] { return fs::exists(folder_ / "arguments"); }));
  }
  void boot() {
    std::error_code error;
    for (const auto& link :
         fs::directory_iterator("/proc/" + std::to_string(dolphin_.pid()) + "/fd")) {
      if (fs::read_symlink(link, error).string().starts_with("/dev/shm/dolphin-emu.")) {
        folder_.write("ram", windows_path(link));
      }
    }
    ASSERT_TRUE(eventually([&] { return fs::exists(folder_ / "named"); }));
  }
  void stop() {
    fs::remove(folder_ / "ram");
    ASSERT_TRUE(eventually([&] { return !fs::exists(folder_ / "named"); }));
  }
  static nlohmann::json ask(Process& console, const std::string& line) {
    console.write(line + "\n");
    return nlohmann::json::parse(console.read_line());
  }

  const Wine& wine_ = Wine::get();
  Dolphin dolphin_;
  TempDir folder_;
  fs::path program_ = folder_ / "Dolphin.exe";
  std::optional<Process> stand_in_;
};

TEST_F(DolphinExe, EachStepRunsOneInstructionAndTheGameGoesOnAfterwards) {
  start();
  boot();
  Process console(wine_.command({"debug", "dolphin", "--json"}), wine_.environment());
  ASSERT_EQ(ask(console, "step")["ok"], true);
  EXPECT_TRUE(dolphin_.is_hooked());
  const std::uint32_t first = dolphin_.record_count();
  for (int step = 1; step <= 12; ++step) {
    ASSERT_EQ(ask(console, "step")["ok"], true);
    EXPECT_EQ(std::ranges::count(dolphin_.record(first, dolphin_.record_count()), kGcRecordExec,
                                 &GcRecordEntry::kind),
              step);
  }
  EXPECT_THAT(wine_.run({"debug", "dolphin"}).err, HasSubstr("already has a procscope attached"));
  EXPECT_EQ(console.finish().status, 0);
  EXPECT_FALSE(dolphin_.is_hooked());
  dolphin_.wait_frames(2);
}

TEST_F(DolphinExe, ALogEndsWithItsGameAndTheNextGameGetsNewMemory) {
  start();
  boot();
  Process log(wine_.command({"log", "dolphin", "-o", "-"}), wine_.environment());
  while (log.read_line().find(R"("event":"end")") == std::string::npos) continue;
  stop();
  EXPECT_EQ(log.finish().status, 0) << log.err();

  boot();
  Process console(wine_.command({"debug", "dolphin", "--json", "--read-only"}),
                  wine_.environment());
  ASSERT_EQ(ask(console, "tree")["ok"], true);
  // The stand-in would exit if the console still had the name open.
  stop();
  boot();
}

TEST_F(DolphinExe, WhatIsMissingIsNamed) {
  EXPECT_THAT(wine_.run({"show", "dolphin"}).err, HasSubstr("no Dolphin is running"));
  EXPECT_THAT(wine_.run({"show", "dolphin:99999"}).err, HasSubstr("there is no process 99999"));
  EXPECT_THAT(wine_.run({"show", "demo:gc"}).err, HasSubstr("cannot find Dolphin.exe"));
  start();
  EXPECT_THAT(wine_.run({"show", "dolphin"}).err, HasSubstr("game"));
}

TEST_F(DolphinExe, APortableDolphinsSymbolMapIsFound) {
  folder_.write("portable.txt", "");
  folder_.write("User/Maps/GFEE01.map", ".text section layout\n8000cbb8 00000010 8000cbb8 0 A\n");
  start();
  boot();
  EXPECT_THAT(wine_.run({"info", "dolphin"}).out, HasSubstr("GFEE01.map"));
}

TEST_F(DolphinExe, IsStartedOnTheDemoAndEndedAfterwards) {
  std::vector<std::string> environment = wine_.environment();
  environment.push_back("WINEPATH=" + windows_path(folder_.path()));
  Process show(wine_.command({"show", "demo:gc", "--json"}), environment);
  ASSERT_TRUE(eventually([&] { return fs::exists(folder_ / "arguments") || show.exited(); }));
  const std::vector<std::string> arguments = lines_of(read_text(folder_ / "arguments"));
  EXPECT_THAT(arguments, testing::IsSupersetOf({"-e", "-u", "--batch"}));
  const fs::path game = lines_of(wine_.check({"wine", "winepath", arguments.at(1)})).at(0);
  EXPECT_TRUE(read_text(game) == read_text(build_path("demo/gc/demo.dol")));

  boot();
  const Outcome outcome = show.finish();
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_FALSE(nlohmann::json::parse(outcome.out)["procs"].empty());
  EXPECT_FALSE(fs::exists(game.parent_path()));
  EXPECT_THAT(wine_.run({"show", "dolphin"}).err, HasSubstr("no Dolphin is running"));
}

}  // namespace
}  // namespace procscope::test
