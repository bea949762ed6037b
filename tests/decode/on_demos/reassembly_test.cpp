#include <gtest/gtest.h>

#include <algorithm>

#include "debuginfo/symbol_file.h"
#include "decode/disassembly.h"
#include "decode/profile_file.h"
#include "guest/file.h"
#include "guest/format.h"
#include "mgba-plugin/cartridge.h"
#include "tests/support/process.h"

namespace procscope {
namespace {

/// Where the test links what it assembles: in neither console's memory.
constexpr Address kLinkedAt{0x40000000};

struct Demo {
  Profile profile;
  Memory memory;
  SymbolTable symbols;
  std::string target, macros;
  /// Every script and AP definition.
  std::vector<Symbol> subjects;
};

bool is_script(const Symbol& symbol) {
  return symbol.name.starts_with("ProcScr_") || symbol.name.starts_with("E_") ||
         symbol.name == "GameController";
}

Demo with_symbols_from(Demo demo, const std::filesystem::path& elf) {
  demo.symbols = SymbolTable(read_symbol_file(elf).symbols);
  std::ranges::copy_if(demo.symbols.all(), std::back_inserter(demo.subjects),
                       [](const Symbol& s) { return is_script(s) || s.name.starts_with("Ap_"); });
  return demo;
}

Demo gba_demo(const std::string& name) {
  const auto elf = test::build_path("demo/gba/" + name + ".elf");
  const Region rom = Region::owning(Address(0x08000000), load_rom(elf).bytes);
  return with_symbols_from({builtin_profile("FE8U"),
                            Memory(std::endian::little, {rom}),
                            {},
                            "thumbv4t-none-eabi",
                            test::read_text(test::source_path("tests/decode/on_demos/gba.macros")),
                            {}},
                           elf);
}

Demo gc_demo(const std::string& name) {
  // A DOL begins with the file offsets, the addresses and the sizes of its 18 sections.
  const Bytes dol = read_file(test::build_path("demo/gc/" + name + ".dol"), "DOL", 32 * kMebibyte);
  const Memory header(std::endian::big, {Region{Address(), dol, nullptr}});
  std::vector<Region> sections;
  for (Address entry; entry < Address(0x48); entry = entry + 4) {
    const auto first = dol.begin() + header.u32(entry).value();
    sections.push_back(Region::owning(header.pointer(entry + 0x48),
                                      Bytes(first, first + header.u32(entry + 0x90).value())));
  }
  return with_symbols_from({builtin_profile("FE9U"),
                            Memory(std::endian::big, sections),
                            {},
                            "powerpc-none-eabi",
                            test::read_text(test::source_path("tests/decode/on_demos/fe9.macros")),
                            {}},
                           test::build_path("demo/gc/" + name + ".elf"));
}

void run(const std::vector<std::string>& command) {
  const test::Outcome outcome = test::Process(command).finish();
  if (outcome.status != 0) throw std::runtime_error(outcome.err);
}

/// Disassembles every subject, knowing only `known`, and builds that with clang. The result begins
/// with the address and size of each.
Memory assemble(const Demo& demo, const SymbolTable& known, const std::string& macros) {
  std::string source;
  std::string index;
  for (const Symbol& subject : demo.subjects) {
    const auto disassemble = is_script(subject) ? disassemble_script : disassemble_ap;
    std::string text =
        disassemble({demo.memory, demo.profile, known}, subject.address, Syntax::C).text;
    // The copy gets a name of its own, so that operands still mean the originals.
    const std::size_t end = text.find("[] =");
    const std::size_t begin = text.rfind(' ', end) + 1;
    const std::string copy = fmt::format("copy_{:X}", subject.address.value());
    source += text.replace(begin, end - begin, copy);
    index += fmt::format("(u32){0}, sizeof {0}, ", copy);
  }

  std::string declarations = "typedef unsigned short u16; typedef unsigned u32;\n";
  std::string layout =
      fmt::format("SECTIONS {{ .all {} : {{ *(.index) *(.rodata* .sdata*) }} }}\n", kLinkedAt);
  for (const Symbol& symbol : known.all()) {
    if (known.find(symbol.name) != &symbol ||
        (source.find(symbol.name + ')') == std::string::npos &&
         source.find(symbol.name + ',') == std::string::npos)) {
      continue;
    }
    const bool thumb = demo.profile.thumb && !is_script(symbol);
    declarations += fmt::format("extern const char {}[];\n", symbol.name);
    layout += fmt::format("{} = {};\n", symbol.name, symbol.address + (thumb ? 1 : 0));
  }
  const test::TempDir folder;
  const auto c = folder.write(
      "copy.c", declarations + macros + source +
                    "__attribute__((section(\".index\"))) const u32 all[] = {" + index + "};\n");
  run({"clang", "--target=" + demo.target, "-Wall", "-Werror", "-c", c, "-o", folder / "copy.o"});
  run({"ld.lld", "--oformat=binary", "-e", "all", "-T", folder.write("copy.ld", layout),
       folder / "copy.o", "-o", folder / "copy.bin"});
  return {demo.memory.byte_order(),
          {Region::owning(kLinkedAt, read_file(folder / "copy.bin", "result", kMebibyte))}};
}

/// A text's address is the linker's to choose, so a pointer to one counts by what it points at.
void expect_same(const Demo& demo, const Symbol& subject, const Memory& built, Address copy,
                 std::uint32_t size) {
  const std::uint32_t width = is_script(subject) ? 4 : 2;
  for (std::uint32_t offset = 0; offset < size; offset += width) {
    const Address was(demo.memory.read(subject.address + offset, width).value());
    const Address is(built.read(copy + offset, width).value());
    if (built.contains(is)) {
      ASSERT_EQ(built.text(is), demo.memory.text(was)) << subject.name << '+' << offset;
    } else {
      ASSERT_EQ(is.value(), was.value()) << subject.name << '+' << offset;
    }
  }
}

void expect_reassembly(const Demo& demo, const SymbolTable& known, const std::string& macros) {
  ASSERT_GE(demo.subjects.size(), 20U);
  const Memory built = assemble(demo, known, macros);
  Address entry = kLinkedAt;
  for (const Symbol& subject : demo.subjects) {
    const std::uint32_t size = built.u32(entry + 4).value();
    // With no symbol, nothing says where a script ends.
    if (&known == &demo.symbols || !is_script(subject)) {
      EXPECT_EQ(size, subject.size) << subject.name;
    }
    expect_same(demo, subject, built, built.pointer(entry), size);
    entry = entry + 8;
  }
}

TEST(Reassembly, EveryScriptAndApDefinitionOfTheDemosBuildsBackToItsBytes) {
  for (const char* name : {"demo", "crowded", "missing-label", "bad-opcode", "bad-callback"}) {
    SCOPED_TRACE(name);
    for (const Demo& demo : {gba_demo(name), gc_demo(name)}) {
      expect_reassembly(demo, demo.symbols, demo.macros);
    }
  }
}

TEST(Reassembly, ItDoesWithNoSymbolsToo) {
  for (const Demo& demo : {gba_demo("demo"), gc_demo("demo")}) {
    expect_reassembly(demo, SymbolTable(), demo.macros);
  }
}

TEST(Reassembly, ItDoesWithTheMacrosThatProcscopePrintsToo) {
  for (const Demo& demo : {gba_demo("demo"), gc_demo("demo")}) {
    expect_reassembly(demo, demo.symbols, script_macros(demo.profile, Syntax::C));
  }
}

std::vector<std::string_view> problems_of(const Demo& demo) {
  std::vector<std::string_view> kinds;
  for (const Symbol& subject : demo.subjects) {
    const auto disassemble = is_script(subject) ? disassemble_script : disassemble_ap;
    const Guest guest{demo.memory, demo.profile, demo.symbols};
    for (const Problem& problem : disassemble(guest, subject.address, Syntax::C).problems) {
      kinds.push_back(problem.kind);
    }
  }
  return kinds;
}

TEST(StaticChecks, TheHealthyDemosHaveNoProblemAndEachFaultyOneHasItsOwn) {
  EXPECT_EQ(problems_of(gba_demo("demo")), std::vector<std::string_view>());
  EXPECT_EQ(problems_of(gc_demo("demo")), std::vector<std::string_view>());
  for (const char* kind : {"missing-label", "bad-opcode", "bad-callback"}) {
    EXPECT_EQ(problems_of(gba_demo(kind)), std::vector<std::string_view>{kind});
    EXPECT_EQ(problems_of(gc_demo(kind)), std::vector<std::string_view>{kind});
  }
}

}  // namespace
}  // namespace procscope
