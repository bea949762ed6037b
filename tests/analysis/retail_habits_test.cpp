// What the retail games do on purpose, and the bugs that look most like it.

#include <gtest/gtest.h>

#include "engines/proc/waits.h"
#include "tests/analysis/stage.h"

namespace procscope::test {
namespace {

using Kinds = std::vector<std::string>;

/// The offset of the instruction that a locked proc is shown on, with its cursor at `cursor`.
std::uint32_t shown_when_locked(Stage& game, Address script, std::uint32_t cursor, bool by_child) {
  const Address proc = game.begin(script);
  game.set(proc, game.profile.proc.cursor, (script + cursor).value());
  if (by_child) game.block(proc, game.idle_script("Child"));
  game.set(proc, game.profile.proc.lock, 1);
  return decode_snapshot(game.guest()).proc_at(proc)->current.value().address - script;
}

TEST(LockedProc, ItIsOnWhatItWaitsOnAndNotOnWhatHasNotRun) {
  Stage game;
  const std::uint32_t routine = game.routine().value();
  const auto call = game.op("CALL", {routine});
  const auto yield = game.op("SLEEP", {0});
  const auto hold = game.op("WHILE", {routine});
  EXPECT_EQ(shown_when_locked(game, game.script({call, yield, call}), 16, true), 8U);
  EXPECT_EQ(shown_when_locked(game, game.script({call, yield, call}), 16, false), 8U);
  EXPECT_EQ(shown_when_locked(game, game.script({call, yield, hold}), 16, true), 8U);
  EXPECT_EQ(shown_when_locked(game, game.script({call, yield, hold}), 16, false), 16U);
  for (const char* name : {"CALL_2", "REPEAT"}) {
    EXPECT_EQ(shown_when_locked(game, game.script({game.op(name, {routine}), call}), 8, true), 0U);
  }
}

TEST(LockedProc, ItsLastInstructionSettlesWhatMemoryLeavesOpen) {
  Stage game;
  const Address script = game.script({game.op("SLEEP", {0}), game.op("BLOCK")});
  const Address proc = game.begin(script);
  game.dispatch(proc, 8);
  game.block(proc, game.idle_script("Child"));
  EXPECT_EQ(game.snapshot().proc_at(proc)->current.value().address, script + 8);
}

TEST(LockedProc, OnFe9TheCallItselfStopsTheScript) {
  Stage game("FE9U", kDispatchEvents);
  const auto call = game.op("CallFunc", {game.routine().value()});
  EXPECT_EQ(shown_when_locked(game, game.script({call, call}), 8, true), 0U);
}

std::string why_on(std::uint32_t header) {
  Stage game("FE9U", kDispatchEvents);
  game.begin(game.words({header, 0}));
  const Snapshot snapshot = game.snapshot();
  const Guest guest = game.guest();
  const Proc& proc = snapshot.procs.at(0);
  return std::string(to_string(proc.state)) + ", " + why_briefly({guest, snapshot}, proc) + ": " +
         why({guest, snapshot}, proc).sentence;
}

TEST(Fe9Waits, TheOtherDictionariesWaitOnTheirRoutines) {
  for (const auto& [code, routine] : std::map<std::uint32_t, std::string>{{0x1104, "0x8008A59C"},
                                                                          {0x1107, "0x80089640"},
                                                                          {0x110B, "0x8005BB2C"},
                                                                          {0x1207, "0x80018A08"}}) {
    EXPECT_TRUE(why_on(code).starts_with("waiting, waits on " + routine)) << why_on(code);
    EXPECT_TRUE(why_on(code).ends_with("(the routine " + routine + ").")) << why_on(code);
  }
}

TEST(Fe9Waits, AnInstructionThatTheProfileLacksMayBeAWait) {
  EXPECT_TRUE(why_on(0x1302).ends_with("so it may be waiting there.")) << why_on(0x1302);
}

struct JustFreed : testing::Test {
  void ask_end(Address proc, Address caller) {
    const Address place = caller == kCallback ? Address(0x02000100) : Address();
    game.send({.kind = EventKind::EndCall, .proc = proc, .address = place, .caller = caller});
  }
  void release(Address proc) {
    game.end(proc);
    game.send({.kind = EventKind::End, .proc = proc});
  }

  static constexpr Address kGame{0x08000100}, kCallback{0x08000200};
  Stage game;
  Address other = game.begin(game.idle_script("Other"));
  Address parent = game.begin(game.idle_script("Parent"));
  Address child = game.begin(game.idle_script("Child"), parent);
};

TEST_F(JustFreed, AnEndCallbackMayEndTheChildThatWentWithItsProc) {
  ask_end(parent, kGame);
  release(child);
  ask_end(child, kCallback);
  release(parent);
  EXPECT_EQ(game.found(), Kinds());
  ask_end(child, kCallback);
  EXPECT_EQ(game.found(), Kinds{"warning end-dead-proc in frame 0"});
}

TEST_F(JustFreed, AnEndCallbackMayEndWhatTheSameSweepHasFreed) {
  ask_end(other, kGame);
  release(other);
  ask_end(child, kGame);
  ask_end(other, kCallback);
  EXPECT_EQ(game.found(), Kinds());
}

TEST_F(JustFreed, WhatAnEarlierEndFreedIsStillAFinding) {
  ask_end(other, kGame);
  release(other);
  game.pass(5);
  ask_end(child, kGame);
  ask_end(other, kCallback);
  EXPECT_EQ(game.found(), Kinds{"warning end-dead-proc in frame 5"});
}

TEST(HalfFreed, FramesThatAllEndInsideAFreeAreNoDoubleFree) {
  for (const EventMask events : {EventMask::all(), kSnapshotEvents}) {
    Stage game("FE8U", events);
    const Address script = game.idle_script("Spark");
    for (int frame = 0; frame < 5; ++frame) {
      const Address proc = game.begin(script);
      game.send({.kind = EventKind::EndCall, .proc = proc});
      // The engine lists the slot first, and clears its script afterwards.
      game.end(proc);
      game.set(proc, game.profile.proc.script, script.value());
      game.pass(1);
      game.set(proc, game.profile.proc.script, 0);
      game.send({.kind = EventKind::End, .proc = proc});
    }
    EXPECT_EQ(game.found(), Kinds());
  }
}

}  // namespace
}  // namespace procscope::test
