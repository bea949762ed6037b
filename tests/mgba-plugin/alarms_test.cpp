#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "guest/format.h"
#include "tests/mgba-plugin/cpu_support.h"
#include "tests/mgba-plugin/traced_gba.h"

namespace procscope::test {
namespace {

using AlarmKind = Alarm::Kind;

std::vector<Alarm> alarms_in(TracedGba& game, Frame frames) {
  game.target->cpu()->set_alarms(true, kStackFloor);
  game.run(frames);
  return game.target->cpu()->take_alarms();
}

std::string listed(const std::vector<Alarm>& alarms) {
  std::string text;
  for (const Alarm& alarm : alarms) {
    text += fmt::format("kind {} in frame {} at {}\n", static_cast<int>(alarm.kind),
                        alarm.position.frame, alarm.address);
  }
  return text;
}

struct Mistake {
  const char* demo;
  AlarmKind kind;
  /// Where the CPU is at the alarm's position, or for a copy what asked for it.
  const char* routine;
};

class FirstAlarm : public testing::TestWithParam<Mistake> {};

TEST_P(FirstAlarm, IsAtTheInstructionThatWentWrong) {
  const Mistake mistake = GetParam();
  TracedGba game(mistake.demo, {});
  const Checkpoint power_on = game.target->states()->checkpoint();
  game.target->cpu()->set_alarms(true, kStackFloor);
  std::vector<Alarm> alarms;
  while (alarms.empty() && game.target->frame() < 400) alarms = alarms_in(game, 1);
  ASSERT_FALSE(alarms.empty());
  const Alarm first = alarms.front();
  ASSERT_EQ(first.kind, mistake.kind) << listed(alarms);
  EXPECT_TRUE(std::ranges::is_sorted(alarms, {}, &Alarm::position));

  Cpu& cpu = *game.target->cpu();
  game.target->states()->restore(power_on);
  game.run(first.position.frame);
  CpuRecorder heard;
  cpu.listen(&heard, {.stores = {{first.address, 4}}});
  cpu.stop_at(first.position);
  ASSERT_EQ(game.run_once(), RunResult::Stopped);
  Address culprit = cpu.registers().pc();
  cpu.stop_at({});
  game.run(1);
  for (const Store& store : heard.stores) {
    if (store.position.clock == first.position.clock) culprit = store.instruction;
  }
  // clang calls through a BX that lies past the routine's size, so the next symbol is the limit.
  const auto symbols = demo_symbols(mistake.demo);
  const Address routine = symbols->find(mistake.routine)->address;
  EXPECT_GE(culprit, routine);
  EXPECT_LT(culprit, symbols->after(routine)->address);
}

INSTANTIATE_TEST_SUITE_P(
    Mistakes, FirstAlarm,
    testing::Values(Mistake{"null-call", AlarmKind::BadBranch, "Scene_Run"},
                    Mistake{"bad-pop", AlarmKind::BadBranch, "Counter_Apply"},
                    Mistake{"free-space", AlarmKind::BadBranch, "_call_via_r1"},
                    Mistake{"thumb-as-arm", AlarmKind::MaybeThumb, "Stats_Run"},
                    Mistake{"undefined-instruction", AlarmKind::Undefined, "Echo_Mix"},
                    Mistake{"pool-smash", AlarmKind::StrayWrite, "Queue_Add"},
                    Mistake{"oversized-proc", AlarmKind::StrayWrite, "Prep_Init"},
                    Mistake{"dma-overrun", AlarmKind::StrayWrite, "Palette_Keep"},
                    Mistake{"cpuset-overrun", AlarmKind::StrayWrite, "Bios_CpuSet"},
                    Mistake{"runaway-recursion", AlarmKind::DeepStack, "Route_Length"},
                    Mistake{"assert-fail", AlarmKind::Fatal, "Loader_Check"}),
    [](const testing::TestParamInfo<Mistake>& tested) {
      std::string name = tested.param.demo;
      std::ranges::replace(name, '-', '_');
      return name;
    });

TEST(Alarms, AFatalReportIsQuotedOnce) {
  TracedGba game("assert-fail", {});
  const std::vector<Alarm> alarms = alarms_in(game, 140);
  ASSERT_EQ(alarms.size(), 1U);
  EXPECT_EQ(alarms[0].text, "too many units");
}

TEST(Alarms, ACrashIsRaisedOnceUntilACheckpointIsRestored) {
  TracedGba game("null-call", {});
  const Checkpoint power_on = game.target->states()->checkpoint();
  const std::vector<Alarm> alarms = alarms_in(game, 280);
  EXPECT_EQ(game.of_kind(EventKind::Reset).size(), 2U);
  ASSERT_EQ(alarms.size(), 1U) << listed(alarms);
  EXPECT_EQ(alarms[0].address, Address());

  game.target->states()->restore(power_on);
  EXPECT_EQ(listed(alarms_in(game, 140)), listed(alarms));
}

TEST(Alarms, ThereAreNoneUntilTheyAreTurnedOn) {
  TracedGba game("pool-smash", {});
  game.run(140);
  EXPECT_EQ(listed(game.target->cpu()->take_alarms()), "");
}

/// Runs a few Thumb instructions in place of what the game was about to do, with r0 and r1 given.
std::vector<Alarm> alarms_of_store(const Bytes& code, std::uint32_t slot, std::uint32_t offset,
                                   std::uint32_t value) {
  constexpr Address kCode{0x0203FF00};
  TracedGba game("demo", {});
  game.run(20);
  Cpu& cpu = *game.target->cpu();
  cpu.write_memory(kCode, code);
  cpu.write_register(Registers::kCpsr, 0xBF);
  cpu.write_register(Registers::kPc, kCode.value());
  cpu.write_register(0, (game.target->profile().slot_address(slot) + offset).value());
  cpu.write_register(1, value);
  return alarms_in(game, 8);
}

TEST(Alarms, AStoreToAProcIsStrayOnlyWhereTheEngineWouldNotMakeIt) {
  const Bytes word = {0x01, 0x60, 0xFE, 0xE7};  // str r1, [r0]; b .
  const Bytes byte = {0x01, 0x70, 0xFE, 0xE7};  // strb r1, [r0]; b .
  constexpr std::uint32_t kScript = 0, kRepeat = 0x0C, kChild = 0x18, kLock = 0x28;
  // A wipe with no end, a fill with no start, part of a script, and a link to no slot.
  EXPECT_EQ(alarms_of_store(word, 0, kScript, 0).size(), 1U);
  EXPECT_EQ(alarms_of_store(word, 63, kScript, 0x08010000).size(), 1U);
  EXPECT_EQ(alarms_of_store(byte, 0, kScript + 1, 0xEE).size(), 1U);
  EXPECT_EQ(alarms_of_store(word, 0, kChild, 0x02024E6C).size(), 1U);

  EXPECT_EQ(listed(alarms_of_store(word, 0, kRepeat, 0x08010001)), "");
  EXPECT_EQ(listed(alarms_of_store(byte, 0, kLock, 1)), "");
}

class HealthyDemo : public testing::TestWithParam<const char*> {};

TEST_P(HealthyDemo, RaisesNoAlarmAndNeverSeemsToHang) {
  TracedGba game(GetParam(), {});
  game.buttons = [](Frame frame) {
    return frame == 200 ? parse_buttons("A+B+Start+Select") : wandering_buttons(frame);
  };
  Cpu& cpu = *game.target->cpu();
  cpu.set_alarms(true, kStackFloor);
  for (Frame frame = 0; frame < 300; ++frame) {
    if (frame == 250) game.target->player()->reset();
    game.run(1);
    ASSERT_LT(frame - cpu.last_main_loop(), 20U);
  }
  EXPECT_EQ(listed(cpu.take_alarms()), "");
  EXPECT_EQ(game.of_kind(EventKind::Reset).size(), 2U);
}

INSTANTIATE_TEST_SUITE_P(Alarms, HealthyDemo,
                         testing::Values("demo", "demo-O0", "moved", "habits", "churn"));

TEST(MainLoop, StopsComingRoundInAnEndlessLoopAlthoughInterruptsGoOn) {
  TracedGba game("code-loop", {.events = {EventKind::InterruptEnter, EventKind::Instruction}});
  game.run(150);
  const Frame last = game.target->cpu()->last_main_loop();
  const Checkpoint hung = game.target->states()->checkpoint();
  EXPECT_GE(last, 120U);
  EXPECT_LT(last, 140U);

  TracedGba copy(game.target->states()->copy(), {.events = {EventKind::InterruptEnter}});
  copy.target->states()->restore(hung);
  copy.run(20);
  EXPECT_EQ(copy.target->cpu()->last_main_loop(), last);
  EXPECT_GE(copy.of_kind(EventKind::InterruptEnter).size(), 20U);
}

TEST(MainLoop, AGameThatSleepsInStopDoesNotHang) {
  TracedGba game("demo", {.events = {EventKind::Callback}});
  game.buttons = [](Frame frame) { return frame == 20 ? parse_buttons("L+R+Select") : Buttons(); };
  game.run(60);
  ASSERT_LT(game.of_kind(EventKind::Callback).back().frame, 25U);
  EXPECT_EQ(game.target->cpu()->last_main_loop(), 59U);
}

}  // namespace
}  // namespace procscope::test
