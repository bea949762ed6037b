// Finding the engine, and following it, where it has moved or a hack has changed it.
#include <gtest/gtest.h>

#include "tests/event/watched_game.h"

namespace procscope::test {
namespace {

constexpr Frame kWholeScene = 480;

/// The instructions that begin, by their place in `symbols`.
std::vector<std::string> places_run(WatchedGame& game, const SymbolTable& symbols, Frame frames) {
  std::vector<std::string> places;
  game.watcher = [&](const Event& event) {
    if (begins_event_instruction(event)) places.push_back(symbols.describe(event.address));
  };
  game.run(frames);
  game.watcher = {};
  return places;
}

TEST(EventEngine, AMovedOneIsFoundWithNoSymbolsBeforeAnyEventHasRun) {
  const EventCartridge moved("event-moved");
  const WatchedGame game(moved.rom, {});
  const EventEngine engine = find_event_engine(game.guest()).value();

  EXPECT_EQ(engine.low.start, moved.at("gEventLoCmdTable"));
  EXPECT_EQ(engine.low.entries, 0x46U);
  EXPECT_EQ(engine.high.start, moved.at("gEventHiCmdTable"));
  EXPECT_EQ(engine.high.entries, 0x50U);
  EXPECT_EQ(engine.slots, moved.at("gEventSlots"));
  EXPECT_EQ(engine.queue, moved.at("gEventSlotQueue"));
  EXPECT_EQ(engine.counters, moved.at("gEventSlotCounter"));
  EXPECT_EQ(engine.call_stack, moved.at("gEventActiveQueue"));
  EXPECT_EQ(engine.chapter_flags, moved.at("gChapterFlagBits"));
  EXPECT_EQ(engine.permanent_flags, moved.at("gPermanentFlagBits"));
  EXPECT_FALSE(engine.retail_fe8u);
}

TEST(EventEngine, AMovedOneWithNoSymbolsGivesEveryInstructionThatTheRetailOneDoes) {
  const EventCartridge retail("event"), moved("event-moved");
  WatchedGame first(retail.rom, retail.symbols), second(moved.rom, {});
  const std::vector<std::string> places = places_run(first, retail.symbols, kWholeScene);

  ASSERT_FALSE(places.empty());
  EXPECT_EQ(places.front(), "Ford_Opening");
  EXPECT_EQ(places.back(), "Event_Epilogue+0x28");
  EXPECT_EQ(places_run(second, moved.symbols, kWholeScene), places);
  for (const WatchedGame* game : {&first, &second}) {
    EXPECT_TRUE(game->findings().empty());
    const Guest guest = game->guest();
    const EventVariables variables =
        decode_event_variables({guest, find_event_engine(guest).value()});
    EXPECT_EQ(variables.queue, (std::vector<std::uint32_t>{1, 2, 3}));
    EXPECT_EQ(variables.flags, (std::vector<std::uint32_t>{7, 0x66}));
  }
}

TEST(EventEngine, ATableThatAHackExtendedIsFollowedAndItsNewCodeIsNoMistake) {
  EventCartridge hack("event-error");
  const Address table(0x08100000), old_table(0x08591B28);
  const Memory rom(std::endian::little, {{Address(0x08000000), hack.rom.bytes}});
  for (std::uint32_t code = 0; code < 0x46; ++code) {
    hack.put(table + code * 4, rom.pointer(old_table + code * 4).value());
  }
  hack.put(table + 0x47 * 4, hack.at("Event_Yield").value() + 1);
  hack.put(Address(0x0800CEE0), table.value());
  hack.put(hack.at("Ford_Opening"), 0x4720);

  WatchedGame game(hack.rom, hack.symbols);
  EXPECT_EQ(places_run(game, hack.symbols, 140),
            (std::vector<std::string>{"Ford_Opening", "Ford_Opening+0x4", "Ford_Farewell",
                                      "Ford_Farewell+0x4"}));
  ASSERT_EQ(game.event_findings().size(), 1U);
  EXPECT_TRUE(game.event_findings()[0].starts_with(
      "event-error: REMU 0x2A at Ford_Farewell+0x4, called by Ford_Opening+0x4, failed: there is "
      "no unit 0x2A."));
  const EventEngine engine = find_event_engine(game.guest()).value();
  EXPECT_TRUE(engine.has_handler(rom, 0x47));
  EXPECT_FALSE(engine.has_handler(rom, 0x46));
}

TEST(EventEngine, AnErrorThatAPatchRemovedIsNotPredicted) {
  EventCartridge patched("event-error");
  patched.put(Address(0x08591B28 + 0x34 * 4), patched.at("Event_Nothing").value() + 1);
  WatchedGame game(patched.rom, patched.symbols);
  EXPECT_EQ(std::ranges::count(places_run(game, patched.symbols, 140), "Ford_Farewell+0x8"), 1);
  EXPECT_TRUE(game.findings().empty());
}

TEST(EventEngine, ALongLoopThatCountsIsNoMistake) {
  EventCartridge cartridge("event-loop");
  const Address script(0x08100000);
  Address at = script;
  // SVAL 1 1; SVAL 2 5000; LABEL 0; SSUB 2 2 1; BNE 0 2 0; ENUT 9; ENDA
  for (const std::uint32_t word : {0x00010540U, 1U, 0x00020540U, 5000U, 0x0820U, 0x01220621U,
                                   0x0C41U, 2U, 0x00090229U, 0x0120U}) {
    cartridge.put(std::exchange(at, at + 4), word);
  }
  cartridge.put(cartridge.at("Ford_Opening"), 0x0A40);
  cartridge.put(cartridge.at("Ford_Opening") + 4, script.value());
  cartridge.put(cartridge.at("Ford_Opening") + 8, 0x0120);

  WatchedGame game(cartridge.rom, {});
  game.run(150);
  const Guest guest = game.guest();
  EXPECT_EQ(decode_event_variables({guest, find_event_engine(guest).value()}).flags,
            std::vector<std::uint32_t>{9});
  EXPECT_EQ(game.event_findings(), std::vector<std::string>());
}

}  // namespace
}  // namespace procscope::test
