#include <gtest/gtest.h>

#include "tests/mgba-plugin/patched_demo.h"
#include "tests/mgba-plugin/traced_gba.h"

namespace procscope::test {
namespace {

constexpr std::uint32_t kDmaRoutine = 0x03006000;
constexpr std::uint32_t kDmaDestination = 0x0203FF00;

/// Who is said to write the second word of a transfer that a routine in IWRAM enables.
std::vector<Address> writers_of_transfer(std::uint32_t control) {
  const Rom rom = demo_that_starts_with(
      {
          0xA303,  // adr r3, words
          0xCB03,  // ldmia r3!, {r0, r1}
          0x6008,  // str r0, [r1]
          0x3101,  // adds r1, #1
          0x468C,  // mov r12, r1
          0xCB0F,  // ldmia r3, {r0-r3}
          0x4760,  // bx r12
          0x46C0,  // nop
      },
      {0x4770C307,  // stmia r3!, {r0-r2}; bx lr
       kDmaRoutine, kDmaRoutine - 4, kDmaDestination, control, 0x040000B0});
  TracedGba game(open_cartridge(rom),
                 {.events = {EventKind::Write}, .watched = {{Address(kDmaDestination + 4), 4}}});
  game.run(10);
  std::vector<Address> writers;
  for (const Event& write : game.of_kind(EventKind::Write)) writers.push_back(write.caller);
  return writers;
}

TEST(Dma, AWriteAtVBlankIsByTheInstructionThatEnabledTheChannel) {
  EXPECT_EQ(writers_of_transfer(0x94000002), std::vector{Address(kDmaRoutine)});
}

TEST(Dma, AnImmediateWriteIsByTheInstructionInIwramThatEnabledTheChannel) {
  EXPECT_EQ(writers_of_transfer(0x84000002), std::vector{Address(kDmaRoutine)});
}

}  // namespace
}  // namespace procscope::test
