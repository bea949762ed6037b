#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>

#include "decode/profile_file.h"
#include "guest/text.h"
#include "target/gba.h"
#include "tests/mgba-plugin/traced_gba.h"

namespace procscope::test {
namespace {

void set_game_code(Rom& rom, std::string_view code) {
  std::ranges::copy(as_bytes(code), &rom.bytes[gba::kGameCode.start - gba::kRom.start]);
}

/// A cartridge whose one instruction branches to itself.
Rom idle_rom(std::string_view code) {
  Rom rom{"idle.gba", Bytes(gba::kRom.size / 2)};
  std::ranges::copy(Bytes{0xFE, 0xFF, 0xFF, 0xEA}, rom.bytes.begin());
  set_game_code(rom, code);
  return rom;
}

void expect_found_as_linked(const Profile& profile, std::string_view demo) {
  const auto symbols = demo_symbols(demo);
  // The demo's public routines are jumps to their bodies.
  const std::pair<Site, const char*> sites[] = {{Site::Pool, "sProcArray"},
                                                {Site::FreeList, "sProcAllocList"},
                                                {Site::FreeTop, "sProcAllocListHead"},
                                                {Site::Roots, "gProcTreeRootArray"},
                                                {Site::Handlers, "sProcessCmdTable"},
                                                {Site::ProcStart, "Proc_Start_Body"},
                                                {Site::ProcEnd, "Proc_End_Body"},
                                                {Site::ApArray, "sAPArray"},
                                                {Site::ApCreate, "AP_Create_Body"},
                                                {Site::ApSwitch, "AP_SwitchAnimation_Body"},
                                                {Site::ApDisplay, "AP_Display_Body"}};
  for (const auto& [site, name] : sites) {
    EXPECT_EQ(symbols->describe(profile.at(site)), name);
    EXPECT_EQ(profile.location(site).origin, Origin::Discovered) << name;
  }
}

TEST(FindEngine, AGameWithTheRetailLayoutKeepsItsProfile) {
  const auto target = open_cartridge(load_demo("demo"));
  EXPECT_EQ(profile_to_toml(target->profile()), profile_to_toml(builtin_profile("FE8U")));
  EXPECT_EQ(target->frame(), 0U);
  EXPECT_TRUE(target->description().starts_with("demo.gba in mGBA 0.10"));
}

TEST(FindEngine, AMovedEngineIsFoundWithNoSymbols) {
  expect_found_as_linked(open_cartridge(load_demo("moved"))->profile(), "moved");
}

TEST(FindEngine, AnEngineUnderAnUnknownGameCodeIsFoundAtEitherOptimisation) {
  for (const char* demo : {"demo", "demo-O0"}) {
    Rom rom = load_demo(demo);
    set_game_code(rom, "BE8P");
    const auto target = open_cartridge(std::move(rom));
    expect_found_as_linked(target->profile(), demo);
    EXPECT_EQ(target->profile().game_code, "BE8P");
  }
}

TEST(FindEngine, SymbolsNameAMovedEngine) {
  const auto symbols = demo_symbols("moved");
  const auto target = open_cartridge(load_demo("moved"), {}, {.symbols = symbols});
  for (const Site site : {Site::Pool, Site::Handlers, Site::ProcStart, Site::ApArray}) {
    EXPECT_EQ(target->profile().location(site).origin, Origin::Symbol) << to_string(site);
  }
  EXPECT_EQ(target->profile().at(Site::ProcStart), symbols->find("Proc_Start")->address);
}

TEST(FindEngine, SymbolsOrAProfileOfAnotherBuildAreNotTrusted) {
  for (const TargetOptions& wrong : {TargetOptions{.symbols = demo_symbols("demo")},
                                     TargetOptions{.profile = builtin_profile("FE7U")}}) {
    expect_found_as_linked(open_cartridge(load_demo("moved"), {}, wrong)->profile(), "moved");
  }
}

TEST(FindEngine, AHandlerTableThatAHackHasCopiedElsewhereIsFollowed) {
  const std::uint32_t table = builtin_profile("FE8U").at(Site::Handlers).value();
  const std::uint32_t copy = 0x08400000;
  Rom rom = load_demo("demo");
  const auto at = [&](std::uint32_t address) {
    return &rom.bytes[Address(address) - gba::kRom.start];
  };
  std::memcpy(at(copy), at(table), 26 * sizeof table);
  for (std::uint32_t word = gba::kRom.start.value(); word < 0x08100000; word += 4) {
    if (std::memcmp(at(word), &table, 4) == 0) std::memcpy(at(word), &copy, 4);
  }

  TracedGba game(open_cartridge(std::move(rom)));
  TracedGba plain("demo");
  game.run(30);
  plain.run(30);
  EXPECT_EQ(game.target->profile().at(Site::Handlers), Address(copy));
  EXPECT_EQ(describe(game.of_kind(EventKind::Instruction)),
            describe(plain.of_kind(EventKind::Instruction)));
}

TEST(FindEngine, AGameWithNoEngineIsToldSo) {
  EXPECT_TRUE(error_of([] {
                open_cartridge(idle_rom("ZZZE"));
              }).starts_with("idle.gba: found no proc engine in this game (code ZZZE) after 300"));
  const std::string error = error_of([] { open_cartridge(idle_rom("BE8E")); });
  EXPECT_NE(error.find("no proc pool at 0x02024E68"), std::string::npos) << error;
  EXPECT_NE(error.find("--symbols"), std::string::npos) << error;
}

TEST(FindEngine, ARomThatIsCutShortIsToldSo) {
  for (const std::size_t size : {0x1000U, 0x100000U}) {
    Rom rom = load_demo("demo");
    rom.bytes.resize(size);
    const std::string error = error_of([&] { open_cartridge(std::move(rom)); });
    EXPECT_NE(error.find("cut short"), std::string::npos) << error;
  }
}

TEST(FindEngine, AGameThatCrashesAtOnceIsToldSo) {
  Rom rom = idle_rom("BE8E");
  // mov pc, #0x01000000
  std::ranges::copy(Bytes{0xFF, 0xFF, 0xFF, 0xEA, 0x01, 0xF4, 0xA0, 0xE3}, rom.bytes.begin());
  rom.bytes[0xB2] = 0x96;
  EXPECT_TRUE(error_of([&] { open_cartridge(rom); }).starts_with("idle.gba: the game crashes"));
}

TEST(FindEngine, AProfileForAnotherConsoleIsRefused) {
  EXPECT_TRUE(error_of([] {
                open_cartridge(load_demo("demo"), {}, {builtin_profile("FE9U")});
              }).starts_with("FE9U is not a profile for a GBA game"));
}

}  // namespace
}  // namespace procscope::test
