// Listings, Event Assembler source, and the user's raws.
#include "engines/event/source.h"

#include <gtest/gtest.h>

#include "engines/event/mistakes.h"
#include "engines/event/raws.h"
#include "guest/format.h"
#include "tests/event/fake_events.h"
#include "tests/support/error_of.h"
#include "tests/support/files.h"

namespace procscope::test {
namespace {

using Lines = std::vector<std::string>;

constexpr std::string_view kBadge =
    "# Our codes\n"
    "## Gives a badge.\n"
    "GIVE_BADGE, 0x4641, 8, -game:FE8 -indexMode:8\n"
    "\tUnit, 2, 2, -signed\n"
    "\tWhere, 4, 2, -coordinates:2\n"
    "\t0xFFFF, 6, 2, -fixed\n";

/// The instructions of a script's source, with single spaces.
Lines source_of(const FakeEvents& fake, Address script, std::span<const EventCode> raws = {}) {
  const Guest guest = fake.guest();
  Lines lines;
  for (std::string line :
       lines_of(event_source({guest, find_event_engine(guest).value(), raws}, script))) {
    if (!line.starts_with(' ')) continue;
    line.erase(
        std::unique(line.begin(), line.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
        line.end());
    lines.push_back(line.substr(1));
  }
  return lines;
}

Lines source_of(const std::vector<std::uint16_t>& halfwords, std::string_view raws = {}) {
  FakeEvents fake;
  return source_of(fake, fake.halfwords(halfwords), parse_raws(raws, "raws.txt"));
}

TEST(EventSource, GoesOnPastAnEndWhileALabelIsAhead) {
  EXPECT_EQ(source_of({0x0C40, 1, 0xC, 0, 0x0121, 0, 0x0820, 1, 0x2F40, 0, 5, 0x0703, 0x0120, 0,
                       0x3420, 5}),
            (Lines{"BEQ 0x1 0xC 0x0", "ENDB", "LABEL 0x1", "MOVE 0x0 0x5 [3, 7]", "ENDA"}));
}

TEST(EventSource, WritesNumbersWhereANameWouldLoseBits) {
  EXPECT_EQ(source_of({0x0D40, 7, 0x1001, 0x0800, 0x4620, 9, 0x0A40, 0, 0x0100, 0x0200, 0x0120, 1}),
            (Lines{"SHORT 0x0D40 0x0007 0x1001 0x0800 // ASMC 0x08001001 (+2: 0x7)",
                   "SHORT 0x4620 0x0009 // _0x4620 0x9",
                   "SHORT 0x0A40 0x0000 0x0100 0x0200 // CALL 0x02000100",
                   "SHORT 0x0120 0x0001 // ENDA"}));
}

TEST(EventSource, RemarksOnLabelsAndFlagsThatLookWrong) {
  EXPECT_EQ(source_of({0x0820, 1, 0x0820, 1, 0x0229, 0x50, 0x0C40, 2, 0, 0, 0, 0}),
            (Lines{"LABEL 0x1", "LABEL 0x1 // never used: the first label with this number wins",
                   "ENUT 0x50 // not a flag of the retail game: it needs a hack that adds flags",
                   "BEQ 0x2 0x0 0x0 // the script has no such label",
                   "SHORT 0x0000 0x0000 // no instruction: is an ENDA missing?"}));
}

TEST(EventSource, Fe7TakesSizesFromTheRomAndNamesFromTheRaws) {
  FakeEvents fake("FE7U");
  fake.set_size(0x0D, 2);
  const Address script = fake.words({0x001E0002, 0x0D, 0x815, 0x0A, 0, 0x3B});
  EXPECT_EQ(source_of(fake, script,
                      parse_raws("TEX1, 0x0D, 8, -game:FE7 -indexMode:8\n Text, 4, 4\n"
                                 "OTHER, 0x0A, 4, -game:FE6 -indexMode:8\n",
                                 "raws.txt")),
            (Lines{"SHORT 0x0002 0x001E // STAL 30", "TEX1 0x815", "SHORT 0x000A 0x0000 // ENDA",
                   "SHORT 0x0000 0x0000 // END"}));
}

TEST(EventMistakes, SlotsPastTheLastAndEvenRoutinesAreNamed) {
  FakeEvents fake;
  const Guest guest = fake.guest();
  const EventEngine engine = find_event_engine(guest).value();
  const EventGuest game{guest, engine};
  const auto at = [&](const std::vector<std::uint32_t>& words) {
    return decode_event_instruction(game, fake.words(words)).value();
  };
  EXPECT_TRUE(overflow(game, {}, at({0x000E0540, 1})).starts_with("uses slot 0xE,"));
  EXPECT_EQ(overflow(game, {}, at({0x000D0540, 1})), "");
  const Address thumb = fake.words({0x4770B500}), arm = fake.words({0xE12FFF1E});
  EXPECT_TRUE(
      bad_instruction(game, {}, at({0x0D40, thumb.value()})).starts_with("calls the even address"));
  EXPECT_EQ(bad_instruction(game, {}, at({0x0D40, thumb.value() + 1})), "");
  EXPECT_EQ(bad_instruction(game, {}, at({0x0D40, arm.value()})), "");
  EXPECT_EQ(bad_instruction(game, {}, at({0xFFFF0E21})), "");
}

TEST(Raws, NameANewCodeOnlyWhereItsFixedParametersMatch) {
  EXPECT_EQ(source_of({0x4641, 5, 0x0201, 0xFFFF, 0x4641, 5, 0, 0, 0x0120, 0}, kBadge),
            (Lines{"GIVE_BADGE 0x5 [1, 2]",
                   "SHORT 0x4641 0x0005 0x0000 0x0000 // _0x4641 0x5 0x0 0x0", "ENDA"}));
}

TEST(Raws, CountInBitsUnlessToldAndReplaceOurNameOnlyByFixingMore) {
  constexpr std::string_view kRaws =
      "HIDEUNIT, 0x3420, 32\n Unit, 16, 16\n"
      "HIDE_ACTIVE, 0x3420, 32, -language:any\n 0xFFFF, 16, 16, -fixed\n"
      "ALIAS, 0x3420, 32, -noDisassembly\n 5, 16, 16, -fixed\n"
      "DATA, 0x0120, 32, -priority:unit\n 0, 16, 16, -fixed\n";
  EXPECT_EQ(source_of({0x3420, 5, 0x3420, 0xFFFF, 0x0120, 0}, kRaws),
            (Lines{"REMU 0x5", "HIDE_ACTIVE", "ENDA"}));
}

TEST(Raws, ReadTheSameAsPeopleSaveThem) {
  constexpr std::string_view kSaved =
      "\xEF\xBB\xBFGIVE_BADGE ,0X4641,\t8 , -GAME:fe8\t-indexmode:8  # ours\r\n\r\n"
      "    Unit, 2, 2, -signed\r\n \t\r\n"
      "\tWhere, 4, 2, -coordinates:1-2,\r\n"
      "\t0xffff, 6, 2, -fixed";
  EXPECT_EQ(source_of({0x4641, 5, 0x0201, 0xFFFF, 0x0120, 0}, kSaved),
            (Lines{"GIVE_BADGE 0x5 [1, 2]", "ENDA"}));
}

TEST(Raws, AFlagThatWouldBeLostIsRefused) {
  EXPECT_EQ(error_of([] { parse_raws("A, 0x4620, 4, indexMode:8\n", "x.txt"); }),
            "x.txt:1: \"indexMode:8\" is no flag: those begin with a dash.");
  EXPECT_TRUE(error_of([] {
                parse_raws("A, 0x4620, 32\n\u00A0Unit, 16, 16\n", "x.txt");
              }).starts_with("x.txt:2: it has a no-break space"));
}

TEST(Raws, ABrokenFileGetsItsNameAndLineAndTheOthersLoad) {
  const TempDir project;
  std::filesystem::create_directories(project / "Event Assembler/Language raws/More");
  const auto broken = project.write("Event Assembler/Language raws/A.txt",
                                    "FINE, 0x4720, 32\n\nOOPS, 0x48Z0, 32\n");
  project.write("Event Assembler/Language raws/More/Badge.TXT", kBadge);
  project.write("Event Assembler/Language raws/notes.md", "Not raws.");

  const Raws raws = load_raws(find_raws_folder(project.path()));
  EXPECT_EQ(raws.problems, Lines{broken.string() + ":3: \"0x48Z0\" is not a number."});
  ASSERT_EQ(raws.codes.size(), 1U);
  EXPECT_EQ(raws.codes[0].name, "GIVE_BADGE");
  EXPECT_EQ(error_of([] { parse_raws("\tUnit, 2, 2\n", "x.txt"); }),
            "x.txt:1: this line is indented, as a parameter is, but no code comes before it.");
}

}  // namespace
}  // namespace procscope::test
