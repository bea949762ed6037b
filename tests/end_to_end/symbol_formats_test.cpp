#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "guest/text.h"
#include "tests/support/process.h"

namespace procscope::test {
namespace {

namespace fs = std::filesystem;
using Names = std::map<std::uint32_t, std::string>;

/// The demo's scripts as llvm-nm, and not procscope, reads them from its ELF.
Names demo_scripts() {
  std::istringstream lines(Process({"llvm-nm", build_path("demo/gba/demo.elf")}).finish().out);
  Names scripts;
  for (std::string address, kind, name; lines >> address >> kind >> name;) {
    if (name.starts_with("ProcScr_")) {
      scripts[static_cast<std::uint32_t>(std::stoul(address, nullptr, 16))] = name;
    }
  }
  return scripts;
}

/// `line` takes an address, a name and a ROM offset.
std::string listed(const Names& names, std::string_view line) {
  std::string text;
  for (const auto& [address, name] : names) {
    text += fmt::format(fmt::runtime(line), address, name, address - 0x08000000);
  }
  return text;
}

/// The `symbol` of each proc that `show` lists, by its script; "" for none.
Names shown(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"show", "--json", "--frames", "100"});
  const Outcome outcome = run_procscope(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  const auto json = nlohmann::json::parse(outcome.out);
  Names names;
  for (const auto& proc : json.at("procs")) {
    const auto script = std::stoul(proc.at("script").get<std::string>(), nullptr, 16);
    names[static_cast<std::uint32_t>(script)] = proc["symbol"].is_null() ? "" : proc["symbol"];
  }
  EXPECT_GE(names.size(), 4U);
  return names;
}

class Symbols : public testing::Test {
 protected:
  void expect_all_named(const Names& names) const {
    for (const auto& [script, name] : names) EXPECT_EQ(name, scripts.at(script));
  }

  const TempDir folder;
  const fs::path rom = folder.write("hack.gba", read_text(build_path("demo/gba/demo.gba")));
  const Names scripts = demo_scripts();
};

TEST_F(Symbols, EachFormatNamesTheSameProcs) {
  for (const auto& [script, name] : shown({rom})) EXPECT_EQ(name, "");
  expect_all_named(shown({rom, "--symbols", build_path("demo/gba/demo.elf")}));

  for (const std::string_view line :
       {"{0:08X} {1}", "{0:08x} {1},00000008", "                0x{0:016x}                {1}",
        "SET_DATA {1}, 0x{0:X}", "dat 0x{0:X}, {1} @ a script", "{1} = 0x{0:08X};",
        "#define {1} 0x{2:X}", "{0:08X}\t{1}\tr0=proc", "{0:08x} 00000008 {0:08x} 0 {1}",
        "  00000000 000008 {0:08x} 00000100  4 {1} \tprocs.o",
        "{1} = .rodata:0x{0:08X}; // type:object size:0x8"}) {
    SCOPED_TRACE(line);
    const std::string text = "\xEF\xBB\xBF\r\n" + listed(scripts, std::string(line) + "\r\n");
    expect_all_named(shown({rom, "--symbols", folder.write("names.txt", text)}));
  }
}

TEST_F(Symbols, A6cNameListNamesProcsThroughPointersInTheRom) {
  std::string bytes = read_text(rom);
  std::string list;
  for (const auto& [address, name] : scripts) {
    list += fmt::format("{:X}={}\r\n", bytes.size(), name);
    for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(address >> shift);
  }
  expect_all_named(
      shown({folder.write("hack.gba", bytes), "--symbols", folder.write("6c_name_FE8.txt", list)}));
}

TEST_F(Symbols, AFileBesideTheRomIsLoadedUnaskedAndALaterOneWins) {
  folder.write("hack.sym", listed(scripts, "{0:08X} {1}\n") + "what is this\n");
  expect_all_named(shown({rom}));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "1 not understood", run_procscope({"info", rom}).out);

  const fs::path later = folder.write("later.sym", listed(scripts, "{0:08X} New{1}\n"));
  for (const auto& [script, name] : shown({rom, "--symbols", later})) {
    EXPECT_EQ(name, "New" + scripts.at(script));
  }
}

TEST_F(Symbols, HostileNamesStayTextInJsonCsvAndTheTerminal) {
  const std::string name = "=\"a\",\\ \x1B[2J\a{}%n\u202E";
  folder.write("hack.sym", listed(scripts, "{0:08X}\t=\"a\",\\ \x1B[2J\a{{}}%n\u202E\n"));
  for (const auto& [script, symbol] : shown({rom})) EXPECT_EQ(symbol, name);

  // The game's own name for a proc.
  std::string bytes = read_text(rom);
  const std::size_t text = bytes.find(std::string("Cursor\0", 7));
  ASSERT_NE(text, std::string::npos);
  folder.write("hack.gba", bytes.replace(text, 6, "@\x1B[2J\xFF"));

  std::string seen =
      run_procscope({"show", rom}).out + run_procscope({"profile", rom, "--frames", "100"}).out;
  seen += run_procscope({"debug", rom}, "frame 100\nstep\ntree\nlist\nproc\nwhy\nap\nwhere\n").out;
  for (const char* log : {"a.txt", "a.csv", "a.jsonl", "a.json"}) {
    run_procscope({"log", rom, "--frames", "100", "--instructions", "-o", folder / log});
    seen += read_text(folder / log);
  }
  EXPECT_PRED_FORMAT2(testing::IsSubstring, R"(@\x1B[2J\xFF)", seen);
  for (const std::string& line : lines_of(seen)) ASSERT_EQ(line, printable(line));

  EXPECT_TRUE(nlohmann::json::accept(read_text(folder / "a.json")));
  for (const std::string& line : lines_of(read_text(folder / "a.jsonl"))) {
    ASSERT_TRUE(nlohmann::json::accept(line)) << line;
  }
  EXPECT_PRED_FORMAT2(testing::IsSubstring, R"(,"'@\x1B[2J\xFF","'=""a"",\ \x1B[2J\x07{}%n)",
                      read_text(folder / "a.csv"));
}

}  // namespace
}  // namespace procscope::test
