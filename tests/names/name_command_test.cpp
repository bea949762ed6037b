// `name`, and the lists that the program finds by itself, on a ROM with no symbol file.

#include <gmock/gmock.h>

#include "debuginfo/symbol_file.h"
#include "guest/format.h"
#include "tests/support/process.h"

namespace procscope::test {

namespace {

class NameCommand : public testing::Test {
 protected:
  /// What the console prints, errors too.
  std::string console(const std::string& commands) const {
    const Outcome outcome = run_procscope({"debug", rom}, commands);
    return outcome.out + outcome.err;
  }

  TempDir folder;
  std::string rom = folder.write("hack.gba", read_text(build_path("demo/gba/demo.gba"))).string();
  std::filesystem::path file = folder / "hack.names.sym";
  /// The script of a proc that has no name.
  Address script = SymbolTable(read_symbol_file(build_path("demo/gba/demo.elf")).symbols)
                       .find("ProcScr_Interface")
                       ->address;
};

TEST_F(NameCommand, ANameShowsAtOnceAndInTheNextRun) {
  EXPECT_THAT(console(fmt::format("frame 5\nname {} my hud\nwhy my hud\n", script)),
              testing::HasSubstr("my hud has waited on"));
  EXPECT_THAT(run_procscope({"show", rom, "--frames", "5"}).out, testing::HasSubstr("my hud"));
  EXPECT_THAT(run_procscope({"info", rom}).out, testing::HasSubstr("hack.names.sym: 1 symbol"));
}

TEST_F(NameCommand, ASecondNameReplacesTheFirstAndKeepsTheUsersEdits) {
  const std::string edited = "\xEF\xBB\xBF; procscope names\r\n; mine\r\n02001000 gMine ; note\r\n";
  folder.write("hack.names.sym", edited + "08001000 First\r\n???");
  const std::string printed = console("name First Second\nmemory First\nname 0x08002001 Thumb\n");
  EXPECT_THAT(printed, testing::HasSubstr("0x08001000 is now Second"));
  EXPECT_THAT(printed, testing::HasSubstr("\"First\""));
  EXPECT_EQ(read_text(file), edited + "???\r\n08001000 Second\r\n08002000 Thumb\r\n");
}

TEST_F(NameCommand, AFileThatProcscopeDidNotWriteIsLeftAlone) {
  folder.write("hack.names.sym", "08001000 Mine\n");
  const std::string printed = console(fmt::format("frame 5\nname {} Hud2\ntree\n", script));
  EXPECT_THAT(printed, testing::HasSubstr("will not be overwritten"));
  EXPECT_THAT(printed, testing::Not(testing::HasSubstr("Hud2")));
  EXPECT_EQ(read_text(file), "08001000 Mine\n");
}

TEST_F(NameCommand, ALinkToTheRomIsLeftAlone) {
  std::filesystem::create_symlink(rom, file);
  const std::string before = read_text(rom);
  EXPECT_THAT(console("name 0x08001000 Mine\n"), testing::Not(testing::HasSubstr("is now")));
  EXPECT_TRUE(std::filesystem::is_symlink(file));
  EXPECT_TRUE(read_text(rom) == before);
}

TEST_F(NameCommand, ANameThatTheFileCouldNotGiveBackIsRefused) {
  const std::string printed = console(
      "name 0x08001000 a;b\nname 0x08001000 .thumb\nname 0x08001000 0x08002000\n"
      "name 0x1000 Low\nname 0x08001000 \"\"\nname 0x08001000\n"
      "name 0x08001000 \"my hud=a:097652002\"\n");
  EXPECT_THAT(printed, testing::Not(testing::HasSubstr("is now")));
  EXPECT_THAT(printed, testing::HasSubstr("\"a;b\" cannot be a name"));
  EXPECT_FALSE(std::filesystem::exists(file));
}

TEST_F(NameCommand, AFoundListLosesToTheHacksOwnAndInfoSaysWhereItCameFrom) {
  std::filesystem::create_directories(folder / "Tools/sym");
  folder.write("Tools/sym/VanillaOffsets.sym", fmt::format("{:08X} Found\n", script.value()));
  EXPECT_THAT(run_procscope({"info", rom}).out,
              testing::HasSubstr("VanillaOffsets.sym (found near the ROM): 1 symbol"));
  EXPECT_THAT(console("frame 5\ntree\n"), testing::HasSubstr("Found"));
  folder.write("hack.sym", fmt::format("{:08X} Hacks\n", script.value()));
  EXPECT_THAT(console("frame 5\ntree\n"), testing::HasSubstr("Hacks"));
}

TEST_F(NameCommand, FEBuildersFolderIsRemembered) {
  std::filesystem::create_directories(folder / "FEB/config/data");
  folder.write("FEB/config/data/asmmap_FE8.en.txt", "08004000\tEnglish name\n");
  const auto info = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"info", rom});
    return Process(procscope_command(arguments), {"XDG_CONFIG_HOME=" + folder.path().string()})
        .finish();
  };
  EXPECT_EQ(info({"--febuilder", folder.path().string()}).status, 2);
  const auto lists_it = testing::HasSubstr("(found in FEBuilderGBA's folder): 1 symbol");
  EXPECT_THAT(info({}).out, testing::Not(lists_it));
  EXPECT_THAT(info({"--febuilder", (folder / "FEB").string()}).out, lists_it);
  EXPECT_THAT(info({}).out, lists_it);
}

}  // namespace

}  // namespace procscope::test
