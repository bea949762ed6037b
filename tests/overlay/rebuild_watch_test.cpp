#include "overlay/shell/rebuild_watch.h"

#include <gtest/gtest.h>

#include "tests/support/files.h"

namespace procscope::ui {
namespace {

TEST(RebuildWatch, ARomCountsAsRebuiltOnlyOnceItAndItsSymbolsStandStill) {
  const test::TempDir folder;
  const auto rom = folder.write("hack.gba", "old");
  const auto symbols = folder.write("hack.sym", "old");
  RebuildWatch watch({rom, symbols});
  const auto rebuilt = [&] {
    watch.check();
    return watch.rebuilt();
  };
  EXPECT_FALSE(rebuilt());

  folder.write("hack.gba", "half");
  EXPECT_FALSE(rebuilt());
  std::filesystem::remove(symbols);
  EXPECT_FALSE(rebuilt());
  EXPECT_FALSE(rebuilt());
  folder.write("hack.sym", "the new ones");
  EXPECT_FALSE(rebuilt());
  EXPECT_EQ(rebuilt(), rom);

  watch.dismiss();
  EXPECT_FALSE(rebuilt());
}

}  // namespace
}  // namespace procscope::ui
