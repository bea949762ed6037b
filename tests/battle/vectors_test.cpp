// What FE8's decompiled driver did, written into memory one update at a time.

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/battle/fake_battle.h"
#include "tests/support/files.h"

namespace procscope::test {

namespace {

using nlohmann::json;

const json& anim_cases() {
  static const json cases =
      json::parse(read_text(source_path("tests/vectors/anim-vectors.json")))["cases"];
  return cases;
}

const json& anim_case(const std::string& name) {
  return *std::ranges::find_if(anim_cases(), [&](const json& one) { return one["name"] == name; });
}

std::vector<std::string> case_names(const std::string& kind) {
  std::vector<std::string> names;
  for (const json& one : anim_cases()) {
    if (one["kind"] == kind) names.push_back(one["name"]);
  }
  return names;
}

/// "A+12" as its two parts.
std::pair<std::string, std::uint32_t> split_place(const std::string& place) {
  const std::size_t plus = place.find('+');
  return {place.substr(0, plus), static_cast<std::uint32_t>(std::stoul(place.substr(plus + 1)))};
}

class AnimDriver : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    const json& scripts = anim_case(GetParam())["scripts"];
    for (const auto& [name, text] : scripts.items()) {
      labels[name] = Address(0x08200000 + 0x100 * static_cast<std::uint32_t>(labels.size()));
    }
    for (const auto& [name, text] : scripts.items()) {
      const auto words = anim_words(text, labels);
      for (std::uint32_t i = 0; i < words.size(); ++i) game.put(labels[name] + 4 * i, words[i]);
    }
  }

  Address at(const std::string& place) const {
    const auto [name, offset] = split_place(place);
    return labels.at(name) + offset;
  }

  /// `state` is a vector's [state, cursor, timer, +0C, queue length, x, y].
  void write(Address slot, const json& state) {
    game.put(slot, state[0], 2);
    game.put(slot + 0x20, at(state[1]).value());
    game.put(slot + 0x24, labels.at(split_place(state[1]).first).value());
    game.put(slot + 0x06, state[2], 2);
    game.put(slot + 0x0C, state[3], 2);
    game.put(slot + 0x14, state[4], 1);
    game.put(slot + 0x02, static_cast<std::uint32_t>(state[5].get<int>()), 2);
    game.put(slot + 0x04, static_cast<std::uint32_t>(state[6].get<int>()), 2);
  }

  FakeGuest game;
  std::map<std::string, Address> labels;
};

