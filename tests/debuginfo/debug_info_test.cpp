#include <random>
#include <thread>

#include "tests/debuginfo/samples.h"

namespace procscope::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class EveryBuild : public testing::TestWithParam<std::string>, protected Sample {
 protected:
  EveryBuild() : Sample(GetParam()) {}

  std::string error_for(std::string_view path) const {
    return error_of([&] { info.find(path, memory); });
  }
};

INSTANTIATE_TEST_SUITE_P(DebugInfo, EveryBuild,
                         testing::Values("arm2_O0", "arm2_O2", "arm4_O0", "arm4_O2", "arm5_O0",
                                         "arm5_O2", "ppc2_O2", "ppc4_O2", "ppc5_O2"),
                         [](const auto& build) { return build.param; });

TEST_P(EveryBuild, ALineLeadsToItsCodeAndBack) {
  EXPECT_EQ(info.problem(), "");
  const auto addresses = info.addresses_of("GUEST\\Game.c", marked_line("store"));
  ASSERT_EQ(addresses.size(), 1U);
  EXPECT_TRUE(routine("Heal").contains(addresses[0]));
  const SourceLine source = info.line_at(addresses[0]).value();
  EXPECT_EQ(source.file, source_path("tests/debuginfo/guest/game.c").generic_string());
  EXPECT_EQ(to_string(source), "game.c:" + std::to_string(marked_line("store")));
  EXPECT_EQ(info.addresses_of("game.c", marked_line("comment")), addresses);
  EXPECT_THAT(info.addresses_of("ame.c", 1), ElementsAre());
  EXPECT_THAT(info.addresses_of("game.c", 1000), ElementsAre());
  EXPECT_EQ(info.line_at(Address(0x02000000)), std::nullopt);
}

TEST_P(EveryBuild, ALineHasOneAddressInEachRoutineOrInlinedCopy) {
  EXPECT_EQ(info.addresses_of("game.c", marked_line("loop")).size(), 1U);
  const auto copies = info.addresses_of("game.c", marked_line("inlined"));
  EXPECT_EQ(copies.size(), 2U);
  for (const Address copy : copies) EXPECT_TRUE(routine("Start").contains(copy));
}

TEST_P(EveryBuild, WhatTheLinkerDroppedIsUnknown) {
  EXPECT_EQ(info.line_at(Address(2)), std::nullopt);
  EXPECT_EQ(info.addresses_of("game.c", marked_line("dropped")),
            info.addresses_of("game.c", marked_line("heal")));
  EXPECT_FALSE(info.find("sDropped", memory));
}

TEST_P(EveryBuild, PathsAndAddressesAgreeWithTheCompiler) {
  Address entry(symbol("gAddresses").value);
  for (const char* path : {"gGame.units[1].hp", "gGame.map[1][2]", "gGame.gold"}) {
    EXPECT_EQ(place(path).address, memory.pointer(entry)) << path;
    EXPECT_EQ(info.path_of(memory.pointer(entry), place(path).size), path);
    entry = entry + 4;
  }
  EXPECT_EQ(place("gGame").size, symbol("gGame").size);
  EXPECT_EQ(info.path_of(place("gGame.units[1]").address, 2), "gGame.units[1]");
  EXPECT_EQ(info.path_of(place("gGame.word").address, 4), "gGame");
  EXPECT_EQ(info.path_of(Address(0x03000101), 1), "gBuffer[257]");
  EXPECT_EQ(info.path_of(Address(0x0300011F), 2), std::nullopt);
}

TEST_P(EveryBuild, ValuesAreThoseOfTheInitialisers) {
  EXPECT_EQ(value("gGame.units[1].hp").value, -3);
  EXPECT_EQ(value("gGame.units[1].exp").value, 99);
  EXPECT_EQ(value("gGame.units[1].move").value, -2);
  EXPECT_EQ(value("gGame.units[1].flags").value, 0xABC);
  EXPECT_EQ(value(" gPtr -> map[1][ 0x2 ]").value, -6);
  EXPECT_EQ(value("gPtr[0].word").value, 0x11223344);
  EXPECT_EQ(value("gPtr->hidden->secret").value, 77);
  EXPECT_EQ(value("sCalls").value, 42);
  EXPECT_EQ(value("gGame.phase").value, -1);
  EXPECT_EQ(value("gGame.phase").enumerator, "kNobody");
}

