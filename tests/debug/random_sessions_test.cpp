// Any mix of commands, on healthy and crashed games, leaves a past that replays exactly.

#include <gtest/gtest.h>

#include <map>
#include <random>

#include "commands/output/reply.h"
#include "debuginfo/symbol_file.h"
#include "guest/text.h"
#include "tests/debug/demo_debugger.h"
#include "tests/mgba-plugin/bare_gba.h"
#include "tests/support/rounds.h"

namespace procscope::test {
namespace {

constexpr auto kMoves = std::to_array<const char*>(
    {"stepi", "stepi 37", "nexti", "out", "backi", "backi 29", "step 5", "advance", "back 3",
     "frame 2", "back-frame 2", "continue 9", "back-continue", "goto finding 1", "goto present",
     "goto 123", "back-event", "step-event"});
constexpr auto kQuestions = std::to_array<const char*>(
    {"stack", "registers", "code", "memory gGame", "blame gGame.victories", "blame sProcArray+4",
     "why", "why GameControl", "event", "battle", "findings", "tree", "proc GameControl"});
constexpr auto kBreakpoints = std::to_array<const char*>(
    {"break call Proc_Start", "break call Proc_End if r0 != 0", "watch gGame.victories",
     "watch slot 1", "watch flag 2", "break event *", "break finding", "delete 1", "disable 2"});
/// These give up the future.
constexpr auto kChanges =
    std::to_array<const char*>({"set gGame.victories 3", "set r4 1", "set sProcArray+4 0"});

RunOptions with_symbols_of(const std::string& demo) {
  SymbolFile file = read_symbol_file(demo_rom(demo).replace_extension(".elf"));
  return {.symbols = std::make_shared<SymbolTable>(std::move(file.symbols)),
          .debug_info = file.debug_info};
}

class RandomSession : public testing::TestWithParam<std::string> {
 protected:
  /// Compares the machine with what it was at the first visit to this position.
  void check_position(DemoDebugger& game) {
    const Position position = game.debugger().run().position();
    const Bytes ram = game.ram();
    const std::size_t hash = std::hash<std::string_view>()(as_text(ram));
    const auto [first, is_new] = visited.emplace(position, hash);
    EXPECT_EQ(first->second, hash) << "in frame " << position.frame;
    if (!is_new) ++returns;
  }

  std::map<Position, std::size_t> visited;
  unsigned returns = 0;
};

TEST_P(RandomSession, FindsEachPositionAsItWasLeft) {
  for (unsigned seed = 0; seed < rounds(4) && !HasFailure(); ++seed) {
    std::mt19937 random(seed);
    const auto pick = [&](const auto& lines) { return lines[random() % lines.size()]; };
    DemoDebugger game(GetParam(), with_symbols_of(GetParam()));
    // The variants go wrong in about frame 124.
    game.go("frame 120");
    visited.clear();
    std::string history;
    for (int i = 0; i < 40 && !HasFailure(); ++i) {
      const auto kind = random() % 20;
      const std::string line = kind < 12   ? pick(kMoves)
                               : kind < 16 ? pick(kQuestions)
                               : kind < 19 ? pick(kBreakpoints)
                                           : pick(kChanges);
      SCOPED_TRACE(history += line + "; ");
      const Position before = game.debugger().run().position();
      const Reply reply = game.ask(line);
      EXPECT_FALSE(reply_text(reply).empty());
      EXPECT_EQ(reply.text.find("drifted"), std::string::npos);
      if (kind >= 12) {
        EXPECT_EQ(game.debugger().run().position(), before);
      }
      if (kind == 19 && reply.ok()) visited.erase(visited.lower_bound(before), visited.end());
      check_position(game);
    }
    for (const auto& [position, hash] : std::map(visited)) {
      SCOPED_TRACE(history);
      game.debugger().go_to(position);
      check_position(game);
    }
  }
  EXPECT_GT(returns, 10U);
}

INSTANTIATE_TEST_SUITE_P(Demos, RandomSession,
                         testing::Values("demo", "null-call", "table-jump", "thumb-as-arm",
                                         "pool-smash", "stack-overflow", "code-loop", "assert-fail",
                                         "event", "event-error", "battle-no-c04"));

}  // namespace
}  // namespace procscope::test
