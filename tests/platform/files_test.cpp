#include "platform/files.h"

#include <gtest/gtest.h>

#include <fstream>

#include "guest/text.h"
#include "tests/support/error_of.h"
#include "tests/support/files.h"
#include "tests/support/process.h"

namespace procscope::platform {
namespace {

namespace fs = std::filesystem;

TEST(Paths, ANarrowStringIsUtf8BothWays) {
  const std::string name = "é 聖魔の光石 𠮷.gba";
  const fs::path expected = u8"é 聖魔の光石 𠮷.gba";
  EXPECT_TRUE(fs::path(name) == expected);
  EXPECT_TRUE((fs::path("a") / name).filename() == expected);
  EXPECT_TRUE((fs::path() += name) == expected);
  EXPECT_EQ(expected.string(), name);
}

TEST(Paths, ANameThatIsNotUtf8IsStillAPath) {
  EXPECT_EQ(fs::path(std::string("\x90\xB9\x96\x82.c")).extension().string(), ".c");
}

TEST(SaveFile, ReplacesTheFileAndLeavesNothingBesideIt) {
  const test::TempDir folder;
  const fs::path file = folder.write("聖魔.sav", "old");
  save_file(file, as_bytes("new\n"));
  EXPECT_EQ(test::read_text(file), "new\n");

  fs::create_directory(folder / "folder");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "folder: cannot write this file",
                      test::error_of([&] { save_file(folder / "folder", as_bytes("x")); }));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}

TEST(WriteTime, IsFinerThanASecond) {
  const test::TempDir folder;
  EXPECT_FALSE(write_time(folder / "hack.gba"));
  EXPECT_TRUE(test::eventually([&] {
    const auto time = write_time(folder.write("hack.gba", "a")).value();
    return (time % std::chrono::seconds(1)).count() != 0;
  }));
}

}  // namespace
}  // namespace procscope::platform