TEST_P(EveryBuild, AStructFlattensToItsLeaves) {
  const auto values = values_of(place("gGame"), memory, 100);
  ASSERT_EQ(values.size(), 1U + 2 * 5 + 6 + 5 + 1 + 2);
  EXPECT_EQ(values[2].path, "units[0].hp");
  EXPECT_EQ(values[2].offset, 5U);
  EXPECT_FALSE(values[2].is_pointer);
  EXPECT_EQ(values.back().path, "next");
  EXPECT_TRUE(values.back().is_pointer);
  EXPECT_EQ(values_of(place("gGame"), memory, 3).size(), 3U);
  EXPECT_TRUE(values_of(place("gGame"), Memory(), 100).empty());
}

TEST_P(EveryBuild, AWrongPathSaysWhatThereIs) {
  EXPECT_FALSE(info.find("gNothing.hp", memory));
  EXPECT_EQ(error_for("gGame.units[0].mp"),
            "gGame.units[0] has no member \"mp\". It has level, hp, exp, move, flags.");
  EXPECT_EQ(error_for("gGame.units[2]"), "gGame.units has no element 2. It has 0 to 1.");
  EXPECT_EQ(error_for("gGame.next->gold"), "gGame.next is a null pointer.");
  EXPECT_THAT(error_for("gGame.units[-1]"), HasSubstr("is not an index"));
  EXPECT_THAT(error_for("gGame.units[1"), HasSubstr("cannot follow gGame.units"));
  EXPECT_THAT(error_for("sTwin"), HasSubstr("Several static variables"));
}

TEST_P(EveryBuild, ARoutineKnowsTheStructThatItTakes) {
  const Type* const type = info.argument_type(Address(symbol("Heal").value));
  ASSERT_NE(type, nullptr);
  EXPECT_EQ(type->name, "Unit");
  EXPECT_EQ(info.argument_type(routine("Count").start), nullptr);
  EXPECT_EQ(info.argument_type(routine("Start").start), nullptr);
}

TEST(DebugInfo, KindsOfBytesNeedNoDwarf) {
  const Sample plain("plain");
  EXPECT_THAT(plain.info.problem(), HasSubstr("game.elf: this ELF has no debugging information"));
  const AddressRange other = plain.routine("Other");
  EXPECT_EQ(plain.info.kind_at(plain.routine("Heal").start + 2), CodeKind::Thumb);
  EXPECT_EQ(plain.info.kind_at(other.start), CodeKind::Arm);
  EXPECT_EQ(plain.info.kind_at(other.start + (other.size - 4)), CodeKind::Data);
  EXPECT_EQ(plain.info.kind_at(Address(0x02000000)), CodeKind::Data);
  EXPECT_EQ(plain.info.kind_at(Address(0x09000000)), std::nullopt);
  EXPECT_TRUE(plain.info.is_routine(Address(plain.symbol("Heal").value)));
  EXPECT_FALSE(plain.info.is_routine(other.start + 4));
  EXPECT_EQ(plain.info.end_of_data({Address(0x03000000), 0x8000}), Address(0x03000120));
  EXPECT_EQ(plain.info.end_of_data({Address(0x06000000), 0x8000}), Address());
}

TEST(DebugInfo, AgbccsFaultyTablesAreReadWhole) {
  const Sample sample("agbcc");
  EXPECT_EQ(sample.info.problem(), "");
  const std::string folder = "/home/eirika/fe8/src/";
  EXPECT_EQ(sample.info.line_at(Address(0x08000002)), (SourceLine{folder + "proc.c", 10}));
  EXPECT_EQ(sample.info.line_at(Address(0x08000004)), (SourceLine{folder + "proc.c", 13}));
  EXPECT_EQ(sample.info.line_at(Address(0x08000008)), (SourceLine{folder + "ap.c", 10}));
  EXPECT_THAT(sample.info.addresses_of("ap.c", 11), ElementsAre(Address(0x0800000C)));
  EXPECT_THAT(sample.info.addresses_of("proc.c", 20), ElementsAre());
  EXPECT_TRUE(sample.info.is_routine(Address(0x08000000)));
}

