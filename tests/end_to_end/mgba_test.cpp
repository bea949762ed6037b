#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "decode/profile_file.h"
#include "decode/snapshot.h"
#include "guest/format.h"
#include "tests/end_to_end/program.h"
#include "tests/mgba-plugin/stock_game.h"
#include "tests/support/gba_record.h"

namespace procscope::test {
namespace {

/// A demo with no ELF beside it, and so with no symbols.
std::string lone_rom(const TempDir& folder, std::string_view demo) {
  return folder.write("hack.gba", read_text(demo_rom(demo))).string();
}

/// The guest's record in the log's terms, where lifetimes are numbered as they start.
std::vector<std::string> as_log(const GbaRecordReader& record) {
  std::map<int, int> ids;
  int last_id = 0;
  std::vector<std::string> lines;
  for (const GbaRecorded& entry : record.entries()) {
    const Address address(entry.address);
    switch (entry.kind) {
      case RECORD_START:
        ids[entry.slot] = ++last_id;
        lines.push_back(fmt::format("start {} {} {}", last_id, address, ids[entry.other]));
        break;
      case RECORD_EXEC: lines.push_back(fmt::format("exec {} {}", ids[entry.slot], address)); break;
      case RECORD_END: lines.push_back(fmt::format("end {}", ids[entry.slot])); break;
      case RECORD_AP_START:
        lines.push_back(fmt::format("ap_start {} {}", entry.slot, address));
        break;
      case RECORD_AP_END: lines.push_back(fmt::format("ap_end {}", entry.slot)); break;
      default: break;
    }
  }
  return lines;
}

std::string as_line(const Json& event) {
  const auto text = [&](const char* key) { return event.at(key).get<std::string>(); };
  const auto number = [&](const char* key) {
    return event.at(key).is_null() ? 0 : int{event[key]};
  };
  const std::string kind = text("event");
  if (kind == "start") {
    return fmt::format("start {} {} {}", number("id"), text("script"), number("parent"));
  }
  if (kind == "exec") return fmt::format("exec {} {}", number("id"), text("at"));
  if (kind == "end") return fmt::format("end {}", number("id"));
  if (kind == "ap_start") return fmt::format("ap_start {} {}", number("slot"), text("definition"));
  return kind == "ap_end" ? fmt::format("ap_end {}", number("slot")) : event.dump();
}

std::vector<Json> instruction_log(const std::string& rom, Frame frames) {
  const Outcome outcome =
      run_procscope({"log", rom, "--instructions", "--frames", std::to_string(frames), "-o", "-"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return json_lines(outcome.out);
}

class CartridgeLog : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Mgba, CartridgeLog, testing::Values("demo", "demo-O0", "moved"));

TEST_P(CartridgeLog, EqualsTheRecordOfAnUntracedRunOver10000Events) {
  BareGba bare(demo_rom(GetParam()));
  GbaRecordReader record;
  Frame frames = 0;
  for (; record.entries().size() < 10'100; ++frames) {
    bare.run(1);
    record.drain(bare.memory());
  }
  const auto expected = as_log(record);

  // The guest makes an entry just before the act, which may fall into the next frame.
  const TempDir folder;
  const auto log = instruction_log(lone_rom(folder, GetParam()), frames + 1);
  ASSERT_GT(log.size(), expected.size());
  EXPECT_EQ(log[0]["exact"], true);
  for (std::size_t i = 0; i < expected.size(); ++i) ASSERT_EQ(as_line(log[i + 1]), expected[i]);
}

TEST(Mgba, AMovedEngineWithNoSymbolsLogsWhatTheRetailLayoutDoes) {
  // Addresses differ, and with them the cycle at which an interrupt cuts in.
  const auto story = [](const char* demo) {
    const TempDir folder;
    std::multiset<std::string> lines;
    for (Json event : instruction_log(lone_rom(folder, demo), 600)) {
      for (const char* key : {"caller", "instruction"}) {
        if (event.contains(key)) event[key] = event[key].is_null();
      }
      for (const char* key : {"address", "script", "at", "text", "definition", "frame", "frames",
                              "id", "parent", "by"}) {
        event.erase(key);
      }
      if (event["event"] != "exec") lines.insert(event.dump());
    }
    return lines;
  };
  const auto retail = story("demo");
  EXPECT_GT(retail.size(), 200U);
  EXPECT_EQ(story("moved"), retail);
}

TEST(Mgba, ASavestateOfStockMgbaShowsTheTreeThatTheLiveGameHad) {
  const TempDir folder;
  BareGba live(demo_rom("demo"), true);
  live.run(470);
  live.save_state(folder / "hack.ss1");
  const Profile profile = builtin_profile("FE8U");
  const Snapshot tree = decode_snapshot({live.memory(), profile, SymbolTable()});

  const Json shown = procscope_json(
      {"show", lone_rom(folder, "demo"), "--state", folder / "hack.ss1", "--frames", "0"});
  ASSERT_GT(tree.procs.size(), 10U);
  ASSERT_EQ(shown["procs"].size(), tree.procs.size());
  for (std::size_t i = 0; i < tree.procs.size(); ++i) {
    EXPECT_EQ(shown["procs"][i]["address"], to_string(tree.procs[i].address));
    EXPECT_EQ(shown["procs"][i]["cursor"], to_string(tree.procs[i].cursor));
  }
  EXPECT_EQ(shown["ap"].size(), tree.aps.size());
}

TEST(Mgba, APatchReachesTheGameAndNeitherRomNorSaveIsWritten) {
  const TempDir folder;
  const std::string rom = lone_rom(folder, "demo");
  const std::string bytes = read_text(rom);
  const std::size_t name = bytes.find("GameControl");
  const std::string offset = {static_cast<char>(name >> 16U), static_cast<char>(name >> 8U),
                              static_cast<char>(name)};
  const auto patch = folder.write("hack.ips", "PATCH" + offset + '\0' + "\4Hack" + "EOF");
  const auto save = folder.write("hack.sav", std::string(0x8000, '\xFF'));

  const Outcome outcome =
      run_procscope({"show", rom, "--patch", patch, "--save", save, "--frames", "70"});
  EXPECT_NE(outcome.out.find("HackControl"), std::string::npos) << outcome.out << outcome.err;
  EXPECT_TRUE(read_text(rom) == bytes);
  EXPECT_TRUE(read_text(save) == std::string(0x8000, '\xFF'));
}

TEST(Mgba, EachBadFileGetsOneMessageThatNamesIt) {
  const TempDir folder;
  const std::string rom = lone_rom(folder, "demo");
  BareGba(rom, true).save_state(folder / "whole.ss1");
  const std::string state = read_text(folder / "whole.ss1");
  const std::vector<std::vector<std::string>> calls = {
      {folder / "missing.gba"},
      {folder.write("cut.gba", read_text(rom).substr(0, 0x20000))},
      {folder.write("text.gba", std::string(1000, 'x'))},
      {rom, "--state", folder.write("cut.ss1", state.substr(0, state.size() / 2))},
      {rom, "--patch", folder.write("cut.ups", "UPS1")},
      {rom, "--save", folder / "whole.ss1"},
  };
  for (std::vector<std::string> arguments : calls) {
    const std::string name = std::filesystem::path(arguments.back()).filename();
    arguments.insert(arguments.begin(), "show");
    const Outcome outcome = run_procscope(arguments);
    EXPECT_EQ(outcome.status, 2) << name;
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(lines_of(outcome.err).size(), 1U) << outcome.err;
    EXPECT_NE(outcome.err.find(name), std::string::npos) << outcome.err;
  }
}

TEST(Mgba, AStockMgbaIsShownAndLoggedAsNotExact) {
  StockGame game(demo_rom("demo"));
  game.gba.run(30);
  const std::string target = fmt::format("mgba:{}", game.port);

  const Json shown = game.play_during([&] { return procscope_json({"show", target}); });
  EXPECT_NE(shown["procs"].dump().find("GameControl"), std::string::npos);
  EXPECT_FALSE(shown["ap"].empty());

  const Outcome logged = game.play_during([&] {
    return run_procscope({"log", target, "--frames", "200", "-o", "-"});
  });
  ASSERT_EQ(logged.status, 0) << logged.err;
  const auto log = json_lines(logged.out);
  EXPECT_EQ(log.at(0)["exact"], false);
  EXPECT_EQ(log.at(1)["existing"], true);
  EXPECT_TRUE(std::ranges::any_of(log, [](const Json& event) { return event["event"] == "end"; }));
}

}  // namespace
}  // namespace procscope::test
