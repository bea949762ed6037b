// Symbol files and input as people publish and pass them.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <csignal>

#include "debuginfo/symbol_file.h"
#include "decode/discovery.h"
#include "decode/profile_file.h"
#include "guest/text.h"
#include "tests/end_to_end/program.h"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define __SANITIZE_ADDRESS__ 1
#endif
#endif

namespace procscope::test {
namespace {

using Lines = std::vector<std::string>;

/// Each symbol as "ADDRESS NAME SIZE". `rom` begins at 0x08000000.
Lines symbols_in(std::string_view text, const Bytes& rom = Bytes(4)) {
  const Memory memory(std::endian::little, {Region::owning(Address(0x08000000), rom)});
  const SymbolFile file = parse_symbols(as_bytes(text), "names", memory);
  EXPECT_EQ(file.lines_not_understood, 0U);
  Lines lines(file.symbols.size());
  std::ranges::transform(file.symbols, lines.begin(), [](const Symbol& symbol) {
    return fmt::format("{:08X} {} {:X}", symbol.address.value(), symbol.name, symbol.size);
  });
  return lines;
}

/// Runs a line of Bash, in which $0 is the program.
Outcome in_bash(const std::string& line, const Lines& environment = {}) {
  return Process({"/bin/bash", "-c", line, build_path("bin/procscope")}, environment).finish();
}

TEST(PublishedFiles, AnAsmmapsTypesAndEndsAreNotNames) {
  EXPECT_EQ(symbols_in("080133DC\t&ROMTCS\tUnitSprite\t{U}\n"
                       "08014CB4\t:08014CE4\tObjectiveScript\t{U}\n"
                       "02024E68\t@Header@[40]\tProcPool\t{U}\n"
                       "08015001\t:08015011\t&EVENT\tAn event\t{U}\n"
                       "08016000\t&TEXTBATCH\t{U}\n"
                       "08002434 \tSwitch the song\tr0=song\n"),
            (Lines{"080133DC UnitSprite 0", "08014CB4 ObjectiveScript 30", "02024E68 ProcPool 0",
                   "08015001 An event 10", "08002434 Switch the song 0"}));
}

TEST(PublishedFiles, NmMayGiveSizesAndSourceLines) {
  EXPECT_EQ(symbols_in("08002c7c T Proc_Start\t/src/proc.c:40\n"
                       "08002d6c 000000a0 T Proc_End\t/my src/proc.c:90\n"
                       "02024e68 00001b00 b sProcArray\n"),
            (Lines{"08002C7C Proc_Start 0", "08002D6C Proc_End A0", "02024E68 sProcArray 1B00"}));
}

TEST(PublishedFiles, ASmallDefineIsAConstantUnlessARoutineBeginsThere) {
  Bytes rom(0x1000);
  rom[0xCA1] = 0xB5;
  EXPECT_EQ(symbols_in("#define MySong 0x1A0\n#define Roll 0xCA0\n#define Start 0x2C7C\n", rom),
            (Lines{"08000CA0 Roll 0", "08002C7C Start 0"}));
}

TEST(PublishedFiles, DataStaysAtItsOddAddress) {
  for (const char* text : {"08100001 R Table\n", "08100001 Table\n08100001 .byt:0004\n",
                           "08100000 .byt:0004\n08100001 Table\n", "08100001\t&CSTRING\tTable\n",
                           " .rodata 0x08100000 0x8 a.o\n   0x08100001   Table\n"}) {
    EXPECT_EQ(symbols_in(text), Lines{"08100001 Table 0"}) << text;
  }
  EXPECT_EQ(symbols_in("08100001 Routine\n"), Lines{"08100000 Routine 0"});

  // A decompilation's list gives its routines no Thumb bit.
  Bytes rom(0x200);
  std::string list = "08000181 Text\n";
  for (std::uint32_t offset = 0; offset < 0x100; offset += 4) {
    rom[offset + 1] = 0xB5;
    list += fmt::format("08{0:06X} sub_{0:X}\n", offset);
  }
  EXPECT_EQ(symbols_in(list, rom).front(), "08000181 Text 0");
}

TEST(PublishedFiles, TheOtherDecompilationsNamesAreKnown) {
  const std::vector<std::pair<const char*, Site>> names = {
      {"gProcs", Site::Pool},
      {"gProcAllocHead", Site::FreeTop},
      {"funcLut.12", Site::Handlers},
      {"sAnims", Site::ApArray},
      {"ProcScr_AnimProc", Site::ApProcScript},
      {"StartSpriteAnim", Site::ApCreate},
      {"EndSpriteAnim", Site::ApDelete},
      {"DisplaySpriteAnim", Site::ApUpdate},
      {"PutAnim", Site::ApDisplay},
      {"SetSpriteAnimId", Site::ApSwitch},
      {"StartSpriteAnimProc", Site::ApProcCreate},
      {"gFrameCount", Site::FrameCounter}};
  const Address place(0x02001000);
  for (const auto& [name, site] : names) {
    const Profile bare = builtin_profile(site == Site::FrameCounter ? "FE9" : "GBA");
    EXPECT_EQ(with_symbols(bare, SymbolTable({{place, name}})).at(site), place) << name;
  }
  const SymbolTable two({{place - 16, "funcLut.3", 16}, {place, "funcLut.9", 26 * 4}});
  EXPECT_EQ(with_symbols(builtin_profile("GBA"), two).at(Site::Handlers), place);
}

TEST(PublishedFiles, KeysAndSymbolsMayComeThroughPipes) {
  const Outcome outcome = in_bash(
      R"("$0" info demo:gba --keys <(echo 1 A) --symbols <(echo 08B00000 Mine; echo 08B00010 Too))");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "2 symbols (no$gba)", outcome.out);
}

TEST(PublishedFiles, AConsoleScriptMayEndItsLinesInCrAndNameTheHomeFolder) {
  const TempDir home;
  const Outcome outcome =
      in_bash(R"(printf '# title\rframe 2\rsave-state ~/a.ss1\r' | "$0" debug demo:gba)",
              {"HOME=" + home.path().string()});
  EXPECT_TRUE(exists(home / "a.ss1")) << outcome.out;
}

TEST(UnfinishedRun, ACheckThatIsStoppedDoesNotPass) {
  const TempDir folder;
  const auto recording = folder / "run.rec";
  Process check(
      procscope_command({"check", "demo:gba", "--frames", "100000000", "--record", recording}));
  ASSERT_TRUE(eventually([&] { return exists(recording); }));
  check.signal(SIGTERM);
  const Outcome outcome = check.finish();
  EXPECT_EQ(outcome.status, 2);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "Stopped after ", outcome.err);
}

