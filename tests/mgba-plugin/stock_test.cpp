#include "mgba-plugin/stock/stock.h"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "decode/snapshot.h"
#include "guest/text.h"
#include "mgba-plugin/machine/libmgba.h"
#include "mgba-plugin/stock/stock_stream.h"
#include "platform/socket.h"
#include "target/gba.h"
#include "tests/mgba-plugin/stock_game.h"
#include "tests/mgba-plugin/traced_gba.h"
#include "tests/support/process.h"

namespace procscope::test {
namespace {

using enum EventKind;
using namespace std::chrono_literals;

/// Reads until the Target has the frame that the game is at. The script sends only when a frame
/// ends, so that can take more frames.
void catch_up(StockGame& game, TracedGba& watcher) {
  const AddressRange pool = watcher.target->profile().pool();
  ASSERT_TRUE(eventually([&] {
    game.gba.run(1);
    while (watcher.run_once() == RunResult::FrameEnded) continue;
    return std::ranges::equal(watcher.target->memory().bytes(pool.start, pool.size),
                              game.gba.memory().bytes(pool.start, pool.size));
  }));
}

TracedGba attached_to(StockGame& game) {
  return TracedGba(game.play_during([&] { return open_stock_mgba(game.port); }));
}

std::size_t open_files() {
  const std::filesystem::directory_iterator files("/proc/self/fd");
  return static_cast<std::size_t>(std::distance(begin(files), end(files)));
}

class EachLayout : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Stock, EachLayout, testing::Values("demo", "moved"));

TEST_P(EachLayout, EventsKeepUpWithTheProcsAndApsInTheGamesMemory) {
  StockGame game(demo_rom(GetParam()));
  game.gba.run(30);
  TracedGba watcher = attached_to(game);
  const Profile& profile = watcher.target->profile();
  EXPECT_FALSE(watcher.target->capabilities().exact);
  EXPECT_EQ(profile.at(Site::Pool), demo_symbols(GetParam())->find("sProcArray")->address);

  std::set<Address> alive;
  watcher.stop_at = [&](const Event& event) {
    if (event.kind == Gap) alive.clear();
    if (event.kind == Start || event.kind == ApCreate) alive.insert(std::max(event.proc, event.ap));
    if (event.kind == End || event.kind == ApFree) alive.erase(std::max(event.proc, event.ap));
    return false;
  };
  catch_up(game, watcher);
  watcher.events.clear();
  for (int frame = 0; frame < 200; ++frame) {
    game.gba.run(1);
    watcher.run(1);
    const Snapshot live = decode_snapshot({game.gba.memory(), profile, SymbolTable()});
    std::set<Address> expected;
    for (const Proc& proc : live.procs) expected.insert(proc.address);
    for (const Ap& ap : live.aps) expected.insert(ap.address);
    ASSERT_FALSE(live.aps.empty());
    ASSERT_EQ(alive, expected);
  }
  EXPECT_GT(watcher.of_kind(End).size(), 5U);
  EXPECT_TRUE(watcher.of_kind(Gap).empty());

  // Previews need the sprites' tiles and palettes.
  const Memory captured = watcher.target->capture();
  for (const AddressRange range : {AddressRange{gba::kVram.start + 0x10000, 0x8000},
                                   AddressRange{gba::kPalettes.start + 0x200, 0x200}}) {
    for (Address at = range.start; range.contains(at); at = at + 4) {
      ASSERT_EQ(captured.u32(at), game.gba.core().rawRead32(&game.gba.core(), at.value(), 0));
    }
  }
}

TEST(Stock, TheGameRunsOnUnchangedWhileProcscopeDoesNotReadAndTheLossIsAGap) {
  StockGame game(demo_rom("demo"));
  TracedGba watcher = attached_to(game);
  catch_up(game, watcher);
  watcher.events.clear();
  const Frame before = watcher.target->frame();

  // This is far more than a socket holds, and nothing reads: a script that waited would hang here.
  game.gba.run(600);
  catch_up(game, watcher);
  ASSERT_FALSE(watcher.of_kind(Gap).empty());
  EXPECT_STREQ(watcher.of_kind(Gap)[0].why, "mGBA ran on while procscope was not reading");
  EXPECT_GT(watcher.target->frame(), before + 600);

  BareGba untouched(demo_rom("demo"));
  untouched.run(game.gba.core().frameCounter(&game.gba.core()));
  EXPECT_TRUE(std::ranges::equal(untouched.memory().bytes(gba::kEwram.start, gba::kEwram.size),
                                 game.gba.memory().bytes(gba::kEwram.start, gba::kEwram.size)));
}

TEST(Stock, ALoadedStateIsAGapAndAClosedGameTheEnd) {
  const TempDir folder;
  StockGame game(demo_rom("demo"));
  game.gba.run(20);
  game.gba.save_state(folder / "early.ss1");
  TracedGba watcher = attached_to(game);
  catch_up(game, watcher);
  EXPECT_EQ(watcher.run_once(), RunResult::Pending);

  watcher.events.clear();
  ASSERT_TRUE(game.gba.load_state(folder / "early.ss1"));
  game.gba.run(1);
  watcher.run(1);
  EXPECT_EQ(watcher.events.front().kind, Gap);
  EXPECT_EQ(watcher.of_kind(Attached).size(), 1U);

  EXPECT_FALSE(watcher.target->changed_by_itself());
  game.lua.shut_down();
  EXPECT_TRUE(eventually([&] { return watcher.target->changed_by_itself(); }));
  EXPECT_TRUE(eventually([&] { return watcher.run_once() == RunResult::Closed; }));
}

TEST(Stock, ProcscopeCanComeAndGoWithoutTheScriptKeepingSockets) {
  StockGame game(demo_rom("demo"));
  const std::size_t files = open_files();
  for (int visit = 0; visit < 6; ++visit) {
    attached_to(game).run_once();
    EXPECT_TRUE(eventually([&] {
      game.gba.run(1);
      return open_files() == files;
    }));
  }
}

TEST(Stock, TheScriptHangsUpOnARequestThatItDoesNotKnow) {
  StockGame game(demo_rom("demo"));
  for (const std::string& request :
       {std::string("hello\n"), std::string("read 0 99999999999999999999\n"),
        std::string("watch 134217728 1000000\n"), std::string(5000, 'x')}) {
    const auto client = platform::connect_to_loopback(game.port, 5s);
    client->send(request, 5s);
    Bytes buffer(0x1000);
    EXPECT_TRUE(eventually([&] {
      game.gba.run(1);
      return !client->receive(buffer, 1ms);
    })) << request.substr(0, 40);
  }
  EXPECT_EQ(attached_to(game).target->profile().id, "FE8U");
}

TEST(Stock, TheScriptListensOnLoopbackOnlyAndMovesOnFromATakenPort) {
  const TestSocket taken;
  const StockGame game(demo_rom("demo"), taken.port());
  EXPECT_GT(game.port, taken.port());

  // The kernel lists a listener as its address, no peer, and the state 0A.
  std::ifstream table("/proc/net/tcp");
  const std::string sockets(std::istreambuf_iterator<char>(table), {});
  EXPECT_NE(sockets.find(fmt::format(" 0100007F:{:04X} 00000000:0000 0A", game.port)),
            std::string::npos);
}

TEST(Stock, APortWithNoScriptBehindItIsExplained) {
  const TestSocket server;
  const auto error = [&] { return error_of([&] { open_stock_mgba(server.port()); }); };
  EXPECT_NE(error().find("load procscope.lua"), std::string::npos);

  ASSERT_EQ(listen(server.descriptor(), 1), 0);
  auto result = std::async(std::launch::async, error);
  const int client = accept(server.descriptor(), nullptr, nullptr);
  const std::string_view greeting = "220 some other service\r\n";
  EXPECT_GT(write(client, greeting.data(), greeting.size()), 0);
  EXPECT_NE(result.get().find("is not procscope.lua"), std::string::npos);
  close(client);
}

TEST(Stock, AStreamGivesAFrameOnlyOnceAllOfItHasCome) {
  const std::array<std::uint32_t, 12> words = {1, 1,          4, 0x1000,      // hello
                                               2, 0x02000010, 4, 0xCAFEF00D,  // data
                                               3, 7,          4, 99};         // frame
  const auto bytes = std::span(reinterpret_cast<const std::uint8_t*>(words.data()), sizeof words);
  mgba::StockStream stream;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    ASSERT_FALSE(stream.next_frame());
    stream.append(bytes.subspan(i, 1));
  }
  const auto tick = stream.next_frame();
  ASSERT_TRUE(tick);
  EXPECT_EQ(tick->count, 7U);
  EXPECT_EQ(tick->emulator_frame, 99U);
  EXPECT_EQ(stream.memory().u32(Address(0x02000010)), 0xCAFEF00D);
  EXPECT_EQ(stream.rom().size, 0x1000U);
}

}  // namespace
}  // namespace procscope::test
