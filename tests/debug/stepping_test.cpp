#include <gtest/gtest.h>

#include "commands/commands.h"
#include "tests/debug/demo_debugger.h"
#include "tests/mgba-plugin/bare_gba.h"
#include "tests/support/gba_record.h"

namespace procscope::test {
namespace {

/// What the cartridge says of itself, with no debugger there.
std::vector<GbaRecorded> recorded(RecordKind kind, Frame frames) {
  BareGba bare(demo_rom("demo"));
  GbaRecordReader reader;
  for (Frame frame = 0; frame < frames; ++frame) {
    bare.run(1);
    reader.drain(bare.memory(), frame);
  }
  std::vector<GbaRecorded> entries = reader.entries();
  std::erase_if(entries, [&](const GbaRecorded& entry) { return entry.kind != kind; });
  return entries;
}

TEST(Stepping, StepsVisitTheInstructionsThatTheGuestRecorded) {
  const auto expected = recorded(RECORD_EXEC, 100);
  ASSERT_GT(expected.size(), 300U);
  DemoDebugger game;
  for (std::size_t i = 0; i < 300; ++i) {
    const Stop stop = game.go("step");
    ASSERT_EQ(stop.kind, StopKind::Step);
    ASSERT_EQ(stop.at.value(), expected[i].address) << i;
    const Proc* proc = game.view()->snapshot.proc_at(stop.proc);
    ASSERT_EQ(proc->slot, expected[i].slot) << i;
    ASSERT_EQ(proc->cursor, stop.at) << i;
    ASSERT_EQ(proc->state, ProcState::Running) << i;
  }
  EXPECT_EQ(DemoDebugger().go("step 300").at.value(), expected[299].address);
}

TEST(Stepping, NextKeepsToOneProcUntilItsEnd) {
  DemoDebugger game;
  game.go("break start FadeIn");
  const Stop start = game.go("continue");
  EXPECT_EQ(start.kind, StopKind::Breakpoint);
  EXPECT_EQ(game.text(), "NAME \"FadeIn\"");
  for (const char* mnemonic : {"CALL", "REPEAT", "END"}) {
    EXPECT_EQ(game.go("next").id, start.id);
    EXPECT_TRUE(game.text().starts_with(mnemonic)) << game.text();
  }
  EXPECT_EQ(game.go("next").kind, StopKind::Ended);
  EXPECT_EQ(game.view()->snapshot.proc_with_id(start.id), nullptr);
}

TEST(Stepping, FinishGivesUpAfter600FramesOnAProcThatNeverEnds) {
  DemoDebugger game;
  const Frame from = game.go("step").position.frame;
  const Stop stop = game.go("finish");
  EXPECT_EQ(stop.kind, StopKind::Timeout);
  EXPECT_EQ(stop.position.frame, from + 600);
  EXPECT_FALSE(stop.proc);
}

TEST(Breakpoints, CountEachStartOnceAndSkipTheFirstFew) {
  const auto starts = recorded(RECORD_START, 100);
  DemoDebugger game;
  game.go("break start * after 9");
  EXPECT_EQ(game.go("continue").at.value(), starts.at(9).address);
  EXPECT_EQ(game.go("continue").at.value(), starts.at(10).address);
  game.go("back-continue");
  EXPECT_EQ(game.go("continue").at.value(), starts.at(10).address);
  EXPECT_EQ(game.view()->breakpoints.at(0).hits, 11U);

  game.go("delete 1");
  EXPECT_EQ(game.go("continue 5").kind, StopKind::Frame);
}

TEST(Breakpoints, OnAnAddressStopBeforeThatInstructionOnly) {
  const Address wanted(recorded(RECORD_EXEC, 30).back().address);
  DemoDebugger game;
  game.go("break exec " + to_string(wanted));
  EXPECT_EQ(game.go("continue 40").at, wanted);
}

TEST(Breakpoints, OnAnApStopAtItsCreation) {
  const GbaRecorded first = recorded(RECORD_AP_START, 100).at(0);
  DemoDebugger game;
  game.go("break ap " + to_string(Address(first.address)));
  EXPECT_EQ(game.go("continue 100").kind, StopKind::Breakpoint);
  EXPECT_EQ(game.view()->snapshot.ap_in_slot(first.slot)->definition.value(), first.address);
}

TEST(Watchpoints, StopAtTheChangeNameTheWriterAndEndWithTheProc) {
  DemoDebugger game;
  game.go("until FadeIn");
  game.go("watch FadeIn repeat");
  const Stop set = game.go("continue 100");
  EXPECT_EQ(set.kind, StopKind::Watch);
  EXPECT_TRUE(set.detail.starts_with("repeat of FadeIn")) << set.detail;
  EXPECT_NE(set.detail.find("from 0x0 to 0x8"), std::string::npos) << set.detail;
  EXPECT_NE(set.detail.find(" by 0x08"), std::string::npos) << set.detail;
  EXPECT_TRUE(game.view()->snapshot.proc_at(set.proc)->repeat);

  EXPECT_EQ(game.go("continue 100").kind, StopKind::Watch);
  EXPECT_EQ(game.go("continue 300").kind, StopKind::Frame);
  EXPECT_EQ(game.go("back-continue").kind, StopKind::Watch);
  EXPECT_EQ(game.go("back-continue").position, set.position);
}

TEST(Commands, EachMistakeIsNamedAndMovesNothing) {
  DemoDebugger game;
  game.go("frame 20");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"jump", "no command \"jump\""},
      {"step 0", "1 or more"},
      {"step -1", "\"-1\" is not a count"},
      {"step 1 2", "one word too many"},
      {"frame 99999999999999999999", "is not a count"},
      {"finish", "name a proc"},
      {"proc Nobody", "No live proc"},
      {"proc *", "Name one by its id"},
      {"break", "Say what to break on"},
      {"break finding pool", "pool-overflow"},
      {"watch #1 colour", "There is no field"},
      {"watch #1 0x2D:4", "aligned"},
      {"watch ap 20 timer", "0 to 19"},
      {"delete 4", "no breakpoint 4"},
      {"save-state hack.gba", ".ss1"},
      {"log \"a b", "quote"}};
  for (const auto& [line, expected] : cases) {
    EXPECT_NE(game.refusal(line).find(expected), std::string::npos) << game.refusal(line);
  }
  EXPECT_EQ(game.go("WHERE").position, (Position{20, 0}));
}

TEST(Commands, CompletionFollowsEachCommandsUsage) {
  using Words = std::vector<std::string>;
  DemoDebugger game;
  game.go("frame 5");
  const View& view = *game.view();
  EXPECT_EQ(complete(view, "back-"), (Words{"back-continue", "back-event", "back-frame"}));
  EXPECT_EQ(complete(view, "break e"), (Words{"end", "event", "exec"}));
  EXPECT_EQ(complete(view, "break finding pool-o"), (Words{"pool-overflow"}));
  EXPECT_EQ(complete(view, "why gamec"), (Words{"GameControl"}));
  EXPECT_EQ(complete(view, "watch #1 cu"), (Words{"cursor"}));
}

}  // namespace
}  // namespace procscope::test
