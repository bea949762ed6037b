#include "tests/debuginfo/samples.h"

namespace procscope::test {
namespace {

using testing::ElementsAre;

TEST(SourceFiles, AFileIsReadAsPeopleSaveIt) {
  const TempDir dir;
  const auto path = dir.write("a.c", "\xEF\xBB\xBF\tone\r\n\r\né\tx\r// \x83\x41\x1B\nlast");
  const auto text = SourceFiles().read({path.string(), 1});
  EXPECT_THAT(text->lines, ElementsAre("    one", "", "é   x", "// \\x83A\\x1B", "last"));
  EXPECT_FALSE(text->guessed);
  EXPECT_THAT(SourceFiles().read({dir.write("b.c", "\xFF\xFEx").string(), 1})->problem,
              testing::HasSubstr("UTF-16"));
}

TEST(SourceFiles, APathFromAnotherMachineIsFoundByItsLongestEnd) {
  const TempDir dir;
  std::filesystem::create_directories(dir / "Src");
  std::filesystem::create_directories(dir / "build/debug");
  dir.write("Src/Main.c", "right");
  dir.write("build/debug/main.c", "wrong");
  const SourceFiles files({dir / "build/debug"});
  for (const char* recorded : {"C:\\My Hack\\src\\main.c", "/c/hack/build/../src/main.c",
                               "/home/eirika/hack/SRC/MAIN.C", "./src/main.c"}) {
    const auto text = files.read({recorded, 1});
    EXPECT_THAT(text->lines, ElementsAre("right")) << recorded;
    EXPECT_TRUE(text->guessed);
  }
}

TEST(SourceFiles, AFileIsReadOnce) {
  const TempDir dir;
  const SourceFiles files({dir.path()});
  dir.write("once.c", "old");
  files.read({"once.c", 1});
  dir.write("once.c", "new");
  EXPECT_THAT(files.read({"once.c", 2})->lines, ElementsAre("old"));
}

TEST(SourceFiles, AMissingFileSaysWhereItWasSought) {
  const TempDir dir;
  const auto text = SourceFiles({dir.path()}).read({"C:/hack/no such file.c", 1});
  EXPECT_THAT(text->problem, testing::StartsWith("C:/hack/no such file.c: "));
  EXPECT_THAT(text->problem, testing::HasSubstr(dir.path().generic_string()));
}

}  // namespace
}  // namespace procscope::test
