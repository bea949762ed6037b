// Other tests count on the demo doing all of this.

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "tests/mgba-plugin/bare_gba.h"
#include "tests/support/gba_record.h"

namespace procscope::test {
namespace {

constexpr Buttons kResetKeys = 0xF;

struct Demo {
  explicit Demo(std::string_view name) : gba(demo_rom(name)) {}
  void run(Frame frames, Buttons buttons = 0) {
    for (const Frame end = frame + frames; frame < end; ++frame) {
      gba.run(1, buttons);
      record.drain(gba.memory(), frame);
    }
  }
  std::ptrdiff_t count(RecordKind kind, bool in_interrupt) const {
    return std::ranges::count_if(record.entries(), [&](const GbaRecorded& entry) {
      return entry.kind == kind && (entry.in_interrupt != 0) == in_interrupt;
    });
  }

  BareGba gba;
  GbaRecordReader record;
  Frame frame = 0;
};

TEST(DemoCartridge, WithNoInputItUsesEveryInstructionAndTheInterruptStartsAndEndsProcs) {
  for (const char* name : {"demo", "demo-O0"}) {
    Demo demo(name);
    demo.run(300);
    std::set<std::uint16_t> opcodes;
    for (const GbaRecorded& entry : demo.record.entries()) {
      if (entry.kind == RECORD_EXEC)
        opcodes.insert(demo.gba.memory().u16(Address(entry.address)).value());
    }
    EXPECT_EQ(opcodes.size(), 26) << name;
    EXPECT_GT(demo.count(RECORD_START, true), 10) << name;
    EXPECT_GT(demo.count(RECORD_END, true), 10) << name;
    EXPECT_GT(demo.count(RECORD_END, false), 300) << name;
    EXPECT_GT(demo.count(RECORD_AP_END, false), 10) << name;
    EXPECT_GT(demo.record.lag_frames(), 0) << name;
  }
}

TEST(DemoCartridge, TheMovedBuildDoesTheSameAtOtherAddresses) {
  Demo retail("demo");
  Demo moved("moved");
  retail.run(300);
  moved.run(300);
  const auto same_but_for_the_address = [](const GbaRecorded& a, const GbaRecorded& b) {
    return a.kind == b.kind && a.slot == b.slot && a.other == b.other && a.frame == b.frame &&
           a.address != b.address;
  };
  EXPECT_TRUE(std::ranges::equal(retail.record.entries(), moved.record.entries(),
                                 same_but_for_the_address));
}

TEST(DemoCartridge, ASoftResetStartsTheGameAgain) {
  Demo demo("demo");
  demo.run(20);
  const std::uint32_t first_script = demo.record.entries().front().address;
  demo.run(10, kResetKeys);
  const auto& entries = demo.record.entries();
  const auto reset = std::ranges::find(entries, RECORD_RESET, &GbaRecorded::kind);
  ASSERT_GT(entries.end() - reset, 1);
  EXPECT_EQ(reset[1].kind, RECORD_START);
  EXPECT_EQ(reset[1].address, first_script);
  EXPECT_EQ(demo.count(RECORD_RESET, false), 1);
}

}  // namespace
}  // namespace procscope::test
