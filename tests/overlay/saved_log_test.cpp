#include <fmt/core.h>
#include <gtest/gtest.h>

#include "overlay/panels/panels.h"
#include "overlay/shell/opener.h"
#include "overlay/widgets/lifetime_text.h"
#include "tests/overlay/one_panel.h"
#include "tests/support/fake_guest.h"
#include "tests/support/process.h"

namespace procscope::ui {
namespace {

constexpr std::string_view kLogHeader =
    R"({"event":"header","schema":1,"game":"FE8U","exact":true})"
    "\n";

/// As if --symbols had been given.
struct NamingLauncher : Launcher {
  Opened open(const std::string& /*target*/, const Companions& /*companions*/,
              SessionOptions /*options*/) override {
    return {};
  }
  std::shared_ptr<const SymbolTable> log_symbols(const std::string& /*log*/) const override {
    return std::make_shared<SymbolTable>(
        std::vector<Symbol>{{Address(0x08592000), "ProcScr_Fade"},
                            {Address(0x08002C70), "StartFade", 0x20},
                            {Address(0x08A00000), "Ap_Fade"}});
  }
  bool is_external(const std::string& /*target*/) const override { return false; }
  std::vector<Choice> running() const override { return {}; }
  std::vector<Choice> demos() const override { return {}; }
};

std::unique_ptr<Connection> open_with_symbols(const std::filesystem::path& log) {
  NamingLauncher launcher;
  Opener opener(launcher, {});
  opener.open(log.string());
  std::unique_ptr<Connection> connection;
  test::eventually([&] { return (connection = opener.poll(0)) != nullptr; });
  return connection;
}

TEST(SavedLog, SymbolsNameTheBareAddressesOfAVersion1Log) {
  const auto connection = open_with_symbols(test::source_path("tests/formats/data/v1/run.jsonl"));
  const Span& fade = *connection->timeline().find(2);
  const SymbolTable& symbols = *connection->view().symbols;
  EXPECT_EQ(fade.track->label, "ProcScr_Fade");
  EXPECT_EQ(symbols.describe(fade.start_caller), "StartFade+0xC");
  EXPECT_EQ(symbols.describe(fade.end_caller), "0x08002D6C");
  EXPECT_EQ(symbols.describe(Address(0x08A00000)), "Ap_Fade");
}

TEST(SavedLog, ItsOwnNamesSayWhoStartedAProcAndWinOverThoseOfAnotherBuild) {
  const test::TempDir folder;
  const auto connection = open_with_symbols(folder.write(
      "a.jsonl", std::string(kLogHeader) +
                     R"({"event":"start","frame":2,"id":2,"by":1,"caller":"0x08002C7C",)"
                     R"("caller_symbol":"Handler+0x10","instruction":"0x08591008",)"
                     R"("instruction_symbol":"ProcScr_Battle+0x8"})"));
  const Cause start = start_of(connection->timeline(), *connection->timeline().find(2));
  EXPECT_EQ(start.by, 1U);
  EXPECT_EQ(connection->view().symbols->describe(start.caller), "Handler+0x10");
  EXPECT_EQ(connection->view().symbols->describe(start.place()), "ProcScr_Battle+0x8");
}

TEST(SavedLog, ItsLengthCountsFromItsFirstFrame) {
  const test::TempDir folder;
  const Connection connection(folder.write("a.jsonl", std::string(kLogHeader) + R"(
      {"event":"start","frame":525,"id":1}
      {"event":"end","frame":1767,"id":1,"frames":1242})"));
  EXPECT_EQ(connection.view().description, "a.jsonl, a log of 1,243 frames");
}

TEST(SavedLog, OneThatDoesNotFitSaysWhatIsShown) {
  // Each script takes a row, and the timeline has 20,000 of them, one of which is the tree's.
  std::string text(kLogHeader);
  for (int id = 1; id <= 20'010; ++id) {
    text += fmt::format(R"({{"event":"start","frame":{0},"id":{0},"script":"0x{0:08X}"}}
                           {{"event":"end","frame":{0},"id":{0},"frames":0}})"
                        "\n",
                        id);
  }
  const test::TempDir folder;
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "this shows 19,999 lifetimes, from frame 12 on",
                      Connection(folder.write("a.jsonl", text)).view().description);
}

TEST(Inspector, AProcThatAScriptStartedLinksToThatLine) {
  test::FakeGuest game;
  const Address script = game.script(
      {game.op("SLEEP", {1}), game.op("START_CHILD", {0}), game.op("END")}, "ProcScr_Parent");
  test::OnePanel inspector(make_inspector_panel(), {600, 400});
  inspector.view.memory = game.memory;
  inspector.view.profile = std::make_shared<Profile>(game.profile);
  inspector.view.symbols = std::make_shared<SymbolTable>(game.symbols);
  inspector.timeline.write(
      {1, 0, ProcStarted{.id = 2, .caller = Address(0x08002C7C), .instruction = script + 8}});
  inspector.timeline.write({2, 0, ProcEnded{.id = 2}});
  inspector.selection.id = 2;

  for (int y = 0; y < 150 && !inspector.selection.script; y += 8) {
    inspector.click({100, static_cast<float>(y)});
  }
  EXPECT_EQ(inspector.selection.script, (ScriptPlace{script, script + 8}));
}

}  // namespace
}  // namespace procscope::ui
