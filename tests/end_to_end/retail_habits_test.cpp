// The demos that do what the retail games do on purpose, on the real emulators.

#include <gtest/gtest.h>

#include <set>

#include "debuginfo/symbol_file.h"
#include "tests/end_to_end/program.h"
#include "tests/support/dolphin.h"

namespace procscope::test {
namespace {

using Routines = std::set<std::string>;

/// The routines behind the starts, or the ends, of `script` in a log.
Routines routines_behind(const std::vector<Json>& log, const SymbolTable& symbols,
                         std::string_view event, std::string_view script) {
  std::set<int> ids;
  Routines routines;
  for (const Json& line : log) {
    if (line.value("script", "") == to_string(symbols.find(script)->address)) {
      ids.insert(line.at("id").get<int>());
    }
    if (line.value("event", "") != event || !ids.contains(line.at("id").get<int>()) ||
        line.at("caller").is_null()) {
      continue;
    }
    const Address caller = parse_address(line.at("caller").get<std::string>()).value();
    routines.insert(symbols.containing(caller)->name);
  }
  return routines;
}

Json proc_named(const Json& shown, std::string_view name) {
  Json found;
  for (const Json& proc : shown.at("procs")) {
    if (proc.at("name") != name) continue;
    EXPECT_TRUE(found.is_null()) << "two procs are called " << name;
    found = proc;
  }
  return found;
}

/// It has no symbols, as a retail game has none.
std::string bare_habits() { return build_path("demo/gba/habits.gba"); }

TEST(GbaHabits, NoneIsAFinding) {
  EXPECT_EQ(procscope_json({"check", bare_habits(), "--frames", "150"}).at("findings"),
            Json::array());
}

TEST(GbaHabits, AnEndlessLoopOfStartsIsNoDoubleFree) {
  EXPECT_EQ(procscope_json({"check", "demo:gba/start-loop", "--frames", "200"}).at("findings"),
            Json::array());
}

TEST(GbaHabits, ABlockedProcIsOnItsYieldAndANeighboursNameIsNotBorrowed) {
  const Json shown = procscope_json({"show", bare_habits(), "--frames", "10"});
  EXPECT_EQ(proc_named(shown, "Quest").at("current").at("text"), "SLEEP 0");
  EXPECT_EQ(proc_named(shown, "Clock").at("state"), "sleeping");
}

TEST(GbaHabits, TheCallerIsTheGamesRoutineAndNotTheEnginesWrapper) {
  const SymbolTable symbols(read_symbol_file(build_path("demo/gba/habits.elf")).symbols);
  const auto log =
      json_lines(run_procscope({"log", bare_habits(), "--frames", "150", "-o", "-"}).out);
  EXPECT_EQ(routines_behind(log, symbols, "start", "ProcScr_Speech"), Routines{"Quest_Talk"});
  const Routines ap_starters = routines_behind(log, symbols, "start", "ProcScr_ApProc");
  EXPECT_TRUE(ap_starters.contains("Quest_GiveReward"));
  EXPECT_FALSE(ap_starters.contains("APProc_Create_Body"));
  EXPECT_EQ(routines_behind(log, symbols, "end", "ProcScr_Prop"),
            (Routines{"ProcCmd_End", "Quest_GiveReward"}));
}

TEST(Disasm, WithItsMacrosAScriptCompilesByItselfInEitherDialect) {
  const TempDir folder;
  for (const std::string syntax : {"c", "fe6"}) {
    const std::string source =
        run_procscope({"disasm", "demo:gba", "ProcScr_Chapter", "--macros", "--syntax", syntax})
            .out;
    EXPECT_NE(source.find(syntax == "c" ? "PROC_SET_END_CB(Chapter" : "PROC_ONEND(Chapter"),
              std::string::npos);
    const Outcome built = Process({"clang", "--target=thumbv4t-none-eabi", "-Werror",
                                   "-fsyntax-only", folder.write("script.c", source)})
                              .finish();
    EXPECT_EQ(built.status, 0) << built.err;
  }
}

TEST(DolphinHabits, TheyAreUnderstoodAndNoneIsAFinding) {
  Dolphin dolphin({.demo = "habits", .speed = 0});
  ASSERT_TRUE(eventually([&] { return dolphin.load(dolphin.address_of("speech")) != 0; }));
  const auto log =
      json_lines(run_procscope({"log", dolphin.target(), "--frames", "30", "-o", "-"}).out);
  EXPECT_EQ(routines_behind(log, *dolphin.symbols(), "start", "E_Busy"), Routines{"Quest_Talk"});
  EXPECT_EQ(procscope_json({"check", dolphin.target(), "--frames", "30"}).at("findings"),
            Json::array());
  EXPECT_FALSE(dolphin.is_hooked());

  dolphin.hold();
  const Json shown = procscope_json({"show", dolphin.target(), "--symbols", dolphin.elf()});
  EXPECT_EQ(proc_named(shown, "Quest").at("current").at("text"), "CallFunc Quest_Talk");
  EXPECT_EQ(proc_named(shown, "Patient").at("state"), "waiting");
}

TEST(Fe9Dictionaries, TheGamesOwnOrderOfHandlersDecidesAnInferredCode) {
  Dolphin dolphin({.demo = "habits", .speed = 0});
  dolphin.hold();
  const Address script = dolphin.address_of("E_Patient");
  dolphin.store(script, 0x0003210C);
  dolphin.store(Address(0x80284098 + 4 * 0xC), 0x800146E8);
  const Json listing = procscope_json({"disasm", dolphin.target(), to_string(script)});
  EXPECT_NE(listing.at("text").get<std::string>().find("Call6785CForProc(3, "), std::string::npos)
      << listing;
}

}  // namespace
}  // namespace procscope::test
