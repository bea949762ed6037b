#include <gtest/gtest.h>

#include <algorithm>

#include "decode/script.h"
#include "formats/log_reader.h"
#include "mgba-plugin/machine/libmgba.h"
#include "overlay/widgets/theme.h"
#include "tests/overlay/real_window.h"
#include "tests/support/dolphin.h"
#include "tests/support/gba_record.h"

namespace procscope::test {
namespace {

/// Where the default layout has the AP slots.
constexpr Area kApSlots{5, 440, 420, 250};

/// A unit, where the hardware draws it: the lowest object of 16 by 16 pixels.
Area find_unit(const BareGba& gba) {
  constexpr std::uint32_t kOam = 0x07000000;
  mCore& core = gba.core();
  Area unit;
  for (std::uint32_t object = kOam; object < kOam + 0x400; object += 8) {
    const auto first = static_cast<int>(core.rawRead16(&core, object, -1));
    const auto second = static_cast<int>(core.rawRead16(&core, object + 2, -1));
    if ((first & 0xC300) == 0 && second >> 14 == 1 && (first & 0xFF) < 140 &&
        (first & 0xFF) > unit.y && (second & 0x1FF) < 220) {
      unit = {second & 0x1FF, first & 0xFF, 16, 16};
    }
  }
  return unit;
}

bool differ(const Image& one, const Image& other, Area area) {
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) {
      if (one.at(x, y) != other.at(x, y)) return true;
    }
  }
  return false;
}

TEST(ThreeJobs, AClickOnASpriteSelectsItsApAndOwnerAndTheSlotsFollowTheGame) {
  const TempDir config;
  RealWindow window(config, {"demo:gba", "--frames", "70"});
  BareGba gba(demo_rom("demo"), true);
  gba.run(70);
  const Area game = window.await_picture(gba);
  window.display.await_title("demo:gba (paused) - procscope");
  const Image before = window.display.screen();

  const Area unit = find_unit(gba);
  const Area around{game.x + 2 * unit.x - 4, game.y + 2 * unit.y - 4, 2 * unit.width + 8,
                    2 * unit.height + 8};
  window.display.click(around.x + around.width / 2, around.y + around.height / 2);
  ASSERT_TRUE(eventually(
      [&] { return count_colour(window.display.screen(), around, ui::colour::kCurrent) > 100; }));
  EXPECT_TRUE(eventually([&] {
    return count_colour(window.display.screen(), kApSlots, ui::colour::kSelection) > 1000;
  }));
  window.display.press({"F9"});
  const std::string line = window.await_breakpoints(1)[0];
  EXPECT_TRUE(line.starts_with("break exec ProcScr_Unit+0x")) << line;
  window.display.press({"F9"});
  window.await_breakpoints(0);

  // A click on the ground selects no AP, so the pictures can be compared again.
  window.display.click(game.x + 1, game.y + game.height - 2);
  window.display.press({"F8"});
  gba.run(1);
  window.await_picture(gba);
  EXPECT_TRUE(eventually([&] { return differ(before, window.display.screen(), kApSlots); }))
      << "the slots' timers have not moved";
  window.quit();
}

TEST(ThreeJobs, EachCtrlSStepsDolphinByOneInstructionAndTheGameGoesOnAfterwards) {
  Dolphin dolphin;
  const TempDir config;
  RealWindow window(config, {dolphin.target(), "--symbols", dolphin.elf().string(), "--command",
                             "step", "--command", "break end NoSuchProc"});
  window.await_breakpoints(1);
  window.display.await_title(dolphin.target() + " (paused) - procscope");

  const std::uint32_t start = dolphin.record_count();
  const auto dispatched = [&] {
    std::vector<GcRecordEntry> entries = dolphin.record(start, dolphin.record_count());
    std::erase_if(entries, [](const GcRecordEntry& entry) { return entry.kind != kGcRecordExec; });
    return entries;
  };
  constexpr std::size_t kSteps = 12;
  for (std::size_t step = 1; step <= kSteps; ++step) {
    window.display.press({"ctrl+s"});
    ASSERT_TRUE(eventually([&] { return dispatched().size() >= step; }));
  }
  // Ctrl+B is for the line on show, so the window must have caught up first.
  window.display.press({"F11", "ctrl+k"});
  window.display.type("brea");
  window.display.press({"ctrl+i"});
  window.display.type(" end NoSuchProcEither");
  window.display.press({"Return", "ctrl+d"});
  window.await_breakpoints(2);
  window.display.press({"ctrl+b"});
  const std::string line = window.await_breakpoints(3)[2];
  ASSERT_EQ(dispatched().size(), kSteps);
  EXPECT_EQ(resolve_address(*dolphin.symbols(), line.substr(line.rfind(' ') + 1)),
            Address(dispatched().back().value));

  window.quit();
  EXPECT_FALSE(dolphin.is_hooked());
  dolphin.wait_frames(2);
}

/// The scripts that a log starts, and how many procs it ends.
struct Lives : RecordSink {
  void write(const Record& record) override {
    if (const auto* start = std::get_if<ProcStarted>(&record.what)) starts.push_back(start->script);
    if (std::holds_alternative<ProcEnded>(record.what)) ++ends;
  }
  std::vector<Address> starts;
  int ends = 0;
};

TEST(ThreeJobs, ALogMadeFromTheWindowHasEveryLifetimeAndOpensInIt) {
  BareGba gba(demo_rom("demo"), true);
  GbaRecordReader record;
  for (int frame = 0; frame < 100; ++frame) {
    gba.run(1);
    record.drain(gba.memory());
  }
  Lives expected;
  for (const GbaRecorded& entry : record.entries()) {
    if (entry.kind == RECORD_START) expected.starts.emplace_back(entry.address);
    if (entry.kind == RECORD_END) ++expected.ends;
  }
  ASSERT_GT(expected.ends, 0);

  const TempDir folder;
  const std::filesystem::path log = folder / "my procs.jsonl";
  RealWindow window(folder, {"demo:gba", "--frames", "0"});
  window.display.await_title("demo:gba (paused) - procscope");
  window.display.press({"ctrl+l"});
  window.choose(log.filename());
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(log); }));
  window.command("frame 100");
  window.await_picture(gba);
  window.display.press({"ctrl+l", "ctrl+o"});
  window.choose(log.filename());
  // This answers whether to close the game, once that question is on the screen.
  ASSERT_TRUE(eventually([&] {
    window.display.press({"Return"});
    return window.display.title() == "my procs.jsonl - procscope";
  }));
  window.quit();

  Lives logged;
  read_log(log, logged);
  EXPECT_EQ(logged.starts, expected.starts);
  EXPECT_EQ(logged.ends, expected.ends);
}

}  // namespace
}  // namespace procscope::test
