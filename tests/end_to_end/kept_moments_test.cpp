// Moves among the kept moments of a real Dolphin, and commands that are refused.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/end_to_end/program.h"

namespace procscope::test {
namespace {

TEST(DolphinPast, NextAndFinishStayAmongTheKeptMoments) {
  const auto replies = console_json({"demo:gc"},
                                    "step\nstep\nstep\nstep\nback 3\nnext\nback\n"
                                    "finish #1\nback\ngoto present\n");
  const Json& newest = replies.at(3);
  EXPECT_EQ(replies.at(5)["id"], replies.at(4)["id"]) << "next keeps to its proc";
  EXPECT_EQ(replies.at(5)["past"], true);
  EXPECT_EQ(replies.at(8)["past"], true);
  for (const std::size_t move : {7U, 9U}) {
    EXPECT_EQ(replies.at(move)["at"], newest["at"]);
    EXPECT_FALSE(replies.at(move).contains("past"));
  }
}

TEST(DolphinPast, EachBackFrameGoesToAnEarlierFrame) {
  std::string script;
  for (int i = 0; i < 200; ++i) script += "step\n";
  for (int i = 0; i < 5; ++i) script += "back-frame\n";
  const auto replies = console_json({"demo:gc"}, script);
  for (std::size_t i = 201; i < 205; ++i)
    EXPECT_LT(replies.at(i)["frame"], replies[i - 1]["frame"]);
}

TEST(DolphinPast, AWatchTooManyIsRefusedAndChangesNothing) {
  std::string script = "frame 5\n";
  for (int i = 0; i < 65; ++i) script += fmt::format("watch #1 {}:1\n", 0x2F + i);
  const auto replies = console_json({"demo:gc"}, script + "breaks\nstep\n");
  EXPECT_EQ(replies.at(65)["ok"], false);
  EXPECT_EQ(replies.at(66)["breakpoints"].size(), 64U);
  EXPECT_EQ(replies.at(67)["ok"], true);
}

TEST(BreakExec, RefusesARoutineThatNoScriptCalls) {
  const auto replies = console_json(
      {"demo:gba"}, "break exec Proc_Start\nuntil Proc_Start\nbreak exec FadeIn_Loop\n");
  for (const std::size_t i : {0U, 1U}) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "no script calls it",
                        replies.at(i).value("error", ""));
  }
  EXPECT_EQ(replies.at(2)["number"], 1);
}

}  // namespace
}  // namespace procscope::test
