#include <gtest/gtest.h>

#include <csignal>
#include <set>

#include "tests/end_to_end/program.h"
#include "tests/mgba-plugin/bare_gba.h"

namespace procscope::test {
namespace {

using Arguments = std::vector<std::string>;

void expect_keys(const Json& object, const Arguments& keys) {
  for (const std::string& key : keys) EXPECT_TRUE(object.contains(key)) << key << " in " << object;
}

TEST(Show, GivesTheProcsAndApsThatAreInTheBareEmulatorsMemory) {
  BareGba bare(demo_rom("demo"));
  bare.run(300);
  const auto in_use = [&](std::uint32_t array, std::uint32_t slots, std::uint32_t size) {
    std::set<std::string> addresses;
    for (std::uint32_t slot = 0; slot < slots; ++slot) {
      const Address address(array + slot * size);
      if (bare.memory().pointer(address)) addresses.insert(to_string(address));
    }
    return addresses;
  };

  const Json shown = procscope_json({"show", demo_rom("demo")});
  EXPECT_EQ(shown["schema"], 1);
  EXPECT_EQ(shown["game"], "FE8U");
  EXPECT_EQ(shown["damage"], Json::array());
  std::set<std::string> procs;
  for (const Json& proc : shown["procs"]) {
    expect_keys(proc, {"slot", "tree", "name", "symbol", "script", "cursor", "current", "callback",
                       "lock", "state"});
    EXPECT_TRUE(proc["parent"].is_null() || procs.contains(proc["parent"]));
    procs.insert(proc["address"]);
  }
  EXPECT_EQ(procs, in_use(0x02024E68, 64, 0x6C));
  std::set<std::string> aps;
  for (const Json& ap : shown["ap"]) {
    expect_keys(ap,
                {"slot", "definition", "animation", "frame", "timer", "step", "layer", "owner"});
    aps.insert(ap["address"]);
  }
  EXPECT_EQ(aps, in_use(0x03000108, 20, 0x28));
  EXPECT_FALSE(aps.empty());
}

TEST(Info, SaysHowEachAddressWasFoundAndPrintsAProfileThatWorks) {
  const TempDir folder;
  const std::string rom = folder.write("moved.gba", read_text(demo_rom("moved")));
  const Json found = procscope_json({"info", rom})["addresses"]["pool"];
  EXPECT_EQ(found["origin"], "discovered");
  EXPECT_EQ(procscope_json({"info", demo_rom("moved")})["addresses"]["pool"],
            (Json{{"address", found["address"]}, {"origin", "symbol"}}));

  const std::string profile =
      folder.write("my hack.toml", run_procscope({"info", rom, "--toml"}).out);
  EXPECT_EQ(procscope_json({"info", rom, "--game", profile})["addresses"]["pool"],
            (Json{{"address", found["address"]}, {"origin", "profile"}}));
}

TEST(CommandLine, AWrongCallGetsOneMessageAndStatusTwo) {
  const TempDir folder;
  const std::string toml = folder.write("a.toml", "base = \"FE8U\"\npool = 1\n");
  const std::vector<std::pair<Arguments, std::string>> cases = {
      {{"show"}, "TARGET is required"},
      {{"show", "demo:gba", "--frames", "-3"}, "not a number of frames"},
      {{"show", "demo:gba", "--colour"}, "--colour"},
      {{"demo:gba", "show", "demo:gba"}, "comes before"},
      {{"show", "demo:gba/nothing"}, "demo:gba/orphan"},
      {{"show", "missing.gba"}, "missing.gba"},
      {{"show", "demo:gba", "--game", "FE12"}, "FE8U"},
      {{"show", "demo:gba", "--game", toml}, "line 2"},
      {{"show", "demo:gba", "--symbols", "missing.sym"}, "missing.sym"},
      {{"show", "dolphin:first"}, "process id"},
      {{"show", "demo:gc", "--keys", "a.keys"}, "--keys works on a cartridge"},
      {{"log", "demo:gba"}, "--output is required"},
      {{"check", "demo:gba", "--ignore", "everything"}, "pool-overflow"},
      {{"disasm", "demo:gba", "Nobody"}, "--symbols"}};
  for (const auto& [arguments, expected] : cases) {
    const Outcome outcome = run_procscope(arguments);
    EXPECT_EQ(outcome.status, 2) << expected;
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(lines_of(outcome.err).size(), 1U) << outcome.err;
    EXPECT_NE(outcome.err.find(expected), std::string::npos) << outcome.err;
  }
}

TEST(CommandLine, NeverWritesOverAFileThatItReads) {
  const TempDir folder;
  const std::string keys = folder.write("play.txt", "5 A\n");
  const Outcome outcome =
      run_procscope({"log", "demo:gba", "--keys", keys, "-o", keys, "--frames", "9"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(read_text(keys), "5 A\n");
}

TEST(Log, WithNoFrameCountRunsUntilCtrlCAndClosesItsFile) {
  const TempDir folder;
  const auto path = folder / "run.json";
  Process program(procscope_command({"log", "demo:gba", "-o", path}));
  ASSERT_TRUE(eventually([&] { return exists(path) && file_size(path) > 10000; }));
  program.signal(SIGINT);
  EXPECT_EQ(program.finish().status, 0);
  EXPECT_TRUE(Json::accept(read_text(path)));
}

}  // namespace
}  // namespace procscope::test
