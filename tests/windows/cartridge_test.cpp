// The program for Linux is the reference here. Its own tests compare it with the game's record.

#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>
#include <nlohmann/json.hpp>

#include "tests/mgba-plugin/stock_game.h"
#include "tests/windows/wine.h"

namespace procscope::test {
namespace {

using testing::HasSubstr;

class OnWindows : public testing::Test {
 protected:
  /// Each returns what was printed, and expects success.
  std::string on_windows(std::vector<std::string> arguments, std::string_view input = {}) const {
    return printed(wine_.run(std::move(arguments), input));
  }
  static std::string on_linux(std::vector<std::string> arguments, std::string_view input = {}) {
    return printed(run_procscope(std::move(arguments), input));
  }
  static std::string printed(const Outcome& outcome) {
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
  }

  const Wine& wine_ = Wine::get();
  TempDir folder_;
  std::filesystem::path rom_ = folder_.write("聖魔 hack/é.gba", read_text(demo_rom("demo")));
  std::filesystem::path elf_ =
      folder_.write("聖魔 hack/é.elf", read_text(demo_rom("demo").replace_extension(".elf")));
};

TEST_F(OnWindows, EachCommandPrintsTheSameBytesAsOnLinux) {
  for (const std::vector<std::string>& arguments :
       {std::vector<std::string>{"show", "demo:gba", "--frames", "70"},
        {"show", "demo:gba", "--frames", "70", "--json"},
        {"info", "demo:gba", "--toml"},
        {"why", "demo:gba", "--frames", "70"},
        {"disasm", "demo:gba", "ProcScr_Unit"},
        {"check", "demo:gba", "--frames", "200", "--json"},
        {"profile", "demo:gba", "--frames", "100"},
        {"log", "demo:gba", "--frames", "100", "-o", "-"},
        {"lua"}}) {
    const std::string expected = on_linux(arguments);
    EXPECT_NE(expected, "");
    EXPECT_EQ(on_windows(arguments), expected) << arguments.front();
  }
}

TEST_F(OnWindows, EachKindOfLogIsTheSameByteForByte) {
  for (const std::string extension : {".jsonl", ".csv", ".txt", ".json"}) {
    const auto ours = folder_ / ("記録" + extension);
    const auto theirs = folder_ / ("linux" + extension);
    on_windows({"log", windows_path(rom_), "--frames", "300", "-o", windows_path(ours)});
    on_linux({"log", rom_, "--frames", "300", "-o", theirs});
    EXPECT_THAT(read_text(ours), HasSubstr("ProcScr_Interface"));
    EXPECT_TRUE(read_text(ours) == read_text(theirs)) << extension;
  }
}

TEST_F(OnWindows, TheConsoleStepsForwardsAndBackAsOnLinux) {
  const std::string script = "frame 60\r\nstep\r\nstep 5\r\nback\r\ntree\r\n";
  const std::string replies = on_windows({"debug", windows_path(rom_)}, script);
  EXPECT_THAT(replies, HasSubstr("GameControl"));
  EXPECT_EQ(replies, on_linux({"debug", rom_}, script));
}

TEST_F(OnWindows, ARecordingFromEitherSystemPlaysOnTheOther) {
  const auto keys = folder_.write("a.keys", "60-62 Start\n90-140 Down\n");
  const auto from_windows = folder_ / "windows.procrec";
  const auto from_linux = folder_ / "linux.procrec";
  const std::string played =
      on_linux({"log", rom_, "--frames", "200", "-o", "-", "--keys", keys, "--record", from_linux});
  ASSERT_NE(played, on_linux({"log", rom_, "--frames", "200", "-o", "-"}));
  on_windows({"log", windows_path(rom_), "--frames", "200", "-o", "-", "--keys", windows_path(keys),
              "--record", windows_path(from_windows)});

  EXPECT_TRUE(on_linux({"log", rom_, "-o", "-", "--replay", from_windows}) == played);
  EXPECT_TRUE(on_windows({"log", windows_path(rom_), "-o", "-", "--replay",
                          windows_path(from_linux)}) == played);
}

TEST_F(OnWindows, ASavestateFromEitherSystemLoadsOnTheOther) {
  const auto from_windows = folder_ / "状態.ss1";
  const auto from_linux = folder_ / "linux.ss1";
  on_windows({"debug", windows_path(rom_)},
             "frame 90\nsave-state \"" + windows_path(from_windows) + "\"\n");
  on_linux({"debug", rom_}, "frame 90\nsave-state \"" + from_linux.string() + "\"\n");

  const std::string later = on_linux({"show", rom_, "--frames", "30", "--state", from_linux});
  ASSERT_NE(later, on_linux({"show", rom_, "--frames", "30"}));
  EXPECT_EQ(on_linux({"show", rom_, "--frames", "30", "--state", from_windows}), later);
  EXPECT_EQ(on_windows({"show", windows_path(rom_), "--frames", "30", "--state",
                        windows_path(from_linux)}),
            later);
}

TEST_F(OnWindows, ACrashIsTracedToItsLine) {
  const std::string file = "demo/gba/mistakes/null_call.c";
  const std::vector<std::string> lines = lines_of(read_text(source_path(file)));
  const auto guilty = std::ranges::find_if(
      lines, [](const std::string& line) { return line.ends_with("// GUILTY"); });
  const Outcome outcome = wine_.run({"check", "demo:gba/null-call", "--frames", "200", "--json"});
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  const nlohmann::json finding = nlohmann::json::parse(outcome.out).at("findings").at(0);
  EXPECT_EQ(finding.at("kind"), "crash");
  EXPECT_EQ(finding.at("source").at("file"), file);
  EXPECT_EQ(finding.at("source").at("line"), guilty - lines.begin() + 1);
}

TEST_F(OnWindows, TheRomAndItsElfAreNotHeldOpen) {
  Process console(wine_.command({"debug", windows_path(rom_), "--json"}), wine_.environment());
  console.write("frame 5\n");
  console.read_line();
  for (const auto& file : {rom_, elf_}) {
    wine_.check({"wine", "cmd", "/c", "del", windows_path(file)});
    EXPECT_FALSE(std::filesystem::exists(file));
  }
  console.write("frame 5\n");
  EXPECT_EQ(nlohmann::json::parse(console.read_line())["ok"], true);
}

TEST_F(OnWindows, TheRomIsNotOverwrittenUnderAnotherSpelling) {
  const std::string before = read_text(rom_);
  const Outcome outcome = wine_.run({"log", windows_path(rom_), "--frames", "1", "-o",
                                     windows_path(folder_ / "聖魔 HACK/É.GBA")});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("É.GBA is read by this same command"));
  EXPECT_TRUE(read_text(rom_) == before);
}

TEST_F(OnWindows, CtrlCEndsALogAndLeavesItWhole) {
  const auto log = folder_ / "a.json";
  Process process(wine_.command({"log", "demo:gba", "-o", windows_path(log)}), wine_.environment());
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(log) && !read_text(log).empty(); }));
  process.signal(SIGINT);
  EXPECT_EQ(process.finish().status, 0);
  EXPECT_TRUE(nlohmann::json::accept(read_text(log)));
}

