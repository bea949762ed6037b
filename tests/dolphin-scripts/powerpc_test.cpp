#include "dolphin-scripts/live/powerpc.h"

#include <gtest/gtest.h>

namespace procscope {
namespace {

constexpr Address kRoutine(0x8000C194), kStub(0x800016C8);

TEST(PowerPc, AnOrdinaryInstructionMovesAsItIs) {
  EXPECT_EQ(powerpc::moved(0x9421FFF0, kRoutine, kStub), 0x9421FFF0U);  // stwu r1, -16(r1)
}

TEST(PowerPc, AMovedBranchKeepsItsTarget) {
  EXPECT_EQ(powerpc::moved(0x48000010, kRoutine, kStub), 0x4800AADCU);  // To 0x8000C1A4.
  EXPECT_EQ(powerpc::moved(0x4BFF4E6C, kRoutine, kStub), 0x4BFFF938U);  // To 0x80001000.
}

TEST(PowerPc, WhatDependsOnItsPlaceDoesNotMove) {
  // bl, beq, blrl and no instruction at all.
  for (const std::uint32_t word : {0x48000011U, 0x41820008U, 0x4E800021U, 0U}) {
    EXPECT_FALSE(powerpc::moved(word, kRoutine, kStub)) << word;
  }
}

}  // namespace
}  // namespace procscope
