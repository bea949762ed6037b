// The healthy demo's native habits, as bare libmgba sees them.

#include <gtest/gtest.h>

#include "tests/mgba-plugin/bare_gba.h"
#include "tests/support/gba_record.h"

namespace procscope::test {
namespace {

TEST(DemoCartridge, ItSleepsUntilAKeyWakesIt) {
  constexpr Buttons kSleepKeys = 0x304, kA = 1;
  BareGba gba(demo_rom("demo"));
  GbaRecordReader record;
  const auto entries_in = [&](Frame frames, Buttons buttons) {
    const std::size_t before = record.entries().size();
    gba.run(frames, buttons);
    record.drain(gba.memory(), 0);
    return record.entries().size() - before;
  };
  EXPECT_GT(entries_in(20, 0), 0);
  entries_in(3, kSleepKeys);
  EXPECT_EQ(entries_in(30, 0), 0);
  entries_in(1, kA);
  EXPECT_GT(entries_in(5, 0), 0);
}

}  // namespace
}  // namespace procscope::test