TEST_F(OnWindows, TheConsoleCompletesRemembersAndIsInterrupted) {
  std::vector<std::string> environment = wine_.environment();
  environment.insert(environment.end(),
                     {"PROGRAM=" + wine_.command({}).back(), "TERM=xterm", "SHELL=/bin/sh"});
  // script(1) gives Wine a terminal, and Wine makes a console of it.
  Process terminal(
      {"script", "-qec",
       R"(stty -icrnl -echo cols 200 rows 200; exec wine "$PROGRAM" debug demo:gba)", "/dev/null"},
      environment);
  std::size_t seen = 0;
  const auto await = [&](std::string_view text) {
    if (!eventually([&] { return terminal.out().find(text, seen) != std::string::npos; })) {
      throw std::runtime_error(std::string(text) + " is not in " + terminal.out().substr(seen));
    }
    seen = terminal.out().find(text, seen) + text.size();
  };
  const auto type = [&](std::string_view keys, std::string_view answer) {
    await("(procscope)");
    terminal.write(keys);
    await(answer);
  };
  type("frame 5\r", "rame 5");
  type("proc GameC\t\r", "(#1)");
  type("\x1B[A\r", "(#1)");
  const TempDir folder;
  const auto log = folder / "run.jsonl";
  type("log \"" + windows_path(log) + "\"\r", "\n");
  type("continue\r", "continue");
  ASSERT_TRUE(eventually([&] { return read_text(log).find(R"("end")") != std::string::npos; }));
  terminal.write("\x03");
  type("proc GameControl\r", "(#1)");
  type("quit\r", "");
  EXPECT_EQ(terminal.finish().status, 0);
}

TEST_F(OnWindows, StockMgbaIsReadOverItsScriptsSocket) {
  StockGame game(demo_rom("demo"));
  game.gba.run(70);
  const std::string target = "mgba:" + std::to_string(game.port);
  EXPECT_THAT(game.play_during([&] {
    return on_windows({"show", target});
  }),
              HasSubstr("GameControl"));
  EXPECT_THAT(wine_.run({"show", "mgba:" + std::to_string(free_port())}).err,
              HasSubstr("(Connection refused)"));
}

}  // namespace
}  // namespace procscope::test
