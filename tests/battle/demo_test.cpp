// The program on the demos that have battle animations.

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/process.h"

namespace procscope::test {

namespace {

/// With no ELF beside it, as a player's ROM is.
std::string bare_rom(const TempDir& folder, const std::string& name) {
  return folder.write("hack.gba", read_text(build_path("demo/gba/" + name + ".gba"))).string();
}

struct Freeze {
  std::string name, demo, cause, frames = "950";
};

class FrozenDemo : public testing::TestWithParam<Freeze> {};

TEST_P(FrozenDemo, FailsCheckWithOneFindingThatNamesTheCause) {
  const TempDir folder;
  const Outcome outcome = run_procscope(
      {"check", bare_rom(folder, GetParam().demo), "--frames", GetParam().frames, "--json"});
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  const auto findings = nlohmann::json::parse(outcome.out)["findings"];
  ASSERT_EQ(findings.size(), 1U) << outcome.out;
  EXPECT_EQ(findings[0]["kind"], "battle-freeze");
  const std::string message = findings[0]["message"];
  EXPECT_NE(message.find(GetParam().cause), std::string::npos) << message;
}

INSTANTIATE_TEST_SUITE_P(
    Battles, FrozenDemo,
    testing::Values(
        Freeze{"NoC04", "battle-no-c04",
               "mode 1 has no C04 or C05 before its C01. That is animation 0x01 (fighter)"},
        Freeze{"NoHit", "battle-no-hit", "has no C1A"},
        Freeze{"NoC06", "battle-no-c06", "has no C06"},
        Freeze{"LeakWithTheC01Patch", "battle-spell-leak",
               "both fighters wait on C01 for spell 0x16, but no effect proc is alive", "1380"}),
    [](const auto& test) { return test.param.name; });

TEST(BattleDemo, HealthyBattlesAreShownAndAreNoFinding) {
  const Outcome outcome = run_procscope(
      {"debug", "demo:gba/battle", "--json"},
      "battle\nbreak start efxHPBar\ncontinue\nbattle\ndelete 1\nframe 650\nfindings\n");
  const auto lines = lines_of(outcome.out);
  ASSERT_EQ(lines.size(), 7U) << outcome.out << outcome.err;
  EXPECT_TRUE(nlohmann::json::parse(lines[0])["battle"].is_null());
  const auto battle = nlohmann::json::parse(lines[3])["battle"];
  EXPECT_EQ(battle["frozen"], false);
  EXPECT_EQ(battle["round"], 1);
  EXPECT_EQ(battle["rounds"][0]["left"]["text"], "attack");
  EXPECT_EQ(battle["fighters"][0]["mode"], 1);
  EXPECT_EQ(battle["fighters"][1]["command"], "C01");
  EXPECT_EQ(nlohmann::json::parse(lines[6])["findings"], nlohmann::json::array());
}

TEST(BattleDemo, APlayersSavestateIsEnoughToExplainAFreeze) {
  const TempDir folder;
  const std::string rom = bare_rom(folder, "battle-no-c04");
  const std::string state = (folder / "stuck.ss1").string();
  ASSERT_EQ(run_procscope({"debug", rom}, "frame 400\nsave-state \"" + state + "\"\n").status, 0);
  const std::string cause =
      "The battle is frozen in round 1 of 2: the attacker's mode 1 has no C04";
  const Outcome why = run_procscope({"why", rom, "--state", state});
  EXPECT_TRUE(why.out.starts_with(cause)) << why.out << why.err;
  const Outcome show = run_procscope({"show", rom, "--state", state, "--json"});
  const auto battle = nlohmann::json::parse(show.out)["battle"];
  EXPECT_EQ(battle["frozen"], true);
  EXPECT_EQ(battle["fighters"][0]["signal_names"], nlohmann::json::array({"in a round"}));
}

}  // namespace

}  // namespace procscope::test
