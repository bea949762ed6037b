// Finding, starting, joining and leaving Dolphin.

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <future>

#include "decode/profile_file.h"
#include "guest/file.h"
#include "guest/text.h"
#include "tests/dolphin-scripts/listener.h"

namespace procscope::test {
namespace {

using testing::IsSubstring;

/// All that the agent would use, and that the demo leaves alone.
Bytes agents_room(const Dolphin& dolphin) {
  const auto low = dolphin.ram().subspan(0x100, 0x2F00);
  const auto high = dolphin.ram().subspan(24U << 20U, 0x10000);
  Bytes bytes(low.begin(), low.end());
  bytes.insert(bytes.end(), high.begin(), high.end());
  return bytes;
}

int pid_in(const Target& target) {
  return std::stoi(target.description().substr(target.description().rfind(' ')));
}

TEST(Dolphin, LeavingRestoresEveryHookEvenInMidStepAndANewAttachWorks) {
  Dolphin dolphin({.speed = 5});
  dolphin.wait_frames(30);
  for (int round = 0; round < 3; ++round) {
    {
      Listener listener(dolphin);
      listener.run_to_exact_attach();
      listener.run_to(EventKind::EndCall, {EventKind::EndCall});
      EXPECT_TRUE(dolphin.is_hooked());
    }
    EXPECT_FALSE(dolphin.is_hooked());
    dolphin.wait_frames(10);
  }
}

TEST(Dolphin, ReadOnlyWritesNothingAndFollowsTheGameBySnapshots) {
  Dolphin dolphin({.speed = 5});
  const Bytes before = agents_room(dolphin);
  dolphin.hold();
  const std::uint32_t first = dolphin.frame();
  Listener listener(dolphin, true);
  EXPECT_FALSE(listener.target->capabilities().exact);
  for (std::uint32_t frames = 4; frames <= 200; frames += 4) {
    dolphin.hold_after(first + frames);
    listener.run_frames(frames == 200 ? 3 : 4);
  }
  dolphin.hold();
  listener.run_frames(1);
  EXPECT_TRUE(listener.of_kind(EventKind::Gap).empty());

  std::set<Address> alive;
  for (const Event& event : listener.events) {
    if (event.kind == EventKind::Start) alive.insert(event.proc);
    if (event.kind == EventKind::End) alive.erase(event.proc);
  }
  EXPECT_EQ(dolphin.frame(), first + 200);
  EXPECT_EQ(alive, alive_by_record(dolphin));
  EXPECT_EQ(listener.target->run(listener), RunResult::Pending);
  EXPECT_FALSE(dolphin.is_hooked());
  EXPECT_TRUE(agents_room(dolphin) == before);
}

TEST(Dolphin, ReadOnlyAJumpOfManyFramesBetweenTwoLooksIsAGap) {
  Dolphin dolphin({.speed = 5});
  dolphin.hold();
  const std::uint32_t first = dolphin.frame();
  Listener listener(dolphin, true);
  listener.run_to(EventKind::Attached);
  listener.events.clear();
  // From outside, this is what loading a later state looks like.
  dolphin.hold_after(first + 60);
  ASSERT_TRUE(eventually([&] { return dolphin.frame() == first + 60; }));
  dolphin.hold();

  listener.run_to(EventKind::FrameEnd);
  ASSERT_EQ(listener.events.front().kind, EventKind::Gap);
  EXPECT_EQ(listener.target->frame(), 60U);
  std::set<Address> alive;
  for (const Event& event : listener.of_kind(EventKind::Start)) alive.insert(event.proc);
  EXPECT_EQ(alive, alive_by_record(dolphin));
}

TEST(Dolphin, ASecondDebuggerIsRefusedButMayLookOn) {
  Dolphin dolphin({.speed = 5});
  Listener first(dolphin);
  first.run_to_exact_attach();
  EXPECT_PRED_FORMAT2(IsSubstring, "already has a procscope", error_of([&] { Listener{dolphin}; }));
  Listener onlooker(dolphin, true);
  onlooker.run_to(EventKind::Attached);
  EXPECT_EQ(onlooker.target->profile().at(Site::ProcEnd), dolphin.address_of("Process_End"));
  first.run_frames(3);
  EXPECT_TRUE(dolphin.is_hooked());
}

TEST(Dolphin, AProfileThatMemoryContradictsIsNotWrittenOn) {
  Dolphin dolphin({.speed = 5});
  Profile wrong = builtin_profile("FE9U");
  const Address bystander = dolphin.address_of("roll");
  const std::uint32_t word = dolphin.load(bystander);
  for (const Site site : {Site::ProcStart, Site::ProcEnd, Site::ProcRun}) {
    wrong.set(site, bystander, Origin::Profile);
  }
  Listener listener(dolphin, false, {.profile = wrong});
  listener.run_to_exact_attach();
  EXPECT_EQ(dolphin.load(bystander), word);
  EXPECT_EQ(listener.target->profile().at(Site::ProcEnd), dolphin.address_of("Process_End"));
}

TEST(Dolphin, AnotherGameIsNamedAndLeftAlone) {
  Dolphin dolphin;
  dolphin.hold();
  dolphin.store(Address(0x80000000), 0x47414C45);  // "GALE"
  for (std::uint32_t i = 0; i < 256; ++i)
    dolphin.store(dolphin.address_of("gProcessFreeStack") + 4 * i, i);
  const Bytes before = agents_room(dolphin);
  EXPECT_PRED_FORMAT2(IsSubstring, "GALE01, in which there is no Fire Emblem proc engine",
                      error_of([&] { Listener{dolphin}; }));
  EXPECT_FALSE(dolphin.is_hooked());
  EXPECT_TRUE(agents_room(dolphin) == before);
}

TEST(Dolphin, RoomThatIsInUseIsLeftAloneAndSnapshotsStandIn) {
  Dolphin dolphin({.speed = 5});
  dolphin.store(Address(0x80001500), 0x12345678);
  const Bytes before = agents_room(dolphin);
  Listener listener(dolphin);
  listener.run_frames(5);
  EXPECT_FALSE(listener.target->capabilities().exact);
  EXPECT_TRUE(agents_room(dolphin) == before);
}

TEST(Dolphin, RunningDolphinsAreListedWithTheirGamesAndTwoMustBeToldApart) {
  const Dolphin first, second;
  std::vector<RunningDolphin> ours = find_dolphins();
  std::erase_if(ours, [&](const RunningDolphin& found) {
    return found.pid != first.pid() && found.pid != second.pid();
  });
  ASSERT_EQ(ours.size(), 2U);
  EXPECT_EQ(ours[0].game_id, "GFEE01");
  const std::string message = error_of([&] { choose_dolphin(ours); });
  EXPECT_PRED_FORMAT2(IsSubstring, first.target() + " (GFEE01)", message);
  EXPECT_PRED_FORMAT2(IsSubstring, second.target() + " (GFEE01)", message);

  ours[0].has_game = false;
  EXPECT_EQ(choose_dolphin(ours), ours[1].pid);
  EXPECT_THROW(choose_dolphin({}), DolphinNotReady);
}

TEST(Dolphin, APidThatIsNotDolphinsIsNamed) {
  Process other({"cat"});
  const auto attach = [&] { attach_dolphin(other.pid(), false, {}); };
  EXPECT_PRED_FORMAT2(IsSubstring, "is not Dolphin", error_of(attach));
  other.finish();
  EXPECT_PRED_FORMAT2(IsSubstring, "there is no process", error_of(attach));
}

TEST(Dolphin, AnotherUsersProcessSaysWhoToRunAs) {
  // Only root can become another user, and to anyone else the first process is another's already.
  const Dolphin dolphin;
  const int pid = getuid() == 0 ? dolphin.pid() : 1;
  const auto attach_as_nobody = [&] {
    if (getuid() == 0 && setuid(65534) != 0) _exit(1);
    std::fputs(error_of([&] { attach_dolphin(pid, false, {}); }).c_str(), stderr);
    _exit(0);
  };
  EXPECT_EXIT(attach_as_nobody(), testing::ExitedWithCode(0), "as the user who runs Dolphin");
}

TEST(Dolphin, SymbolMapsAreFoundInItsOwnUserFolder) {
  const Dolphin dolphin;
  EXPECT_TRUE(dolphin_symbol_maps("GFEE01", dolphin.pid()).empty());
  const std::filesystem::path map = dolphin.user_folder() / "Maps/GFEE01.map";
  std::filesystem::create_directories(map.parent_path());
  write_file_atomically(map, as_bytes(".text section layout\n"));
  EXPECT_EQ(dolphin_symbol_maps("GFEE01", dolphin.pid()), std::vector{map});
}

TEST(Dolphin, OneThatWeStartedOutlivesTheThreadThatOpenedItAndEndsWithTheTarget) {
  const Bytes image = read_file(build_path("demo/gc/demo.dol"), "DOL", kMebibyte);
  Listener listener(std::async(std::launch::async, [&] {
                      return start_dolphin({.game = "demo.dol", .image = image, .headless = true},
                                           {});
                    }).get());
  const int pid = pid_in(*listener.target);
  listener.run_to_exact_attach();
  listener.run_frames(20);
  listener.target.reset();
  EXPECT_NE(kill(pid, 0), 0);
}

TEST(Dolphin, AFileThatIsNoGameSaysSo) {
  const TempDir folder;
  const auto start = [](const std::filesystem::path& game) {
    return error_of([&] { start_dolphin({.game = game, .headless = true}, {}); });
  };
  EXPECT_PRED_FORMAT2(IsSubstring, "no such game file", start(folder / "gone.iso"));
  EXPECT_PRED_FORMAT2(IsSubstring, "Dolphin exited before the game began",
                      start(folder.write("notes.iso", "not a disc")));
}

}  // namespace
}  // namespace procscope::test
