// The console's `rebuild`, on a file that is replaced while the game is open.

#include <gmock/gmock.h>

#include <algorithm>

#include "debuginfo/symbol_file.h"
#include "tests/end_to_end/program.h"
#include "tests/mgba-plugin/bare_gba.h"
#include "tests/support/gba_record.h"

namespace procscope::test {
namespace {

using testing::HasSubstr;

std::filesystem::path elf_of_build(std::string_view build) {
  return demo_rom(build).replace_extension(".elf");
}

Address address_in_build(std::string_view build, std::string_view symbol) {
  return SymbolTable(read_symbol_file(elf_of_build(build), {}).symbols).find(symbol)->address;
}

/// A console on hack.elf, which is at first the demo with an orphan.
class Rebuild : public testing::Test {
 protected:
  Rebuild() : console_(procscope_command({"debug", build("orphan"), "--json"})) {}

  std::filesystem::path build(std::string_view name) const {
    return folder.write("hack.elf", read_text(elf_of_build(name)));
  }
  /// Returns the last reply.
  Json ask(std::string_view lines) {
    Json reply;
    for (const std::string& line : lines_of(lines)) {
      EXPECT_TRUE(reply.is_null() || reply.at("ok")) << reply;
      console_.write(line + '\n');
      reply = Json::parse(console_.read_line());
    }
    return reply;
  }
  /// The game's own variables, as far as they hold no address.
  Json scene() {
    Json all;
    for (const char* member : {"clock", "seed", "cursor_x", "cursor_y", "idle", "victories"}) {
      all[member] = ask(std::string("memory gGame.") + member).at("bytes");
    }
    return all;
  }

  const TempDir folder;

