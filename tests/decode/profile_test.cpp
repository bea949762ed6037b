#include <gtest/gtest.h>

#include "decode/profile_file.h"
#include "guest/error.h"
#include "tests/support/files.h"

namespace procscope {
namespace {

std::string complaint(std::string_view toml) {
  try {
    parse_profile(toml, "hack.toml");
  } catch (const Error& error) {
    return error.what();
  }
  return "none";
}

TEST(Profile, EachRetailGameCodeHasItsAddresses) {
  const std::vector<std::tuple<const char*, const char*, std::uint32_t, std::uint32_t>> games = {
      {"BE8E", "FE8U", 0x02024E68, 0x03000108}, {"BE8J", "FE8J", 0x02024E68, 0x03000100},
      {"AE7E", "FE7U", 0x02024E28, 0x03000110}, {"AE7J", "FE7J", 0x02024E20, 0x03000110},
      {"AFEJ", "FE6J", 0x02023CC4, 0x03000100}, {"GFEE01", "FE9U", 0x802A66D8, 0}};
  for (const auto& [code, id, pool, aps] : games) {
    const Profile profile = profile_for_game_code(code).value();
    EXPECT_EQ(profile.id, id);
    EXPECT_EQ(profile.at(Site::Pool), Address(pool));
    EXPECT_EQ(profile.at(Site::FreeList), Address(pool) + profile.pool().size);
    EXPECT_EQ(profile.at(Site::ApArray), Address(aps));
  }
  EXPECT_FALSE(profile_for_game_code("AXVE"));
}

TEST(Profile, BothInstructionTablesAreComplete) {
  const Profile gba = builtin_profile("fe8u");
  for (std::uint16_t code = 0; code < 26; ++code) EXPECT_TRUE(gba.instructions.find(code)) << code;
  EXPECT_FALSE(gba.instructions.dispatches(26));

  const Profile fe9 = builtin_profile("FE9U");
  for (std::uint16_t code = 0; code < 40; ++code) EXPECT_TRUE(fe9.instructions.find(code)) << code;
  EXPECT_FALSE(fe9.instructions.dispatches(0x1028));
  EXPECT_TRUE(fe9.instructions.dispatches(0x110D));
  EXPECT_FALSE(fe9.instructions.dispatches(0x110E));
}

TEST(Profile, AUsersFileOfSchemaOneChangesOnlyWhatItNames) {
  const Profile profile =
      parse_profile(test::read_text(test::source_path("tests/decode/profile-v1.toml")), "file");
  EXPECT_EQ(profile.id, "MYHACK");
  EXPECT_EQ(profile.pool(), (AddressRange{Address(0x02030000), 96 * 0x6C}));
  EXPECT_EQ(profile.at(Site::ProcStart), Address(0x09000100));
  EXPECT_EQ(profile.at(Site::ProcEnd), Address(0x08002D6C));
  EXPECT_EQ(profile.instructions.find(0x1A)->name, "GOTO_IF");
  EXPECT_TRUE(profile.instructions.dispatches(0x1A));
  EXPECT_EQ(profile.script_fields.at("ProcScr_Shop").at(1).name, "gold");
}

TEST(Profile, AFileSavedOnWindowsInOtherLetterCaseReadsTheSame) {
  const Profile profile = parse_profile(
      "\xEF\xBB\xBF"
      "Base\t= \"fe8u\"\r\n\r\n[ADDRESSES]\r\nPool = \"$2030000\"\r\n"
      "[Proc]\r\nSlots = \"80\"",
      "file");
  EXPECT_EQ(profile.pool(), (AddressRange{Address(0x02030000), 80 * 0x6C}));
}

TEST(Profile, WhatIsPrintedReadsBack) {
  Profile profile = builtin_profile("FE7J");
  profile.title = R"(a "quoted" \ title)";
  profile.proc.slots = 80;
  const Profile again = parse_profile(profile_to_toml(profile), "printed");
  EXPECT_EQ(again.title, profile.title);
  EXPECT_EQ(again.pool(), profile.pool());
  for (std::size_t i = 0; i < kSiteCount; ++i) {
    EXPECT_EQ(again.sites[i].address, profile.sites[i].address);
  }
}

TEST(Profile, EachMistakeIsNamedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"[addresses]\npool = 1", "base = \"FE8U\""},
      {"base = \"FE11\"", "line 1: \"FE11\" is none of"},
      {"base = \"FE8U\"\n[addresses]\npol = 1", "line 3: there is no key \"pol\""},
      {"base = \"FE8U\"\n[proc]\nslots = 99999", "line 3: this must be a number"},
      {"base = \"FE8U\"\n[proc]\nslots = 0", "at least one slot"},
      {"base = \"FE8U\"\n[fields.A]\nx = { offset = 0x6B, type = \"u16\" }", "past a proc's"},
      {"base = \"FE9U\"\n[opcodes]\n0x1107 = { operands = [\"word\"] }", "no room"},
      {"schema = 2", "Upgrade"},
      {"My profile\n", "line 1"}};
  for (const auto& [toml, expected] : cases) {
    EXPECT_NE(complaint(toml).find(expected), std::string::npos) << complaint(toml);
  }
}

}  // namespace
}  // namespace procscope
