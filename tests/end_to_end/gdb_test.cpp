// The real gdb-multiarch, and raw packets, against `procscope gdb`.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <csignal>

#include "tests/end_to_end/mistakes.h"
#include "tests/support/process.h"

namespace procscope::test {
namespace {

using testing::HasSubstr;

std::string connect_to(const std::string& demo, const std::string& options = "") {
  return fmt::format("target remote | \"{}\" gdb demo:gba/{} {}",
                     build_path("bin/procscope").string(), demo, options);
}

std::vector<std::string> gdb_on(const std::string& demo) {
  return {"gdb-multiarch",
          "-nx",
          "-q",
          "-d",
          source_path("").string(),
          build_path("demo/gba/" + demo + ".elf").string()};
}

std::string gdb_output(const std::string& demo, const std::vector<std::string>& lines) {
  std::vector<std::string> command = gdb_on(demo);
  command.emplace_back("-batch");
  for (const std::string& line : lines) command.insert(command.end(), {"-ex", line});
  const Outcome outcome = Process(command).finish();
  return outcome.out + outcome.err;
}

std::string guilty_place(const std::string& demo) {
  const std::vector<Mistake> all = mistakes();
  const Mistake& mistake = *std::ranges::find(all, demo, &Mistake::name);
  return fmt::format("{}:{}", mistake.file, guilty_line(mistake));
}

TEST(Gdb, StopsOnALineShowsALocalAndRunsBackToTheStore) {
  const std::string out = gdb_output(
      "trampled-global",
      {connect_to("trampled-global"), "break " + guilty_place("trampled-global"), "continue",
       "print n", "backtrace", "delete", "tbreak Sprites_Finish", "continue", "next",
       "reverse-next", "watch -l gGame.units[1].hp", "reverse-continue", "frame", "monitor tree"});
  EXPECT_THAT(out, HasSubstr("$1 = 9"));
  EXPECT_THAT(out, testing::ContainsRegex("#0 .*Debuff_Apply.*#[1-9] .* main"));
  const std::string after = out.substr(std::min(out.find("Old value = 0"), out.size()));
  EXPECT_THAT(after, HasSubstr(guilty_place("trampled-global"))) << out;
  EXPECT_THAT(out, HasSubstr("GameControl"));
}

TEST(Gdb, DoesTheSameThroughItsMachineInterface) {
  std::vector<std::string> command = gdb_on("trampled-global");
  command.emplace_back("--interpreter=mi");
  Process gdb(command);
  std::string out;
  const auto ask = [&](const std::string& line, const std::string& last) {
    gdb.write(line + "\n");
    std::string answer;
    do {
      answer = gdb.read_line();
      out += answer + '\n';
    } while (!answer.starts_with(last) && !answer.starts_with("^error"));
    return answer;
  };
  const std::string place = guilty_place("trampled-global");
  const std::string line = "line=\"" + place.substr(place.find(':') + 1) + '"';
  ask(connect_to("trampled-global"), "^done");
  ask("-break-insert -t " + place, "^done");
  EXPECT_THAT(ask("-exec-continue", "*stopped"), HasSubstr(line));
  EXPECT_THAT(ask("-data-evaluate-expression n", "^done"), HasSubstr("value=\"9\""));
  EXPECT_THAT(ask("-stack-list-frames", "^done"), HasSubstr("func=\"main\""));
  ask("-break-insert -t Sprites_Finish", "^done");
  ask("-exec-continue", "*stopped");
  ask("-break-watch gGame.units[1].hp", "^done");
  EXPECT_THAT(ask("-exec-continue --reverse", "*stopped"),
              testing::AllOf(HasSubstr("watchpoint-trigger"), HasSubstr(line)));
  ask("-interpreter-exec console \"monitor tree\"", "^done");
  EXPECT_THAT(out, HasSubstr("GameControl"));
}

TEST(Gdb, StopsAtTheGuiltyLineOfACrashAndAtAWatchedStore) {
  EXPECT_THAT(gdb_output("null-call", {connect_to("null-call"), "continue"}),
              testing::AllOf(HasSubstr("SIGSEGV"), HasSubstr(guilty_place("null-call"))));
  EXPECT_THAT(
      gdb_output("trampled-global",
                 {connect_to("trampled-global", "--frames 100"), "watch gGame.units[1].hp",
                  "continue", "set var gGame.victories = 7", "monitor blame gGame.victories"}),
      testing::AllOf(HasSubstr("New value = 0"), HasSubstr("Debuff_Apply"),
                     HasSubstr("You set it")));
}

TEST(Gdb, AMalformedPacketGetsAnErrorAndCtrlCStopsTheGame) {
  Process server(procscope_command({"gdb", "demo:gba"}));
  const auto answers = [&](const std::string& input, const std::string& expected) {
    const std::size_t before = server.out().size();
    server.write(input);
    return eventually([&] { return server.out().substr(before) == expected; });
  };
  EXPECT_TRUE(answers("$g#00", "-"));
  EXPECT_TRUE(answers("$mzz,4#c1", "+$E01#a6"));
  EXPECT_TRUE(answers("$m0,4#fd", "+$E01#a6"));
  EXPECT_TRUE(answers("$c#63\x03", "+$S02#b5"));
  // Between two moves, Ctrl-C stops the next.
  EXPECT_TRUE(answers("\x03$s#73", "+$S02#b5"));
  // GDB has left "monitor continue", and wants only the answer to its next packet.
  EXPECT_TRUE(answers("$qRcmd,636f6e74696e7565#0f", "+"));
  EXPECT_TRUE(answers("$qAttached#8f", "+$1#31"));
  EXPECT_EQ(server.finish().status, 0);
}

TEST(Gdb, AFirstPacketThatWasRepeatedDuringASlowStartIsAnsweredOnce) {
  Process server(procscope_command({"gdb", "demo:gba"}));
  server.write("$qSupported#37$qSupported#37-$qAttached#8f");
  ASSERT_TRUE(eventually([&] { return server.out().ends_with("+$1#31"); })) << server.out();
  EXPECT_EQ(std::ranges::count(server.out(), '$'), 2) << server.out();
}

TEST(Gdb, AClientThatIsKilledLeavesNoBreakpointForTheNext) {
  Process server(procscope_command({"gdb", "demo:gba/null-call", "--port", "0"}));
  ASSERT_TRUE(eventually([&] { return server.err().ends_with("\n"); }));
  const std::string connect =
      lines_of(server.err().substr(server.err().find("target remote"))).at(0);
  {
    Process gdb(gdb_on("null-call"));
    gdb.write(connect + "\nset breakpoint always-inserted on\nbreak Sprites_Finish\ncontinue\n");
    ASSERT_TRUE(eventually([&] { return gdb.out().find("Breakpoint 1, ") != std::string::npos; }));
    gdb.signal(SIGKILL);
  }
  EXPECT_THAT(gdb_output("null-call", {connect, "monitor breaks", "continue"}),
              testing::AllOf(HasSubstr("No breakpoints."), HasSubstr("SIGSEGV")));
  server.signal(SIGTERM);
  EXPECT_EQ(server.finish().status, 0);
}

}  // namespace
}  // namespace procscope::test
