#include "overlay/settings/settings.h"

#include <GLFW/glfw3.h>
#include <gtest/gtest.h>

#include "guest/error.h"
#include "tests/support/files.h"

namespace procscope::ui {
namespace {

const std::filesystem::path kFirstRelease = test::source_path("tests/overlay/settings-v1.json");

std::string refusal(std::string_view contents) {
  const test::TempDir folder;
  try {
    read_settings(folder.write("window.json", contents));
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Settings, AFileOfTheFirstReleaseOpens) {
  Settings expected{.width = 1600,
                    .height = 900,
                    .zoom = 1.5F,
                    .splits = {{"left", 0.25F}},
                    .tab = "Console",
                    .integer_scaling = false,
                    .floating = true,
                    .opacity = 0.75F,
                    .sound = false,
                    .volume = 0.5F,
                    .recent = {"/hacks/Éclair/hack.gba", "demo:gba"}};
  expected.breakpoints["/hacks/Éclair/hack.gba"] = {"break start Battle after 2",
                                                    "break exec ProcScr_Fade+0x8"};
  expected.bindings[0] = {GLFW_KEY_SPACE, GLFW_GAMEPAD_BUTTON_A};
  expected.bindings[1].pad_button = GLFW_GAMEPAD_BUTTON_B;
  expected.bindings[9].key = kUnbound;
  expected.bindings[kFastForward].key = GLFW_KEY_KP_ENTER;
  EXPECT_TRUE(read_settings(kFirstRelease) == expected);
}

TEST(Settings, WhatIsWrittenIsReadBackEvenIntoAFolderThatIsNotThereYet) {
  const test::TempDir folder;
  const Settings settings = read_settings(kFirstRelease);
  write_settings(folder / "config/procscope/window.json", settings);
  EXPECT_TRUE(read_settings(folder / "config/procscope/window.json") == settings);
}

TEST(Settings, NoFileGivesTheDefaults) {
  const test::TempDir folder;
  EXPECT_TRUE(read_settings(folder / "window.json") == Settings{});
}

TEST(Settings, AFileSavedByAWindowsEditorIsTheSame) {
  std::string saved = "\xEF\xBB\xBF// mine\r\n\r\n";
  for (const std::string& line : test::lines_of(test::read_text(kFirstRelease))) {
    saved += "\t" + line + " \r\n";
  }
  saved.replace(saved.find("Space"), 5, "SPACE");
  const test::TempDir folder;
  EXPECT_TRUE(read_settings(folder.write("window.json", saved)) == read_settings(kFirstRelease));
}

TEST(Settings, ValuesThatWouldMakeTheWindowUselessAreBroughtIntoRange) {
  const test::TempDir folder;
  const Settings settings = read_settings(folder.write(
      "window.json", R"({"version": 1, "width": -5, "zoom": 900, "opacity": 0, "volume": 8})"));
  EXPECT_EQ(settings.width, 640);
  EXPECT_EQ(settings.zoom, 3);
  EXPECT_EQ(settings.opacity, 0.3F);
  EXPECT_EQ(settings.volume, 1);
}

TEST(Settings, ARefusalNamesItsCause) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {R"({"version": 2})", "version 2, from a later procscope"},
      {"{\"version\": 1,\n\"zoom\": }", "line 2"},
      {R"({"version": 1, "width": "wide"})", "must be number"},
      {R"({"version": 1, "keys": {"A": "Pedal"}})", "Pedal"},
      {R"({"version": 1, "keys": {"Turbo": "X"}})", "Turbo"},
      {"{}", "version"},
  };
  for (const auto& [contents, cause] : cases) {
    EXPECT_NE(refusal(contents).find(cause), std::string::npos) << refusal(contents);
  }
}

TEST(Settings, TheTenNewestTargetsAreKeptOnceEach) {
  Settings settings;
  for (const char name : std::string_view("abcdefghijklc")) settings.add_recent({name});
  EXPECT_EQ(settings.recent,
            (std::vector<std::string>{"c", "l", "k", "j", "i", "h", "g", "f", "e", "d"}));
}

}  // namespace
}  // namespace procscope::ui
