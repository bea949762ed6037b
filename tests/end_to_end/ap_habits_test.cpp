// What the retail games do with APs, and what `export` makes of them.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <png.h>

#include "debuginfo/symbol_file.h"
#include "tests/end_to_end/program.h"
#include "tests/mgba-plugin/bare_gba.h"

namespace procscope::test {
namespace {

using testing::HasSubstr;

TEST(RetailAps, AnApThatAStandingUnitHoldsIsNoLeak) {
  const Json report =
      procscope_json({"check", "demo:gba/world-map", "--frames", "660", "--strict"});
  EXPECT_EQ(report.at("findings"), Json::array());
}

TEST(RetailAps, APositionPastTheTopLeftEdgeIsNegative) {
  EXPECT_THAT(run_procscope({"show", "demo:gba/world-map", "--frames", "730"}).out,
              testing::ContainsRegex(" -4,-4 +Traveller"));
}

TEST(RetailAps, WhatTheGameHasNotPutInRamYetIsNotDisassembled) {
  const Outcome early = run_procscope({"disasm", "demo:gba/world-map", "gTravellerScript"});
  EXPECT_EQ(early.status, 2);
  EXPECT_THAT(early.err, HasSubstr("not there yet"));
  EXPECT_THAT(
      run_procscope({"disasm", "demo:gba/world-map", "gTravellerScript", "--frames", "30"}).out,
      HasSubstr("PROC_SLEEP(700)"));
}

TEST(RetailAps, AMovedEngineWithNoApsHasNoApArray) {
  const Json info =
      procscope_json({"info", TempDir().write("no-aps.gba", read_text(demo_rom("no-aps")))});
  EXPECT_EQ(info.at("addresses").at("ap_array").at("origin"), "unknown");
}

TEST(RetailAps, DamageThatShowListsIsAFinding) {
  const std::vector<std::string> moment = {"demo:gba/corruption", "--frames", "135"};
  EXPECT_THAT(run_procscope({"show", moment[0], moment[1], moment[2]}).out,
              HasSubstr("not an AP definition"));
  const Outcome check = run_procscope({"check", "--json", moment[0], moment[1], moment[2]});
  EXPECT_EQ(check.status, 1);
  EXPECT_THAT(check.out, HasSubstr("not an AP definition"));
}

/// A PNG as libpng reads it back, with the palette as it is in the file.
struct ReadPng {
  explicit ReadPng(const std::filesystem::path& path) {
    EXPECT_NE(png_image_begin_read_from_file(&png, path.c_str()), 0);
    EXPECT_EQ(png.format, PNG_FORMAT_RGBA_COLORMAP);
    indices.resize(std::size_t{png.width} * png.height);
    palette.resize(png.colormap_entries);
    EXPECT_NE(png_image_finish_read(&png, nullptr, indices.data(), 0, palette.data()), 0);
  }

  png_image png{.version = PNG_IMAGE_VERSION};
  Bytes indices;
  std::vector<std::uint32_t> palette;
};

/// Runs `export demo:gba ARGUMENTS -o FILE`. By frame 100 the units are on the map.
Outcome export_to(const std::filesystem::path& file, std::vector<std::string> arguments,
                  const char* frames = "100") {
  arguments.insert(arguments.begin(), {"export", "demo:gba", "--frames", frames, "-o", file});
  return run_procscope(arguments);
}

TEST(Export, AUnitsFramesHaveTheIndicesOfItsArtAndTheGamesColours) {
  const TempDir folder;
  const Outcome outcome = export_to(folder / "knight.png", {"Ap_Unit"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const ReadPng file(folder / "knight.png");
  ASSERT_EQ(std::pair(file.png.width, file.png.height), std::pair(3U * 16, 24U));

  // The art is text in the demo's ROM. The first frame stands two pixels lower than the third.
  const BareGba gba(demo_rom("demo"));
  const SymbolTable symbols(read_symbol_file(build_path("demo/gba/demo.elf")).symbols);
  const Memory memory = gba.memory();
  const auto art = memory.bytes(symbols.find("kUnits")->address, 256);
  for (std::size_t i = 0; i < 256; ++i) {
    const int index =
        art[i] == '.' ? 0 : std::stoi(std::string(1, static_cast<char>(art[i])), nullptr, 16);
    ASSERT_EQ(file.indices[(i / 16 + 2) * 48 + i % 16], index) << "pixel " << i;
    ASSERT_EQ(file.indices[i / 16 * 48 + 32 + i % 16], index) << "pixel " << i;
  }
  ASSERT_EQ(file.palette.size(), 16U);
  for (std::uint32_t i = 0; i < 16; ++i) {
    const std::uint32_t pixel = file.palette[i];
    EXPECT_EQ((pixel >> 3U & 0x1FU) | (pixel >> 6U & 0x3E0U) | (pixel >> 9U & 0x7C00U),
              memory.u16(symbols.find("kSpritePalette")->address + 2 * i));
    EXPECT_EQ(pixel >> 24U, i == 0 ? 0U : 0xFFU);
  }
}

TEST(Export, ADefinitionThatNoSlotUsesNeedsATileBase) {
  const TempDir folder;
  const auto file = folder / "sparkle.png";
  EXPECT_THAT(export_to(file, {"Ap_Sparkle"}, "1").err, HasSubstr("--tile-base"));
  EXPECT_FALSE(std::filesystem::exists(file));
  const Outcome outcome = export_to(file, {"Ap_Sparkle", "--tile-base", "0x400", "--json"});
  EXPECT_EQ(Json::parse(outcome.out).at("frames"), 6);
  EXPECT_THAT(ReadPng(file).indices, testing::Contains(testing::Ne(0)));
}

TEST(Export, AFreeSlotAndAFileOfAnotherKindAreRefused) {
  const TempDir folder;
  EXPECT_THAT(export_to(folder / "free.png", {"19"}).err, HasSubstr("no AP in slot 19"));
  const auto notes = folder.write("notes.png", "Not a picture.\n");
  EXPECT_EQ(export_to(notes, {"0"}).status, 2);
  EXPECT_EQ(read_text(notes), "Not a picture.\n");
  EXPECT_EQ(export_to(folder / "slot.png", {"0"}).status, 0);
}

}  // namespace
}  // namespace procscope::test