TEST(DebugInfo, CodeOfLineZeroBelongsToTheLineBefore) {
  EXPECT_EQ(Sample("agbcc").info.line_at(Address(0x08000006)).value().line, 13U);
}

TEST(DebugInfo, AWindowsPathIsKeptWithForwardSlashes) {
  const Sample sample("windows");
  EXPECT_EQ(sample.info.line_at(sample.routine("Heal").start).value().file,
            "C:/My Hack/src/game.c");
  EXPECT_EQ(sample.info.addresses_of("c:\\my hack\\src\\game.c", marked_line("store")).size(), 1U);
}

TEST(DebugInfo, TheLaterOfTwoElvesAnswersFirst) {
  const Sample game("arm4_O0");
  const DebugInfo both = game.info.merged(DebugInfo::owning(sample_bytes("agbcc"), "hack.elf"));
  EXPECT_EQ(to_string(both.line_at(Address(0x08000000)).value()), "proc.c:10");
  EXPECT_EQ(to_string(both.line_at(game.routine("Other").start).value()).substr(0, 7), "other.c");
  EXPECT_TRUE(both.find("gGame", game.memory));
  const DebugInfo replaced = both.merged(DebugInfo::owning(sample_bytes("plain"), "plain.elf"));
  EXPECT_EQ(replaced.line_at(Address(0x08000000)), std::nullopt);
}

TEST(DebugInfo, ThreadsMayAskAtOnce) {
  const Sample sample("arm5_O2");
  const std::uint32_t line = marked_line("inlined");
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] { EXPECT_EQ(sample.info.addresses_of("game.c", line).size(), 2U); });
  }
}

TEST(DebugInfo, AFileThatIsNoElfHasAProblemAndNoAnswers) {
  const DebugInfo info(as_bytes("hello"), "notes.txt");
  EXPECT_EQ(info.problem(), "notes.txt: this is not an ELF file.");
  EXPECT_EQ(info.line_at(Address(0x08000000)), std::nullopt);
  EXPECT_EQ(DebugInfo().problem(), "");
  EXPECT_FALSE(DebugInfo().find("gGame", Memory()));
}

TEST(DebugInfo, DamagedLinesLeaveTheTypes) {
  Sample sample("arm4_O0");
  for (const Elf::Section& section : sample.elf.sections()) {
    if (section.name != ".debug_line") continue;
    std::fill_n(sample.bytes.begin() + (section.bytes.data() - sample.bytes.data()), 16, 0x7F);
  }
  EXPECT_THAT(sample.info.problem(), HasSubstr("debugging information is damaged"));
  EXPECT_EQ(sample.value("gGame.gold").value, 5000);
  EXPECT_EQ(sample.info.line_at(sample.routine("Heal").start), std::nullopt);
  EXPECT_TRUE(sample.info.line_at(sample.routine("Other").start));
}

TEST(DebugInfo, ADamagedUnitLeavesTheLinesOfThoseBeforeIt) {
  Sample sample("arm4_O0");
  const Address heal = Sample("arm4_O0").routine("Heal").start;
  for (const Elf::Section& section : sample.elf.sections()) {
    if (section.name != ".debug_info") continue;
    // A unit begins with its length, and then its version.
    const std::size_t second = 4 + section.bytes[0] + 0x100U * section.bytes[1];
    sample
        .bytes[static_cast<std::size_t>(section.bytes.data() - sample.bytes.data()) + second + 4] =
        99;
  }
  EXPECT_THAT(sample.info.problem(), HasSubstr("debugging information is damaged"));
  EXPECT_TRUE(sample.info.line_at(heal));
}

TEST_P(EveryBuild, RandomDamageIsReportedAndNeverThrown) {
  std::mt19937 random(1);
  int reported = 0;
  for (int round = 0; round < 60; ++round) {
    Bytes damaged = bytes;
    for (int i = 0; i < 6; ++i) {
      const std::size_t at = random() % damaged.size();
      damaged[at] = static_cast<std::uint8_t>(random());
    }
    const DebugInfo broken(damaged, "game.elf");
    if (!broken.problem().empty()) ++reported;
    broken.addresses_of("game.c", 1);
    broken.path_of(Address(0x02000008), 1);
    if (const auto game = broken.find("gGame", memory)) values_of(*game, memory, 100);
  }
  EXPECT_GT(reported, 0);
}

}  // namespace
}  // namespace procscope::test