 private:
  Process console_;
};

TEST_F(Rebuild, WithTheBugMendedAndItsCodeMovedTheSameSceneHasNoFinding) {
  ASSERT_NE(address_in_build("orphan", "ProcScr_Torch"),
            address_in_build("orphan-mended", "ProcScr_Torch"));
  ASSERT_NE(address_in_build("orphan", "Torch_OnEnd"),
            address_in_build("orphan-mended", "Torch_OnEnd"));
  const Json cursor = ask("frame 55\nmemory gGame.cursor_x").at("bytes");
  ask("press Right\nframe 2\npress none\nframe 183");
  const Json before = scene();
  ASSERT_NE(before.at("cursor_x"), cursor);
  ASSERT_EQ(ask("findings").at("findings").at(0).at("kind"), "orphan");

  build("orphan-mended");
  const Json reply = ask("rebuild");
  EXPECT_EQ(reply.at("frame"), 240) << reply;
  EXPECT_EQ(reply.at("notes"), Json::array());
  EXPECT_EQ(scene(), before);
  EXPECT_EQ(ask("findings").at("findings"), Json::array());

  // An orphan never gets a turn, so only the mended afterglow ends. The game's record says when.
  BareGba bare(demo_rom("orphan-mended"));
  GbaRecordReader record;
  for (Frame frame = 0; frame < 200; ++frame) {
    bare.run(1, parse_buttons(frame == 55 || frame == 56 ? "Right" : "none"));
    record.drain(bare.memory(), frame);
  }
  const Address afterglow = address_in_build("orphan-mended", "ProcScr_Afterglow");
  const auto end = std::ranges::find_if(record.entries(), [&](const GbaRecorded& entry) {
    return entry.kind == RECORD_END && entry.address == afterglow.value();
  });
  ASSERT_NE(end, record.entries().end());
  EXPECT_EQ(reply.at("parting"), Json({{"frame", end->frame},
                                       {"proc", "Afterglow"},
                                       {"event", "end"},
                                       {"old", 0},
                                       {"new", 1}}));
}

TEST_F(Rebuild, AFutureThatWasGivenUpIsNeitherReplayedNorCompared) {
  ask("frame 100\nreset\nframe 30\ngoto 90\npress Down\nframe 2\npress none\nframe "
      "20\nreset\nframe 20");
  const Json before = scene();
  const Json reply = ask("rebuild");
  EXPECT_EQ(reply.at("frame"), 132);
  EXPECT_EQ(reply.at("parting"), Json());
  EXPECT_EQ(scene(), before);
}

TEST_F(Rebuild, ABreakpointOnAnAddressFollowsItsSymbolAndStopsTheReplay) {
  const Address old_script = address_in_build("orphan", "ProcScr_Afterglow");
  ask("frame 130\npress Right\nframe 2\npress none\nframe 8\nbreak start " + to_string(old_script));
  const Json before = scene();
  build("orphan-mended");
  const Json reply = ask("rebuild");
  EXPECT_EQ(reply.at("stop"), "breakpoint") << reply;
  EXPECT_EQ(reply.at("at"), to_string(address_in_build("orphan-mended", "ProcScr_Afterglow")));
  EXPECT_EQ(reply.at("parting"), Json());
  ask("goto 140");
  EXPECT_EQ(scene(), before);
}

TEST_F(Rebuild, ToTheFrameItPassesOverBreakpointsAndKeepsThemAndTheWatches) {
  ASSERT_NE(address_in_build("orphan", "gGame"), address_in_build("orphan-mended", "gGame"));
  ask("frame 20\nbreak start Torch\nwatch Torch timer\nbreak call Torch_OnEnd disabled\nwatch " +
      to_string(address_in_build("orphan", "gGame")) + ":4");
  build("orphan-mended");
  const Json reply = ask("rebuild frame");
  EXPECT_EQ(reply.at("frame"), 20) << reply;
  const Json all = ask("breaks").at("breakpoints");
  ASSERT_EQ(all.size(), 4U) << reply;
  EXPECT_EQ(all[2].at("enabled"), false);
  // The game's clock and the torch's timer each change once a frame.
  const std::vector<int> hits = {ask("continue 2").at("breakpoint"),
                                 ask("continue 2").at("breakpoint")};
  EXPECT_THAT(hits, testing::UnorderedElementsAre(2, 4));
}

TEST_F(Rebuild, ASetIsRepeatedByItsSymbolAndWhatCannotBeIsReported) {
  const std::string state = (folder / "a.ss1").string();
  const std::string log = (folder / "a.jsonl").string();
  ask("log \"" + log +
      "\"\nframe 10\nstep\nset gGame.victories 77\nset 0x0203FFF0 1\nset r12 0\nframe 5");
  ask("save-state \"" + state + "\"\nload-state \"" + state + "\"\nframe 2\ngoto 13");
  const std::string logged = read_text(log);
  build("orphan-mended");
  const std::string notes = ask("rebuild").at("notes").dump();
  EXPECT_EQ(ask("memory gGame.victories").at("bytes"), "4D000000");
  EXPECT_THAT(notes, HasSubstr("of 0x0203FFF0 in frame 10 is left out"));
  EXPECT_THAT(notes, HasSubstr("of a register in frame 10 is left out"));
  EXPECT_THAT(notes, HasSubstr("savestate that was loaded in frame 15"));
  EXPECT_THAT(notes, HasSubstr("a.jsonl has been closed"));
  EXPECT_TRUE(read_text(log).starts_with(logged));
  EXPECT_GE(json_lines(read_text(log)).back().at("frame"), 15);
}

TEST_F(Rebuild, ABuildThatDoesNotOpenLeavesTheOldRunAsItWas) {
  ask("frame 30\nbreak end Torch");
  const Json before = scene();
  folder.write("hack.elf", "half a build");
  EXPECT_THAT(ask("rebuild").at("error").get<std::string>(),
              HasSubstr("The old build is still open"));
  EXPECT_EQ(scene(), before);
  EXPECT_EQ(ask("continue 200").at("breakpoint"), 1);
}

}  // namespace
}  // namespace procscope::test
