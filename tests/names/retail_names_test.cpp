#include "debuginfo/names/retail_names.h"

#include <gmock/gmock.h>

#include "guest/format.h"
#include "tests/support/fake_guest.h"
#include "tests/support/files.h"

namespace procscope::test {

namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class RetailNames : public testing::Test {
 protected:
  RetailNames() { set_game_code("BE8E"); }

  void set_game_code(std::string_view code) {
    for (std::uint32_t i = 0; i < 4; ++i) {
      game.put(Address(0x080000AC) + i, static_cast<std::uint8_t>(code[i]), 1);
    }
  }
  void write(const std::string& name, std::string_view text) const {
    std::filesystem::create_directories((folder / name).parent_path());
    folder.write(name, text);
  }
  /// Each name with its address, the best last.
  std::vector<std::string> names(std::string_view rom, const std::filesystem::path& tool = {}) {
    std::vector<std::string> all;
    for (const SymbolFile& file : retail_names(game.memory, folder / rom, tool, problems)) {
      for (const Symbol& symbol : file.symbols) {
        all.push_back(fmt::format("{} {}", symbol.address, symbol.name));
      }
    }
    return all;
  }

  FakeGuest game;
  TempDir folder;
  std::vector<std::string> problems;
};

TEST_F(RetailNames, OurOwnNameAScriptOnlyWhereThereIsOneAndReachNoFurther) {
  const Address dialogue(0x08591358);
  game.put(dialogue, 0x03);
  game.put(dialogue + 4, game.routine().value());
  const auto files = retail_names(game.memory, {}, {}, problems);
  ASSERT_EQ(files.size(), 1U);
  EXPECT_EQ(describe(files[0]), "procscope's own names for FE8U: 1 symbol (built in)");
  const SymbolTable table(files[0].symbols);
  EXPECT_EQ(table.describe(dialogue + 8), "dialogue+0x8");
  EXPECT_EQ(table.describe(dialogue + 16), "0x08591368");
}

TEST_F(RetailNames, ABuildfilesListsAreFoundThreeFoldersDownAndNoFurther) {
  write("Tools/sym/VanillaOffsets.sym", "08001000 Vanilla\r\n");
  write("Tools/FE-Clib/reference/FE8U-20180806.s", "SET_FUNC Old, 0x8002001\n");
  write("Tools/FE-Clib/reference/FE8U-20190316.s", "SET_FUNC New, 0x8002001\n");
  write("a/b/c/reference/fireemblem8.sym", "08003000 TooDeep\n");
  write(".git/reference/fireemblem8.sym", "08003000 Hidden\n");
  EXPECT_THAT(names("hack.gba"), ElementsAre("0x08001000 Vanilla", "0x08002000 New"));
  write("Tools/FE-CLib-Mokha/reference/fireemblem8.sym", "08003000 Mokha\n");
  EXPECT_EQ(names("hack.gba").back(), "0x08003000 Mokha");
}

TEST_F(RetailNames, NoListIsUsedForAnotherGameOrAMovedEngine) {
  write("Tools/sym/VanillaOffsets.sym", "08001000 Vanilla\n");
  set_game_code("AE7E");
  EXPECT_THAT(names("hack.gba"), IsEmpty());
  set_game_code("BE8E");
  game.put(game.profile.at(Site::Handlers), 0);
  EXPECT_THAT(names("hack.gba"), IsEmpty());
}

TEST_F(RetailNames, FEBuildersListsAndCommentsAreFoundAboveTheRomOrInTheGivenFolder) {
  game.put(Address(0x08001234), 0x08600000);
  write("FEB/config/data/asmmap_FE8.txt", "08004000\tJapanese name\n");
  write("FEB/config/data/asmmap_FE8.en.txt", "08004000\tEnglish name\n");
  write("FEB/config/data/6c_name_FE8.txt", "1234=Shop\n");
  write("FEB/config/etc/hack/comment_.txt",
        "\xEF\xBB\xBF"
        "5000\tmy hook\r\n\r\n");
  const auto expected =
      ElementsAre("0x08004000 English name", "0x08600000 Shop", "0x08005000 my hook");
  EXPECT_THAT(names("FEB/roms/hack.v2.gba"), expected);
  EXPECT_THAT(names("hack.gba"), IsEmpty());
  EXPECT_THAT(names("hack.gba", folder / "FEB"), expected);
}

TEST_F(RetailNames, ABrokenListIsNamedAndTheOthersStillLoad) {
  write("Tools/sym/VanillaOffsets.sym", "nothing here\n");
  write("reference/fireemblem8.sym", "08003000 Mokha\n");
  EXPECT_THAT(names("hack.gba"), ElementsAre("0x08003000 Mokha"));
  EXPECT_THAT(problems, ElementsAre(HasSubstr("VanillaOffsets.sym")));
}

}  // namespace

}  // namespace procscope::test
