#include "formats/log_file.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/formats/sample_run.h"
#include "tests/support/files.h"
#include "tests/support/process.h"

namespace procscope::test {
namespace {

std::vector<Record> life_named(const std::string& name) {
  return {{0, 0, ProcStarted{.id = 1, .name = name, .symbol = name}},
          {0, 0, ProcExecuted{1, Address(0x08000100), name}},
          {1, 0, ProcEnded{.id = 1, .name = name, .frames = 1}}};
}

TEST(LogFile, JsonlHasALineForEachRecordWithNullForWhatIsUnknown) {
  const TempDir folder;
  const auto lines = lines_of(write_log(folder / "run.JSONL", sample_records()));
  const auto released = lines_of(read_text(source_path("tests/formats/data/v1/run.jsonl")));
  ASSERT_EQ(lines.size(), released.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    auto expected = nlohmann::json::parse(released[i]);
    const std::string event = expected.at("event");
    if (event == "start") expected["by"] = nullptr;
    if (event == "start" || event == "end") {
      for (const char* key : {"caller_symbol", "instruction", "instruction_symbol"}) {
        expected[key] = nullptr;
      }
    }
    if (event.starts_with("ap_")) expected["symbol"] = nullptr;
    EXPECT_EQ(nlohmann::json::parse(lines[i]), expected);
  }
}

TEST(LogFile, CsvHasARowForEachLifetimeAndNoEndForTheLiving) {
  const TempDir folder;
  EXPECT_EQ(write_log(folder / "run.csv", sample_records()),
            "id,name,symbol,script,address,parent,tree,start_frame,start_caller,existing,exact,"
            "end_frame,frames,reason,by,end_caller,gap\n"
            "2,,,0x08592000,0x02024ED4,1,3,2,0x08002C7C,false,true,30,28,ended,1,0x08002D6C,\n"
            "1,\"Battle\",\"Script_Battle\",0x08591000,0x02024E68,,3,0,,true,true,,,,,,"
            "\"a state was loaded\"\n");
}

TEST(LogFile, TextIsIndentedByDepth) {
  const TempDir folder;
  EXPECT_EQ(write_log(folder / "run.txt", sample_records()), R"(procscope log of FE8U, exact
  frame  event
      0  start Battle #1 in tree 3, already alive
      2    Battle #1 0x08591008  START_CHILD 0x08592000
      2    start 0x08592000 #2, from 0x08002C7C
      2      start AP 0 0x08A00000, by 0x08592000 #2
     30  end AP 0 0x08A00000
     30    end 0x08592000 #2 after 28 frames (ended), by Battle #1, from 0x08002D6C
     60  gap: a state was loaded
)");
}

TEST(LogFile, PerfettoHasMatchedAsyncSlicesAndCountersInMicroseconds) {
  const TempDir folder;
  std::vector<std::string> slices;
  std::vector<int> procs_alive;
  for (const auto& event : nlohmann::json::parse(write_log(folder / "a.json", sample_records()))) {
    EXPECT_TRUE(event.at("pid").is_number());
    if (event.at("ph") == "C" && event.at("name") == "procs") {
      procs_alive.push_back(event.at("args").at("alive"));
    } else if (event.at("ph") == "b" || event.at("ph") == "e") {
      slices.push_back(
          nlohmann::json{event["ph"], event["cat"], event["id"], event["name"], event["ts"]}
              .dump());
    }
  }
  EXPECT_EQ(procs_alive, (std::vector{1, 2, 1}));
  EXPECT_EQ(slices, (std::vector<std::string>{R"(["b","proc","1","Battle",0.0])",
                                              R"(["b","proc","2","0x08592000",33500.0])",
                                              R"(["b","ap","0","AP 0x08A00000",34000.0])",
                                              R"(["e","ap","0","AP 0x08A00000",500000.0])",
                                              R"(["e","proc","2","0x08592000",501000.0])"}));
}

TEST(LogFile, AHostileNameComesBackFromJsonAsItWas) {
  const TempDir folder;
  const std::string name = "\"},\n{\\ \x1B[2J\x7F \u009B \u202E é";
  const std::string text = write_log(folder / "a.jsonl", life_named(name));
  EXPECT_TRUE(
      std::ranges::all_of(text, [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); }));
  EXPECT_EQ(nlohmann::json::parse(lines_of(text).at(1)).at("name"), name);
  EXPECT_TRUE(nlohmann::json::accept(write_log(folder / "a.json", life_named(name))));
}

TEST(LogFile, BytesThatAreNotUtf8BecomeReplacementCharactersInJson) {
  const TempDir folder;
  const auto lines = lines_of(write_log(folder / "a.jsonl", life_named("x\xFFy")));
  EXPECT_EQ(nlohmann::json::parse(lines.at(1)).at("name"), "x\uFFFDy");
}

TEST(LogFile, ANameInCsvIsQuotedAndNeverAFormula) {
  const TempDir folder;
  for (const auto& [name, cell] :
       std::vector<std::pair<std::string, std::string>>{{"=1+1", R"("'=1+1")"},
                                                        {" +1", R"("' +1")"},
                                                        {"-1", R"("'-1")"},
                                                        {"@SUM(A1)", R"x("'@SUM(A1)")x"},
                                                        {"\t=1", R"("\x09=1")"},
                                                        {"a\",b\n", R"("a"",b\x0A")"}}) {
    EXPECT_HAS(write_log(folder / "a.csv", life_named(name)), "\n1," + cell + ",");
  }
}

TEST(LogFile, TextHasNoControlCodes) {
  const TempDir folder;
  const std::string text = write_log(folder / "a.txt", life_named("\x1B[2J{}\n"));
  EXPECT_EQ(text.find('\x1B'), std::string::npos);
  EXPECT_HAS(text, R"(start \x1B[2J{}\x0A #1)");
}

TEST(LogFile, ARecordReachesTheFileWhileTheGameStandsStill) {
  const TempDir folder;
  const auto log = open_log(folder / "a.jsonl", {"FE8U", true});
  for (std::size_t lines = 2; lines <= 3; ++lines) {
    log->write(sample_records().back());
    EXPECT_TRUE(eventually([&] {
      log->advance(60);
      return lines_of(read_text(folder / "a.jsonl")).size() == lines;
    }));
  }
}

TEST(LogFile, ALogThatIsDroppedKeepsAllThatItHad) {
  const TempDir folder;
  open_log(folder / "a.csv", {"FE8U", false})->write(sample_records().front());
  EXPECT_HAS(read_text(folder / "a.csv"), "\n1,\"Battle\"");
}

TEST(LogFile, AnUnknownExtensionNamesTheFormatsAndMakesNoFile) {
  const TempDir folder;
  EXPECT_HAS(error_of([&] { open_log(folder / "a.log", {}); }), ".jsonl, .csv, .txt");
  EXPECT_FALSE(std::filesystem::exists(folder / "a.log"));
}

}  // namespace
}  // namespace procscope::test