TEST_P(AnimDriver, TheCurrentInstructionIsTheOneThatTheDriverReadLast) {
  using Kind = AnimInstruction::Kind;
  std::map<std::uint32_t, AnimInstruction> last;
  for (const json& update : anim_case(GetParam())["updates"]) {
    std::map<std::uint32_t, std::uint32_t> delays;
    for (const json& read : update[0]) {
      const std::uint32_t slot = read[0];
      // The driver reads on in the same update only after an instruction that takes no time.
      if (delays.contains(slot)) {
        EXPECT_EQ(delays[slot], 0U);
        EXPECT_EQ(last[slot].next(), at(read[1]));
      }
      last[slot] = decode_anim_instruction(game.memory, at(read[1])).value();
      delays[slot] = last[slot].delay();
    }
    for (std::uint32_t slot = 0; slot < update[1].size(); ++slot) {
      const json& state = update[1][slot];
      const Address address = FakeBattle::kPool + Anim::kSize * slot;
      write(address, state);
      const std::uint32_t queued = state[4];
      if (last[slot].kind == Kind::Command) {
        game.put(address + 0x14 + queued, last[slot].command(), 1);
      }
      const std::optional<Anim> anim = decode_anim(game.memory, address);
      ASSERT_EQ(anim.has_value(), state[0] != 0);
      if (!anim) continue;
      EXPECT_EQ(anim->is_frozen(), state[0] == 9);
      EXPECT_EQ(anim->is_hidden(), state[0] == 3);
      EXPECT_EQ(anim->x, state[5]);
      if (delays.contains(slot)) {
        EXPECT_EQ(delays[slot], state[2]);
      }
      const auto script = decode_anim_script(game.memory, anim->start);
      const bool restarted = last[slot].kind == Kind::Loop || last[slot].kind == Kind::Jump;
      EXPECT_EQ(script.at(current_anim_instruction(*anim, script).value()).address,
                restarted ? anim->start : last[slot].address)
          << update;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Vectors, AnimDriver, testing::ValuesIn(case_names("driver")),
                         [](const auto& test) { return test.param; });

/// Plays a vector's battle.
class BattleVector : public testing::TestWithParam<std::string> {
 protected:
  static FakeBattle::Modes modes(const json& one, const std::string& side) {
    FakeBattle::Modes own;
    const json texts = one.value(side, json::object());
    for (const auto& [number, text] : texts.items()) own[std::stoi(number)] = text;
    return own;
  }

  void SetUp() override {
    game.put(FakeBattle::kDistance, one["distance"], 2);
    for (std::uint32_t side = 0; side < 2; ++side) {
      game.put(FakeBattle::kSpells + 2 * side, one["spells"][side], 2);
    }
  }

  /// The vectors leave out the procs, and the game has one for each of these counts.
  void keep_effect(Address count, std::uint32_t value, Address& proc, std::string_view name) {
    game.put(count, value);
    if (value != 0 && !proc) proc = game.start_named(name);
    if (value == 0 && proc) game.end(std::exchange(proc, {}));
  }

  void write(const json& row) {
    for (std::uint32_t side = 0; side < 2; ++side) {
      const json& anim = row[1 + side];
      const auto [mode, offset] = split_place(anim[0]);
      game.pose(side, std::stoi(mode), offset, anim[1], anim[2], anim[3]);
      game.put(FakeBattle::kDone + 4 * side, row[5][side]);
    }
    keep_effect(FakeBattle::kHpBars, row[3], bar, "efxHPBar");
    keep_effect(FakeBattle::kSpellActive, row[4], spell, "efxArrow");
  }

  const json& one = anim_case(GetParam());
  FakeBattle game{one["rounds"], modes(one, "left"), modes(one, "right")};
  Address bar, spell;
};

/// What an animator is to be told of each battle that never ends.
const std::map<std::string, std::string> kCauses = {
    {"c13_without_axe", "mode 5 waits on C13 for a thrown axe to come back, but spell 0x02 throws"},
    {"no_c04", "the attacker's mode 1 has no C04 or C05 before its C01"},
    {"no_hit", "the attacker's mode 1, in round 1, has no C1A or C08 to C0C"},
    {"no_c06", "the attacker's mode 1, in round 1, has no C06"},
    {"no_c0d_twice", "the attacker's mode 1 has no C0D"},
    {"no_c05", "the attacker's mode 5 has no C04 or C05 before its C01"},
    {"unarmed_attacks", "the attacker's mode 1 is a dodge: it waits on C02"},
    {"empty_attack", "the attacker's mode 5 only stands"},
    {"miss_without_c04", "the attacker's mode 12 has no C04 or C05 before its C01"},
    {"standing_wait", "the defender's mode 9 has WAIT 2 among its first frames"},
};

TEST_P(BattleVector, OnlyABattleThatNeverEndsIsCalledFrozenAndItsCauseIsNamed) {
  const bool ends = one["outcome"] == "done";
  for (const json& row : one["changes"]) {
    EXPECT_TRUE(game.pass(row[0].get<Frame>() - game.frame).empty());
    write(row);
    const Battle battle = game.battle();
    EXPECT_EQ(battle.rounds.size(), one["rounds"].size());
    for (const Fighter& fighter : battle.fighters) {
      const std::string mode = split_place(row[1 + fighter.side][0]).first;
      EXPECT_EQ(std::to_string(fighter.round_type().mode()), mode);
    }
    if (ends) {
      EXPECT_NE(game.kind(), BattleWait::Kind::Forever) << row << game.sentence();
    }
  }
  if (ends) {
    EXPECT_EQ(game.battle().phase, Battle::Phase::Over);
    EXPECT_TRUE(game.pass(700).empty());
    return;
  }

  if (one["outcome"] == "stuck") {
    for (const Fighter& fighter : game.battle().fighters) {
      EXPECT_EQ(fighter.front.current()->word,
                std::stoul(one["stuck_on"][fighter.side].get<std::string>(), nullptr, 16));
    }
  } else {
    // The vector ends with the last whole frame. In the next, both take their first round.
    game.pose(0, 1, 0, 0, 1, 4);
    game.pose(1, 9, 12, 6, 1, 4);
    game.put(FakeBattle::front(1) + 0x06, 0, 2);
  }
  const std::string sentence = game.sentence();
  EXPECT_TRUE(sentence.starts_with("The battle is frozen in round ")) << sentence;
  EXPECT_NE(sentence.find(kCauses.at(GetParam())), std::string::npos) << sentence;
  EXPECT_NE(sentence.find(one.contains("left") ? "on the left" : "on the right"),
            std::string::npos);
  EXPECT_TRUE(game.pass(560).empty());
  EXPECT_EQ(game.pass(140), std::vector{sentence + " It has made no progress for 600 frames."});
}

INSTANTIATE_TEST_SUITE_P(Vectors, BattleVector, testing::ValuesIn(case_names("battle")),
                         [](const auto& test) { return test.param; });

}  // namespace

}  // namespace procscope::test