TEST(UnfinishedRun, AKeyFileThatGoesOnPastTheRunIsWarnedOf) {
  const TempDir folder;
  const auto warning = [&](std::string_view keys) {
    return run_procscope(
               {"check", "demo:gba", "--frames", "10", "--keys", folder.write("a.keys", keys)})
        .err;
  };
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "pass --frames 11", warning("10 A\n"));
  EXPECT_EQ(warning("9 A\n3- B\n"), "");
}

// The sanitizers reserve far more address space than these limits allow.
#ifndef __SANITIZE_ADDRESS__
TEST(ShortOfMemory, AHugeStateIsRefusedAndTheLogIsClosed) {
  const TempDir home;
  std::filesystem::resize_file(home.write("huge.ss1", ""), 400 << 20);
  const Outcome outcome = in_bash(
      R"(cd; ulimit -d 300000; printf 'log a.json\nframe 2\nload-state huge.ss1\n' | "$0" debug demo:gba)",
      {"HOME=" + home.path().string()});
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "not enough memory", outcome.out);
  EXPECT_TRUE(Json::accept(read_text(home / "a.json")));
}

TEST(ShortOfMemory, NoLimitEndsInACrashOrInAdviceToInstallMgba) {
  for (int mebibytes = 200; mebibytes <= 360; mebibytes += 20) {
    const Outcome outcome =
        in_bash(fmt::format(R"(ulimit -v {}000; "$0" info demo:gba)", mebibytes));
    EXPECT_LT(outcome.status, 128) << mebibytes;
    EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "Install mGBA", outcome.err);
  }
}
#endif

}  // namespace
}  // namespace procscope::test
