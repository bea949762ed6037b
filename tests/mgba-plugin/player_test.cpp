#include <gtest/gtest.h>

#include <algorithm>

#include "guest/file.h"
#include "target/gba.h"
#include "tests/mgba-plugin/traced_gba.h"
#include "tests/support/files.h"

namespace procscope::test {
namespace {

using enum EventKind;

/// The demo keeps a mark, and then a count of how often it has been switched on.
std::string save_after(char boots, std::size_t size = 0x8000) {
  return std::string{'E', boots, 0, 0} + std::string(size - 4, '\xFF');
}

TracedGba with_files(const CartridgeOptions& options) {
  return TracedGba(open_cartridge(load_demo("demo"), options));
}

TEST(Player, ButtonsReachTheGame) {
  const Address menu = demo_symbols("demo")->find("ProcScr_Menu")->address;
  for (const bool pressed : {false, true}) {
    TracedGba game("demo");
    game.buttons = [&](Frame frame) { return pressed && frame == 60 ? parse_buttons("Start") : 0; };
    game.run(70);
    EXPECT_EQ(std::ranges::count(game.of_kind(Start), menu, &Event::address), pressed ? 1 : 0);
  }
}

TEST(Player, AResetIsReportedAndTheGameStartsOverWhileTimeGoesOn) {
  TracedGba game("demo");
  game.run(30);
  const auto first = game.of_kind(Start);
  const std::uint64_t clock = game.events.back().clock;
  game.events.clear();
  game.target->player()->reset();
  game.run(30);

  EXPECT_EQ(game.events.front().kind, Reset);
  EXPECT_EQ(game.events.front().frame, 30U);
  EXPECT_EQ(game.events.front().clock, clock);
  EXPECT_EQ(game.of_kind(Reset).size(), 1U);
  EXPECT_TRUE(std::ranges::equal(game.of_kind(Start), first, {}, &Event::address, &Event::address));
}

TEST(Player, SoundComesAtItsRateOnlyWhileItIsOn) {
  TracedGba game("demo");
  Player& player = *game.target->player();
  game.run(60);
  EXPECT_TRUE(player.take_audio().empty());

  player.set_audio(true);
  game.run(50);
  const auto samples = player.take_audio();
  EXPECT_NEAR(static_cast<double>(samples.size()),
              2 * 50 * Player::kSampleRate / gba::kFramesPerSecond, 20);
  EXPECT_GT(std::ranges::max(samples), 500);
  EXPECT_TRUE(player.take_audio().empty());
}

TEST(Player, ThePictureAtAStopInMidFrameIsTheLastWholeOne) {
  TracedGba game("demo");
  game.target->player()->set_video(true);
  // The screen is fading in, so every line changes.
  game.run(12);
  const Picture whole = game.target->player()->picture();
  const std::uint64_t late = game.events.back().clock + gba::kCyclesPerFrame / 2;
  game.stop_at = [&](const Event& event) { return event.clock > late; };
  ASSERT_EQ(game.run_once(), RunResult::Stopped);
  EXPECT_TRUE(game.target->player()->picture().pixels == whole.pixels);
  game.run(4);
  EXPECT_FALSE(game.target->player()->picture().pixels == whole.pixels);
}

TEST(Battery, IsNamedAsMgbaNamesIt) {
  EXPECT_EQ(battery_path("hacks/My Hack v1.2.gba"), "hacks/My Hack v1.2.sav");
  EXPECT_EQ(battery_path("hack.zip"), "hack.sav");
}

TEST(Battery, IsWrittenSoonAfterASaveAndOnlyIfItIsKept) {
  const TempDir folder;
  const auto path = folder.write("demo.sav", save_after(5));
  {
    TracedGba game = with_files({.save = path});
    game.run(30);
    game.target->player()->store_battery();
  }
  EXPECT_EQ(read_text(path), save_after(5));

  TracedGba game = with_files({.battery = path, .keep_battery = true});
  game.run(30);
  EXPECT_EQ(read_text(path), save_after(6));
}

TEST(Battery, IsMadeOnceTheGameHasSavedAndKeepsAnotherEmulatorsSize) {
  const TempDir folder;
  TracedGba fresh = with_files({.battery = folder / "new.sav", .keep_battery = true});
  fresh.target->player()->store_battery();
  EXPECT_FALSE(std::filesystem::exists(folder / "new.sav"));
  fresh.run(5);
  fresh.target->player()->store_battery();
  EXPECT_EQ(read_text(folder / "new.sav"), save_after(1));

  const auto long_save = folder.write("long.sav", save_after(1, 0x10000));
  TracedGba game = with_files({.save = long_save, .keep_battery = true});
  game.run(5);
  game.target->player()->store_battery();
  EXPECT_EQ(read_text(long_save), save_after(2, 0x10000));
}

TEST(Battery, GoesBackWithACheckpoint) {
  const TempDir folder;
  const auto path = folder.write("demo.sav", save_after(5));
  TracedGba game = with_files({.battery = path, .keep_battery = true});
  const Checkpoint power_on = game.target->states()->checkpoint();
  game.run(5);
  game.target->player()->reset();
  game.run(5);
  game.target->states()->restore(power_on);
  game.run(5);
  game.target->player()->store_battery();
  EXPECT_EQ(read_text(path), save_after(6));
}

TEST(Battery, IsNotReplacedByTheSaveInSomeoneElsesState) {
  const TempDir folder;
  TracedGba theirs("demo");
  theirs.run(5);
  const auto path = folder.write("demo.sav", save_after(5));
  TracedGba game = with_files({.battery = path, .keep_battery = true});
  game.run(5);
  game.target->states()->import_state(theirs.target->states()->export_state());
  game.run(5);
  game.target->player()->store_battery();
  EXPECT_EQ(read_text(path), save_after(6)) << "the save that our own game made before the load";
}

TEST(Battery, ThatCannotBeWrittenIsOneWarningAndIsTriedAgain) {
  const TempDir folder;
  TracedGba game = with_files({.battery = folder / "gone/demo.sav", .keep_battery = true});
  game.run(5);
  game.target->player()->store_battery();
  game.target->player()->reset();
  game.run(70);
  const std::vector<std::string> warnings = game.target->player()->take_warnings();
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_NE(warnings[0].find("cannot write"), std::string::npos);
  std::filesystem::create_directory(folder / "gone");
  game.target->player()->store_battery();
  EXPECT_EQ(read_text(folder / "gone/demo.sav"), save_after(2));
}

TEST(Cartridge, TheGameRunsOnTheBiosThatItIsGiven) {
  // mov pc, #0x08000000 at every vector, so the first call of the BIOS starts the game over.
  std::string bios = "\xFF\xFF\xFF\xEA";
  while (bios.size() < gba::kBios.size) bios += "\x02\xF3\xA0\xE3";
  const TempDir folder;
  TracedGba game = with_files({.bios = folder.write("bios.bin", bios)});
  game.run(5);
  EXPECT_GT(game.of_kind(Reset).size(), 1U);
}

TEST(Cartridge, FilesThatAreNotWhatTheyShouldBeAreNamed) {
  const TempDir folder;
  const auto notes = folder.write("notes.txt", "not a game file");
  const auto says = [&](const CartridgeOptions& options, std::string_view text) {
    const std::string error = error_of([&] { with_files(options); });
    EXPECT_TRUE(error.starts_with(folder.path().string())) << error;
    EXPECT_NE(error.find(text), std::string::npos) << error;
  };
  says({.state = notes}, "not a whole GBA savestate");
  says({.state = folder / "none.ss1"}, "cannot read this savestate");
  says({.save = notes}, "the size of no GBA save chip");
  says({.save = folder / "none.sav"}, "cannot read this battery save");
  says({.bios = notes}, "not a GBA BIOS");
}

}  // namespace
}  // namespace procscope::test
