// Saves, savestates and programs that come from other emulators and other builds.

#include <elf.h>
#include <gtest/gtest.h>
#include <zlib.h>

#include <cstring>

#include "guest/file.h"
#include "guest/text.h"
#include "mgba-plugin/files/save_file.h"
#include "tests/mgba-plugin/bare_gba.h"
#include "tests/mgba-plugin/traced_gba.h"
#include "tests/support/files.h"

namespace procscope::test {
namespace {

using namespace std::string_literals;
using testing::IsSubstring;

std::string word_bytes(std::size_t value) {
  return {static_cast<char>(value), static_cast<char>(value >> 8U), static_cast<char>(value >> 16U),
          static_cast<char>(value >> 24U)};
}

std::string nocash_file(const std::string& block) {
  return "NocashGbaBackupMediaSavDataFile\x1A" + std::string(32, '\0') + "SRAM" + block + "STOP" +
         std::string(8, '\0');
}

std::string chip_after(char boots) {
  return "E"s + boots + "\x2A\0"s + std::string(0x7FFC, '\xFF');
}

std::string nocash_plain(char boots) {
  return nocash_file(word_bytes(0) + word_bytes(0x8000) + chip_after(boots));
}

std::string nocash_packed(char boots) {
  return nocash_file(word_bytes(1) + word_bytes(10) + word_bytes(0x8000) + "\4E" + boots +
                     "\x2A\0\x80\xFF\xFC\x7F\0"s);
}

std::string with_clock(char boots) { return chip_after(boots) + "sixteen of clock"; }

TEST(SaveFiles, OfOtherFormatsLoadAndAreWrittenBackInTheirOwn) {
  for (const auto file_after : {nocash_plain, nocash_packed, with_clock}) {
    EXPECT_TRUE(as_text(mgba::parse_save_file(as_bytes(file_after(1))).memory) == chip_after(1));
    const TempDir folder;
    const auto path = folder.write("demo.sav", file_after(1));
    TracedGba game(open_cartridge(load_demo("demo"), {.battery = path, .keep_battery = true}));
    game.run(5);
    game.target->player()->store_battery();
    EXPECT_TRUE(read_text(path) == file_after(2));
  }
}

TEST(SaveFiles, NocashsShortRunsAreUnpackedAndAnyMemorySurvivesPacking) {
  mgba::SaveFile save = mgba::parse_save_file(
      as_bytes(nocash_file(word_bytes(1) + word_bytes(7) + word_bytes(8) + "\x85x\3abc\0"s)));
  EXPECT_EQ(as_text(save.memory), "xxxxxabc");

  save.memory.assign(0x20000, 0);
  for (std::size_t i = 0; i < 0x8000; ++i) {
    save.memory[i] = static_cast<std::uint8_t>(i / (i / 0x400 + 1));
  }
  EXPECT_TRUE(mgba::parse_save_file(serialize(save)).memory == save.memory);
}

TEST(SaveFiles, OfNocashsThatAreCutShortAreRefused) {
  const std::string whole = nocash_packed(1);
  for (std::size_t size = 32; size < whole.find("STOP"); ++size) {
    EXPECT_EQ(error_of([&] { mgba::parse_save_file(as_bytes(whole.substr(0, size))); }),
              "this save of no$gba's is damaged or cut short.");
  }
}

/// A game at frame 40, and its state with no picture round it.
class ForeignStates : public testing::Test {
 protected:
  ForeignStates() {
    saved.run(40);
    state = as_text(saved.target->states()->checkpoint().machine).substr(0, 0x61000);
    saved.run(10);
  }

  /// The warnings at the load. The game has to go on as the saved one did.
  std::vector<std::string> load(const std::string& file, Rom rom = load_demo("demo")) const {
    TracedGba game(open_cartridge(std::move(rom)));
    game.target->states()->import_state(as_bytes(file));
    game.run(10);
    EXPECT_EQ(game.target->states()->checksum(), saved.target->states()->checksum());
    return game.target->player()->take_warnings();
  }

  TracedGba saved{"demo"};
  std::string state;
};

TEST_F(ForeignStates, OfANewerMgbaLoadWithAWarning) {
  EXPECT_TRUE(load(state).empty());
  state[0] = 0x0B;
  const auto warnings = load(state);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_PRED_FORMAT2(IsSubstring, "from a newer mGBA", warnings[0]);
}

TEST_F(ForeignStates, OfAnotherBuildLoadWithAWarning) {
  Rom rebuilt = load_demo("demo");
  rebuilt.bytes.resize(rebuilt.bytes.size() + 4, 1);
  const auto warnings = load(state, rebuilt);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_PRED_FORMAT2(IsSubstring, "from another build of demo.gba", warnings[0]);
}

TEST_F(ForeignStates, OfRetroArchLoadPlainOrCompressed) {
  const std::string plain = "RASTATE\1RPLY" + word_bytes(3) + "abc\0\0\0\0\0MEM "s +
                            word_bytes(state.size()) + state + "END " + word_bytes(0);
  EXPECT_TRUE(load(plain).empty());

  constexpr std::size_t kChunk = 0x20000;
  std::string zipped = "#RZIPv\1#" + word_bytes(kChunk) + word_bytes(plain.size()) + word_bytes(0);
  for (std::size_t at = 0; at < plain.size(); at += kChunk) {
    const auto chunk = as_bytes(std::string_view(plain).substr(at, kChunk));
    Bytes stream(2 * kChunk);
    uLongf size = stream.size();
    ASSERT_EQ(compress(stream.data(), &size, chunk.data(), chunk.size()), Z_OK);
    zipped += word_bytes(size) + std::string(as_text(stream).substr(0, size));
  }
  EXPECT_TRUE(load(zipped).empty());

  for (const std::string& file : {plain, zipped}) {
    EXPECT_EQ(error_of([&] { load(file.substr(0, file.size() / 2)); }),
              "this savestate of RetroArch's is damaged or cut short.");
  }
}

TEST(Multiboot, AnImageIsRefusedAsOne) {
  // The header branches to 0xC0, and that past the multiboot fields to an endless loop.
  std::string image(0x400, '\0');
  image.replace(0, 4, word_bytes(0xEA00002E));
  image[0xB2] = '\x96';
  image.replace(0xC0, 4, word_bytes(0xEA00000E));
  image.replace(0x100, 4, word_bytes(0xEAFFFFFE));
  const TempDir folder;
  const Rom rom = load_rom(folder.write("link.gba", image));
  EXPECT_PRED_FORMAT2(IsSubstring, "multiboot", error_of([&] { open_cartridge(rom); }));
}

TEST(Multiboot, AnElfIsRefusedAsOne) {
  std::string elf = read_text(demo_rom("demo").replace_extension(".elf"));
  Elf32_Ehdr header{};
  std::memcpy(&header, elf.data(), sizeof header);
  elf.replace(offsetof(Elf32_Ehdr, e_entry), 4, word_bytes(0x020000C0));
  for (std::size_t i = 0; i < header.e_phnum; ++i) {
    elf.replace(header.e_phoff + i * sizeof(Elf32_Phdr) + offsetof(Elf32_Phdr, p_paddr), 4,
                word_bytes(0x02000000));
  }
  EXPECT_PRED_FORMAT2(IsSubstring, "is a multiboot program",
                      error_of([&] { rom_from_elf(as_bytes(elf), "link.elf"); }));
}

}  // namespace
}  // namespace procscope::test
