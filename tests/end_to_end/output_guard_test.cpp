#include <fmt/core.h>
#include <gtest/gtest.h>

#include "commands/commands.h"
#include "formats/file_types.h"
#include "tests/end_to_end/program.h"

namespace procscope::test {
namespace {

std::string naming(std::string_view command, const std::filesystem::path& path) {
  return fmt::format("{} {}\n", command, quote_argument(path.string()));
}

std::vector<bool> accepted(const std::vector<Json>& replies) {
  std::vector<bool> flags(replies.size());
  std::transform(replies.begin(), replies.end(), flags.begin(),
                 [](const Json& reply) { return reply.at("ok").get<bool>(); });
  return flags;
}

TEST(OutputGuard, TheConsoleWritesOverNothingThatTheRunReadsAndNothingOfAnotherKind) {
  const TempDir folder;
  const auto keys = folder.write("in.keys", "# procscope keys 1\n3 A\n");
  const auto names = folder.write("names.txt", "08000100 Hack\n");
  const auto source = folder.write("main.c", "int main() {}\n");
  const auto notes = folder.write("notes.txt", "to do\n");
  const auto rom = folder.write("hack.gba", read_text(build_path("demo/gba/demo.gba")));
  const auto replay = folder / "in.rec";
  procscope_json({"check", "demo:gba", "--frames", "20", "--record", replay});
  std::filesystem::create_symlink(rom, folder / "soft.ss1");
  std::filesystem::create_hard_link(rom, folder / "hard.ss1");
  std::filesystem::create_symlink("hack.sav", folder / "dangling.txt");
  const std::vector files = {keys, names, source, notes, rom, replay};
  std::vector<std::string> before(files.size());
  std::ranges::transform(files, before.begin(), read_text);

  const auto replies = console_json(
      {"demo:gba", "--replay", replay, "--keys", keys, "--symbols", names},
      naming("record", replay) + naming("record-keys", keys) + naming("record-keys", source) +
          naming("log", names) + naming("log", notes) + naming("log", folder / "dangling.txt") +
          naming("save-state", folder / "soft.ss1") + naming("save-state", folder / "hard.ss1"));

  EXPECT_EQ(accepted(replies), std::vector(8, false));
  for (std::size_t i = 0; i < files.size(); ++i)
    EXPECT_TRUE(read_text(files[i]) == before[i]) << files[i];
  EXPECT_FALSE(std::filesystem::exists(folder / "hack.sav"));
}

TEST(OutputGuard, AFileThatIsBeingWrittenIsRefusedUnderAnyName) {
  const TempDir folder;
  const auto replies = console_json({"demo:gba"}, naming("log", folder / "x.jsonl") + "frame 20\n" +
                                                      naming("log", folder / "./x.jsonl") +
                                                      naming("record", folder / "x.jsonl"));
  EXPECT_EQ(accepted(replies), (std::vector{true, true, false, false}));
  EXPECT_GT(json_lines(read_text(folder / "x.jsonl")).size(), 2);

  const Outcome both = run_procscope(
      {"log", "demo:gba", "--frames", "1", "-o", folder / "y.txt", "--record", folder / "./y.txt"});
  EXPECT_EQ(both.status, 2);
  EXPECT_FALSE(std::filesystem::exists(folder / "y.txt"));
}

TEST(OutputGuard, EachWriterReplacesAFileThatItWroteBefore) {
  const TempDir folder;
  std::string script = "frame 2\n";
  for (const char* name : {"a.jsonl", "a.csv", "a.txt", "a.json"})
    script += naming("log", folder / name);
  script += naming("record", folder / "a.rec") + naming("record-keys", folder / "a.keys") +
            naming("save-state", folder / "a.ss1") + "log off\nrecord off\nrecord-keys off\n";
  EXPECT_EQ(accepted(console_json({"demo:gba"}, script + script)), std::vector(22, true));
}

TEST(OutputGuard, WhateverOpensAsAGameIsOfferedByTheDialogAndNeverWritten) {
  const TempDir folder;
  for (const std::string extension : {".agb", ".gcz", ".ciso", ".wia", ".tgc", ".s02", ".sav"}) {
    EXPECT_EQ(std::ranges::count(target_extensions(), extension), 1) << extension;
    const auto path = folder / ("game" + extension);
    EXPECT_EQ(run_procscope({"check", "demo:gba", "--frames", "1", "--record", path}).status, 2);
    EXPECT_FALSE(std::filesystem::exists(path));
  }
}

}  // namespace
}  // namespace procscope::test
