#include "debuginfo/symbol_file.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "guest/text.h"
#include "tests/formats/sample_run.h"
#include "tests/support/files.h"

namespace procscope::test {
namespace {

SymbolFile parse(std::string_view text, const Memory& memory = {}) {
  return parse_symbols(as_bytes(text), "a.sym", memory);
}

std::string error_reading(std::string_view text) {
  return error_of([&] { parse(text); });
}

std::string sample(const std::string& name) {
  return read_text(source_path("tests/formats/data/symbols/" + name));
}

std::string linked(const std::string& name) {
  return read_text(build_path("tests/formats/" + name));
}

std::string name_at(const SymbolFile& file, std::uint32_t address) {
  return SymbolTable(file.symbols).describe(Address(address));
}

void expect_gba_names(const SymbolFile& file) {
  EXPECT_EQ(name_at(file, 0x08002C7C), "Proc_Start");
  EXPECT_EQ(name_at(file, 0x08002C90), "Script_Battle");
  EXPECT_EQ(name_at(file, 0x02024E68), "gProcArray");
  EXPECT_EQ(file.lines_not_understood, 0U) << file.first_not_understood;
}

Memory rom_with_two_pointers(char region) {
  Bytes rom(0x108);
  rom[0xAF] = static_cast<std::uint8_t>(region);
  std::ranges::copy(Bytes{0x90, 0x2C, 0x00, 0x08, 0x00, 0x30, 0x00, 0x08}, rom.begin() + 0x100);
  return {std::endian::little, {Region::owning(Address(0x08000000), rom)}};
}

struct Sample {
  std::string text;
  std::string format;
  std::size_t symbols;
};

TEST(SymbolFile, EveryGbaFormatGivesTheSameNamesHoweverItWasSaved) {
  for (const Sample& each :
       std::vector<Sample>{{sample("nocash.sym"), "no$gba", 4},
                           {sample("gnu.map"), "GNU ld map", 4},
                           {linked("sample.map"), "lld map", 6},
                           {sample("reference.s"), "reference assembly", 3},
                           {sample("linker.lds"), "linker script", 3},
                           {sample("definitions.event"), "header", 3},
                           {sample("asmmap_FE8.txt"), "FEBuilderGBA asmmap", 4},
                           {sample("nm.txt"), "nm", 4}}) {
    for (const std::string& text : as_people_save(each.text)) {
      SCOPED_TRACE(text);
      const SymbolFile file = parse(text);
      EXPECT_EQ(file.format, each.format);
      EXPECT_EQ(file.symbols.size(), each.symbols);
      expect_gba_names(file);
    }
  }
}

TEST(SymbolFile, EveryGameCubeFormatGivesTheSameNamesAndSizesHoweverItWasSaved) {
  for (const Sample& each : std::vector<Sample>{{sample("dolphin.map"), "Dolphin map", 3},
                                                {sample("codewarrior.map"), "CodeWarrior map", 3},
                                                {sample("symbols.txt"), "decomp-toolkit", 3}}) {
    for (const std::string& text : as_people_save(each.text)) {
      SCOPED_TRACE(text);
      const SymbolFile file = parse(text);
      EXPECT_EQ(file.format, each.format);
      EXPECT_EQ(file.symbols.size(), each.symbols);
      EXPECT_EQ(file.lines_not_understood, 0U);
      EXPECT_EQ(name_at(file, 0x8000CAF0), "Process_Create");
      EXPECT_EQ(name_at(file, 0x802AC6D8), "gProcesses+0x6000");
    }
  }
}

TEST(SymbolFile, ADolphinMapMayHaveAnyNumberOfColumnsAndANameThatLooksLikeOne) {
  for (const std::string columns :
       {"8000caf0", "8000caf0 00000198", "00000000 000198 8000caf0", "8000caf0 000198 8000caf0 16",
        "00000000\t000198\t8000CAF0\t00000100\t4"}) {
    for (const std::string name : {"Process_Create", "facade", "Unit::Move(int, int)"}) {
      std::string text = ".text section layout\n";
      text.append(columns).append(" ").append(name);
      EXPECT_EQ(name_at(parse(text), 0x8000CAF0), name) << columns;
    }
  }
}

TEST(SymbolFile, AnElfGivesStaticsAndSizesAndLosesOnlyAFunctionsThumbBit) {
  const SymbolFile file = parse(linked("sample.elf"));
  expect_gba_names(file);
  EXPECT_EQ(file.symbols.size(), 7U);
  EXPECT_EQ(name_at(file, 0x08002C8E), "helper+0x2");
  EXPECT_EQ(name_at(file, 0x08002C98), "0x08002C98");
  EXPECT_EQ(name_at(file, 0x08001234), "Retail_Func");
  EXPECT_EQ(name_at(file, 0x02024ED5), "gOddByte");
}

TEST(SymbolFile, AnObjectFileGivesOnlyItsAbsoluteSymbols) {
  const SymbolFile file = parse(linked("sample.o"));
  ASSERT_EQ(file.symbols.size(), 1U);
  EXPECT_EQ(name_at(file, 0x08001234), "Retail_Func");
}

TEST(SymbolFile, AStrippedTruncatedOrForeignElfIsNamedAsSuch) {
  EXPECT_HAS(error_reading(linked("stripped.elf")), "before it is stripped");
  const std::string elf = linked("sample.elf");
  for (const std::size_t size : {std::size_t{5}, elf.size() / 2, elf.size() - 1}) {
    EXPECT_HAS(error_reading(elf.substr(0, size)), "truncated");
  }
  EXPECT_HAS(error_reading(read_text("/bin/true")), "neither the GBA's");
}

TEST(SymbolFile, DataKeepsAnOddAddress) {
  EXPECT_EQ(name_at(parse("SET_DATA gTable, 0x8000101"), 0x08000101), "gTable");
  EXPECT_EQ(name_at(parse("0202BCF1 gFlag"), 0x0202BCF1), "gFlag");
  EXPECT_EQ(name_at(parse("fun 0x3000101, Fast"), 0x03000100), "Fast");
}

TEST(SymbolFile, A6cNameListNamesWhatItsKeysPointAtInThisReleaseOfTheGame) {
  for (const std::string& text : as_people_save(sample("6c_name_FE8.txt"))) {
    EXPECT_EQ(name_at(parse(text, rom_with_two_pointers('E')), 0x08002C90), "Script_Battle");
    EXPECT_EQ(name_at(parse(text, rom_with_two_pointers('J')), 0x08002C90), "Script_Japan");
  }
  EXPECT_EQ(name_at(parse("00000104\tThe map", rom_with_two_pointers('E')), 0x08003000), "The map");
  EXPECT_HAS(error_reading(sample("6c_name_FE8.txt")), "with the ROM, 6c_name");
}

TEST(SymbolFile, LinesThatAreNotUnderstoodAreCountedAndTheRestIsRead) {
  const SymbolFile file = parse("My hack's names\n08000100 One\n\n0800010G Two\n08000108 End\x1A");
  EXPECT_EQ(describe(file),
            "a.sym: 2 symbols (no$gba); 5 lines read, 2 not understood (first: line 1)");
  EXPECT_EQ(name_at(file, 0x08000108), "End");
  EXPECT_EQ(parse(std::string("; a \0\n08000100 One", 18)).symbols.size(), 1U);
}

TEST(SymbolFile, AFileWithNoSymbolNamesTheFormats) {
  for (const std::string& text : {std::string(), std::string("hello\n"), std::string(99, '\0')}) {
    EXPECT_HAS(error_reading(text), "a.sym: found no symbol in this file. The formats are ELF");
  }
  EXPECT_HAS(error_reading("\xFF\xFEx"), "UTF-16");
}

TEST(SymbolFile, ANameOverTheLimitIsRefusedAndTheLimitNamed) {
  const std::string longest = "08000100 " + std::string(255, 'a') + "\n";
  const std::string too_long = "08000200 " + std::string(256, 'b') + "\n";
  EXPECT_HAS(describe(parse(longest + too_long)), "1 symbol (");
  EXPECT_HAS(describe(parse(longest + too_long)), "1 name over the limit of 255 bytes");
  EXPECT_HAS(error_reading(too_long), "limit of 255 bytes");
}

TEST(SymbolFile, FilesBesideARomComeWithTheRichestLast) {
  const TempDir folder;
  for (const char* name : {"v1.2.elf", "v1.2.SYM", "v1.2.map", "v1.sym", "other.sym"}) {
    folder.write(name, "");
  }
  const auto found = symbol_files_beside(folder / "v1.2.gba");
  // Where case makes no difference, a file may be found under another spelling.
  EXPECT_TRUE(std::ranges::equal(
      found, std::vector{folder / "v1.2.map", folder / "v1.2.SYM", folder / "v1.2.elf"},
      [](const auto& a, const auto& b) { return std::filesystem::equivalent(a, b); }))
      << testing::PrintToString(found);
}

}  // namespace
}  // namespace procscope::test
