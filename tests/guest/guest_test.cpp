#include <gtest/gtest.h>

#include "guest/error.h"
#include "guest/file.h"
#include "guest/memory.h"
#include "guest/symbols.h"
#include "guest/text.h"
#include "tests/support/files.h"

namespace procscope {
namespace {

TEST(Memory, ReadsInTheGuestsByteOrderAndNeverPastARegion) {
  const std::vector<Region> regions = {Region::owning(Address(0x100), {1, 2, 3, 4}),
                                       Region::owning(Address(0x104), {5, 6, 7, 8})};
  const Memory little(std::endian::little, regions);
  EXPECT_EQ(little.u32(Address(0x100)), 0x04030201U);
  EXPECT_EQ(Memory(std::endian::big, regions).u32(Address(0x100)), 0x01020304U);
  EXPECT_FALSE(little.u32(Address(0x102)));
  EXPECT_FALSE(little.u8(Address(0xFF)));
  EXPECT_FALSE(little.contains(Address(0x104), 0xFFFFFFFF));
}

TEST(Memory, AFrozenRangeStaysWhileTheRestFollowsTheGuest) {
  Bytes live = {1, 1, 1, 1};
  const Memory memory(std::endian::little, {{Address(0x100), live, nullptr}});
  const std::array ranges = {AddressRange{Address(0x100), 2}};
  const Memory frozen = memory.frozen(ranges);
  live.assign(4, 9);
  EXPECT_EQ(frozen.u8(Address(0x101)), 1);
  EXPECT_EQ(frozen.u8(Address(0x102)), 9);
}

TEST(Address, IsReadAsHackersWriteItButAShortWordMayBeAName) {
  for (const char* text : {"0x0859168C", "0X859168c", "$859168C", "0859168c"}) {
    EXPECT_EQ(parse_address(text), Address(0x0859168C)) << text;
  }
  for (const char* text : {"Fade", "FADE", "", "0x", "0x123456789"}) {
    EXPECT_FALSE(parse_address(text)) << text;
  }
}

TEST(Symbols, NameAnAddressOnlyWithinTheirSizeAndPreferGlobals) {
  const SymbolTable symbols(
      {{Address(0x1000), "Global", 0x20}, {Address(0x1000), "local", 0, true}});
  EXPECT_EQ(symbols.describe(Address(0x1000)), "Global");
  EXPECT_EQ(symbols.describe(Address(0x101C)), "Global+0x1C");
  EXPECT_EQ(symbols.describe(Address(0x1020)), "0x00001020");
  EXPECT_EQ(symbols.find("local")->address, Address(0x1000));
}

TEST(Text, ControlCodesAndBrokenUtf8AreSpelledOut) {
  EXPECT_EQ(printable("é\x1B[2J\n\xFF\xC2\x9B"), "é\\x1B[2J\\x0A\\xFF\\xC2\\x9B");
}

TEST(Text, WildcardsMatchAnyRunInAnyCase) {
  EXPECT_TRUE(matches_wildcard("proc*_fade*", "ProcScr_FadeIn"));
  EXPECT_FALSE(matches_wildcard("*Fade", "ProcScr_FadeIn"));
}

TEST(File, OneOverItsLimitIsRefusedByName) {
  const test::TempDir folder;
  const auto path = folder.write("big", std::string(kMebibyte + 1, 'x'));
  EXPECT_EQ(read_file(path, "ROM", 2 * kMebibyte).size(), kMebibyte + 1);
  try {
    read_file(path, "ROM", kMebibyte);
    FAIL();
  } catch (const Error& error) {
    EXPECT_NE(std::string(error.what()).find("1 MiB"), std::string::npos) << error.what();
  }
}

}  // namespace
}  // namespace procscope
