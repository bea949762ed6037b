// Text from an ELF, a raws file or the game itself never reaches a terminal as control codes.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/end_to_end/program.h"

namespace procscope::test {
namespace {

using testing::HasSubstr;

class HostileText : public testing::Test {
 protected:
  HostileText() {
    std::string bytes = read_text(build_path("demo/gba/assert-fail.elf"));
    for (const std::string_view plain :
         {"Loader_Check", "assert_fail.c", "too many units", "victories", "ProcScr_Loader"}) {
      const std::string hostile = plain[0] + std::string("\x1B[2J%n\"\a");
      for (std::size_t at = 0; (at = bytes.find(plain, at)) != std::string::npos;) {
        bytes.replace(at, hostile.size(), hostile);
      }
    }
    elf = folder.write("hack.elf", bytes).string();
  }

  static void expect_only_text(const std::string& output) {
    EXPECT_EQ(output.find_first_of("\x1B\a"), std::string::npos) << output;
  }

  const std::string script =
      "continue 300\nfindings\nwhy\nstack\ngoto finding 1\ncode\nproc Loader\nmemory gGame\n"
      "blame 0x04FFF700\nstepi\nout\nbacki\ntree\nlist Loader\n";
  const TempDir folder;
  std::string elf;
};

TEST_F(HostileText, StaysTextInTheConsole) {
  Process console(procscope_command({"debug", elf}));
  console.write(script);
  const Outcome outcome = console.finish();
  expect_only_text(outcome.out + outcome.err);
  for (const char first : {'L', 'a', 't', 'v', 'P'}) {
    EXPECT_THAT(outcome.out, HasSubstr(first + std::string(R"(\x1B[2J%n)")));
  }
}

TEST_F(HostileText, StaysTextInJsonCsvAndStatistics) {
  Process console(procscope_command({"debug", elf, "--json"}));
  console.write(script);
  const std::string replies = console.finish().out;
  expect_only_text(replies);
  EXPECT_EQ(json_lines(replies).size(), lines_of(script).size());

  for (const char* name : {"run.csv", "run.jsonl"}) {
    run_procscope({"log", elf, "-o", folder / name, "--frames", "130"});
    expect_only_text(read_text(folder / name));
    EXPECT_THAT(read_text(folder / name), HasSubstr("[2J%n"));
  }
  const std::string stats = run_procscope({"stats", folder / "run.jsonl", "Loader"}).out;
  expect_only_text(stats);
  EXPECT_THAT(stats, HasSubstr("Loader"));
}

TEST_F(HostileText, StaysTextInGdb) {
  // GDB gets no ELF, so every name that it prints is from us.
  const std::string connect =
      fmt::format(R"(target remote | "{}" gdb "{}")", build_path("bin/procscope").string(), elf);
  const Outcome outcome = Process({"gdb-multiarch", "-nx", "-batch", "-ex", connect, "-ex",
                                   "continue", "-ex", "monitor stack"})
                              .finish();
  expect_only_text(outcome.out + outcome.err);
  EXPECT_THAT(outcome.out + outcome.err, HasSubstr(R"(t\x1B[2J%n)"));
}

TEST_F(HostileText, StaysTextWhenItIsTheNameOfARaw) {
  folder.write("mine.txt", "S\x1B[2J, 0x000A0E20, 32, -game:FE8\n");
  folder.write("\x1B[2J.txt", "\x1B[2J\n");
  const Outcome outcome = run_procscope(
      {"disasm", "demo:gba/event-error", "--event", "Ford_Farewell", "--raws", folder.path()});
  expect_only_text(outcome.out + outcome.err);
  EXPECT_THAT(outcome.err, HasSubstr(R"(\x1B[2J.txt)"));
}

}  // namespace
}  // namespace procscope::test
