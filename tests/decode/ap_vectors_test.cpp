#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "decode/ap.h"
#include "tests/decode/sample_aps.h"
#include "tests/support/files.h"

namespace procscope {
namespace {

using nlohmann::json;

/// `state` is the timer, accumulator, cursor, whether it is free, parts and rot/scale block.
Ap decode_state(test::FakeGuest& game, const std::vector<std::uint16_t>& words, Address definition,
                std::uint32_t animation, const json::const_iterator& state) {
  const std::uint32_t start = words[1] + words[words[1] / 2 + animation];
  const Address slot = test::use_ap_slot(game, 0, definition, start, state[2], state[4]);
  game.put(slot + 0x14,
           state[5].is_null() ? 0 : definition.value() + state[5].get<std::uint32_t>());
  return decode_ap(game.guest(), 0).value();
}

TEST(ApVectors, ASlotNamesTheFrameThatTheGamesOwnEngineDrewNext) {
  const json vectors =
      json::parse(test::read_text(test::source_path("tests/vectors/ap-timing.json")));
  test::FakeGuest game;
  int compared = 0;
  for (const json& vector : vectors.at("cases")) {
    const auto words = vector.at("definition").get<std::vector<std::uint16_t>>();
    const auto switches = vector.at("switches").get<std::map<std::size_t, std::uint32_t>>();
    const Address definition = game.halfwords(words);
    const json& updates = vector.at("updates");
    std::uint32_t animation = vector.at("animation");
    for (std::size_t row = 0; row < updates.size() && !updates[row][1].is_null(); ++row) {
      // No row holds the state between a switch and the next update.
      if (switches.contains(row)) {
        animation = switches.at(row);
        continue;
      }
      const auto state = row == 0 ? vector.at("initial").begin() : updates[row - 1].begin() + 2;
      const Ap ap = decode_state(game, words, definition, animation, state);
      EXPECT_EQ(ap.frame, updates[row][1].get<std::uint32_t>()) << vector.at("name") << row;
      EXPECT_EQ(ap.animation, animation) << vector.at("name") << row;
      ++compared;
    }
  }
  EXPECT_GT(compared, 100);
}

}  // namespace
}  // namespace procscope
