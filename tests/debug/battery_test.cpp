#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>
#include <set>

#include "guest/error.h"
#include "guest/file.h"
#include "history/run.h"
#include "tests/debug/demo_debugger.h"
#include "tests/mgba-plugin/patched_demo.h"
#include "tests/support/error_of.h"
#include "tests/support/files.h"
#include "tests/support/rounds.h"

namespace procscope::test {
namespace {

constexpr std::size_t kChipSize = 0x8000;
/// A save has to be on disk after this many frames, whether the game stops or not.
constexpr Frame kThirdOfASecond = 20;
/// The guest's own record: how many bytes of its save are left to write, and what it is saving.
constexpr Address kBytesLeft(0x0203FF00), kSavedValue(0x0203FF04);

/// Each time it starts, this game fills its chip with the next number. That takes several frames,
/// as a save of the retail games does, so half a save can be told from a whole one.
const Rom& slow_saver() {
  static const Rom rom = demo_that_starts_with(
      {
          0x4B06,  // ldr r3, =kBytesLeft
          0x200E,  // movs r0, #0x0E
          0x0600,  // lsls r0, #24
          0x7801,  // ldrb r1, [r0]
          0x3101,  // adds r1, #1
          0x6059,  // str r1, [r3, #4]
          0x2280,  // movs r2, #0x80
          0x0212,  // lsls r2, #8
          0x3A01,  // 1: subs r2, #1
          0x5481,  // strb r1, [r0, r2]
          0x601A,  // str r2, [r3]
          0xD1FB,  // bne 1b
          0x4770,  // bx lr
          0x46C0,  // nop
      },
      {kBytesLeft.value()});
  return rom;
}

/// The number in a whole save; -1 for anything else.
int number_in(const std::filesystem::path& path) {
  if (!std::filesystem::exists(path)) return -1;
  const std::string file = read_text(path);
  return !file.empty() && file == std::string(kChipSize, file[0])
             ? static_cast<std::uint8_t>(file[0])
             : -1;
}

/// One instance of procscope, and what its game has saved by the game's own record.
class Instance {
 public:
  explicit Instance(const std::filesystem::path& battery)
      : run(open_cartridge(slow_saver(), {.battery = battery, .keep_battery = true}),
            {.history = RunOptions::kDefaultHistory}) {}

  bool in_mid_save() const { return run.guest().memory.read(kBytesLeft, 4) != 0U; }

  void play(Frame frames) {
    for (; frames > 0; --frames) {
      const bool is_new = run.position().frame >= run.frontier().frame ||
                          (run.input().has_new_input() && run.position() != run.beginning());
      const bool was_saving =
          std::exchange(saving_after_input_, std::nullopt).value_or(in_mid_save());
      while (run.advance() != RunResult::FrameEnded) continue;
      ++frames_since_save;
      if (is_new && (was_saving || in_mid_save())) {
        unchecked_saves.push_back(
            static_cast<int>(run.guest().memory.read(kSavedValue, 1).value_or(0)));
        frames_since_save = 0;
      }
    }
  }

  /// Restarts the game, which then saves.
  void save(Frame frames) {
    leave_first_frame();
    run.input().reset();
    saving_after_input_ = false;
    play(frames);
  }

  struct State {
    Bytes file;
    bool in_mid_save = false;
  };
  State save_state() { return {run.target().states()->export_state(), in_mid_save()}; }
  void load_state(const State& state) {
    leave_first_frame();
    run.input().load_state(state.file);
    saving_after_input_ = state.in_mid_save;
    play(1);
  }

  void press_a_button() {
    run.input().hold(0);
    run.input().hold(parse_buttons("L"));
  }
  void pause() { run.target().player()->store_battery(); }
  std::vector<std::string> warnings() { return run.target().player()->take_warnings(); }

  Run run;
  /// The number that it was saving, for each new frame in which it saved.
  std::vector<int> unchecked_saves;
  Frame frames_since_save = 0;

 private:
  /// Frame 0 has had its input by the time that a Run stands in it.
  void leave_first_frame() {
    if (run.position().frame == 0) play(1);
  }

  std::optional<bool> saving_after_input_;
};

class BatteryFile : public testing::Test {
 protected:
  const TempDir folder;
  const std::filesystem::path path = folder.write("game.sav", std::string(kChipSize, 5));
};

TEST_F(BatteryFile, HoldsAWholeSaveAfterAPauseInTheMiddleOfOne) {
  Instance game(path);
  for (int i = 0; i < 20 && !game.in_mid_save(); ++i) game.play(1);
  ASSERT_TRUE(game.in_mid_save());
  EXPECT_EQ(number_in(path), 5);
  game.pause();
  EXPECT_EQ(number_in(path), 6);
  EXPECT_TRUE(game.in_mid_save());
}

TEST_F(BatteryFile, GetsASaveBeforeAStateReplacesIt) {
  Instance game(path);
  game.play(10);
  const auto state = game.save_state();
  game.save(10);
  game.load_state(state);
  EXPECT_EQ(number_in(path), 7);
  game.play(60);
  game.run.close();
  EXPECT_EQ(number_in(path), 7);
}

TEST_F(BatteryFile, GetsASaveEvenIfClosingTheLogFails) {
  struct FullDisk : RecordSink {
    void write(const Record& /*record*/) override {}
    void close() override { throw Error("The disk is full."); }
  };
  Instance game(path);
  game.run.start_log(std::make_unique<FullDisk>(), false);
  game.play(10);
  EXPECT_EQ(error_of([&] { game.run.close(); }), "The disk is full.");
  EXPECT_EQ(number_in(path), 6);
}

TEST_F(BatteryFile, IsNotTouchedByAnIdleInstanceThatCloses) {
  Instance idle(path);
  idle.play(30);
  Instance played(path);
  played.play(10);
  played.save(10);
  played.run.close();
  idle.run.close();
  EXPECT_EQ(number_in(path), 8);
  EXPECT_TRUE(idle.warnings().empty());
}

TEST_F(BatteryFile, ThatAnotherProgramChangedIsKeptAndOursGoesBesideIt) {
  folder.write("game-2.sav", "from another day");
  Instance game(path);
  folder.write("game.sav", std::string(kChipSize, 42));
  game.play(30);
  game.save(30);

  EXPECT_EQ(number_in(path), 42);
  EXPECT_EQ(read_text(folder / "game-2.sav"), "from another day");
  EXPECT_EQ(number_in(folder / "game-3.sav"), 7);
  const auto warnings = game.warnings();
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "saves to " + (folder / "game-3.sav").string(),
                      warnings[0]);
}

TEST_F(BatteryFile, ChangesOnlyWhenTheGameSavesAndNotOnGoingBack) {
  Instance game(path);
  game.play(10);
  game.save(10);
  game.save(10);
  game.run.seek({10, 0});
  game.play(10);
  game.pause();
  EXPECT_EQ(number_in(path), 8) << "a replay of the second save";

  game.run.seek({10, 0});
  game.press_a_button();
  game.play(60);
  game.pause();
  EXPECT_EQ(number_in(path), 8) << "a new future with no save";
  game.save(30);
  EXPECT_EQ(number_in(path), 7) << "a save in the new future";
}

TEST_F(BatteryFile, ThatIsReadOnlyIsKeptWithOneWarningAndPlayGoesOn) {
  std::filesystem::permissions(path, std::filesystem::perms::owner_read);
  Instance game(path);
  game.play(70);
  game.save(70);
  game.run.close();
  EXPECT_EQ(number_in(path), 5);
  EXPECT_EQ(game.warnings().size(), 1U);
}

/// Two instances on one file, and a user who does things to them at random.
class RandomUser {
 public:
  explicit RandomUser(unsigned seed) : random_(seed) {}

  void act() {
    // The second instance is used less, so that most sequences have saves with no conflict.
    Seat& seat = seats_[below(4) == 0 ? 1 : 0];
    if (!seat.game) {
      seat = {std::make_unique<Instance>(path_), path_, {in_file_}};
      seat.game->play(1 + below(8));
      return check(seat, false);
    }
    Instance& game = *seat.game;
    const Frame action = below(8);
    if (action < 2) game.save(1 + below(8));
    if (action == 2) game.play(1 + below(24));
    if (action == 3) game.pause();
    if (action == 4) {
      game.run.seek({below(game.run.frontier().frame + 1), 0});
      if (below(2) == 0) game.press_a_button();
      game.play(below(4));
    }
    if (action == 5) {
      Instance::State now = game.save_state();
      if (state_) game.load_state(*state_);
      state_ = std::move(now);
    }
    // Destroying an instance stores nothing, so without close() it is a kill.
    if (action == 6) game.run.close();
    check(seat, action == 3 || action == 6);
    if (action >= 6) seat.game.reset();
  }

  void close_all() {
    for (Seat& seat : seats_) {
      if (!seat.game) continue;
      seat.game->run.close();
      check(seat, true);
    }
  }

  int saves_checked = 0, conflicts = 0;

 private:
  struct Seat {
    std::unique_ptr<Instance> game;
    /// Where it has told the user that its saves go.
    std::filesystem::path file;
    /// The numbers that it may have read from the shared file, or put there, last.
    std::set<int> may_know;
    /// The other instance has changed the shared file since this one opened it.
    bool has_rival = false;
  };

  Frame below(Frame limit) { return static_cast<Frame>(random_() % limit); }

  /// `stopped` says that the game was paused or closed.
  void check(Seat& seat, bool stopped) {
    Instance& game = *seat.game;
    for (const std::string& warning : game.warnings()) {
      ASSERT_TRUE(seat.has_rival) << "nobody else has changed the file, but: " << warning;
      ++conflicts;
      seat.file = folder_ / ("game-" + std::to_string(conflicts + 1) + ".sav");
      ASSERT_PRED_FORMAT2(testing::IsSubstring, "saves to " + seat.file.string(), warning);
    }

    const int now = number_in(path_);
    ASSERT_NE(now, -1) << "the file is not a whole save";
    if (now != in_file_) {
      ASSERT_TRUE(seat.may_know.contains(in_file_) ||
                  std::ranges::count(game.unchecked_saves, in_file_) != 0)
          << "another instance's save was written over";
      ASSERT_NE(std::ranges::count(game.unchecked_saves, now), 0) << "the game did not save this";
      in_file_ = now;
      seat.may_know.clear();
      for (Seat& other : seats_) other.has_rival |= &other != &seat;
    }
    // Two games may make the very same save, and then neither has anything to lose.
    const bool same_save = seat.file == path_ && std::ranges::count(game.unchecked_saves, now) != 0;
    if (same_save) seat.may_know.insert(now);

    if (game.unchecked_saves.empty()) return;
    const bool due = stopped || game.frames_since_save >= kThirdOfASecond;
    if (!due && number_in(seat.file) != game.unchecked_saves.back()) return;
    ASSERT_EQ(number_in(seat.file), game.unchecked_saves.back());
    game.unchecked_saves.clear();
    ++saves_checked;
  }

  std::mt19937 random_;
  const TempDir folder_;
  int in_file_ = 5;
  const std::filesystem::path path_ = folder_.write("game.sav", std::string(kChipSize, 5));
  std::array<Seat, 2> seats_;
  std::optional<Instance::State> state_;
};

class RandomSequences : public testing::TestWithParam<unsigned> {};

TEST_P(RandomSequences, LeaveTheLastSaveWholeOnDiskOrSayWhereItIs) {
  const unsigned sequences = rounds(25);
  int saves = 0;
  int conflicts = 0;
  for (unsigned seed = GetParam() * sequences; seed < (GetParam() + 1) * sequences; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    RandomUser user(seed);
    for (int i = 0; i < 8; ++i) ASSERT_NO_FATAL_FAILURE(user.act());
    ASSERT_NO_FATAL_FAILURE(user.close_all());
    saves += user.saves_checked;
    conflicts += user.conflicts;
  }
  EXPECT_GT(saves, static_cast<int>(sequences));
  EXPECT_GT(conflicts, 0);
}

INSTANTIATE_TEST_SUITE_P(Battery, RandomSequences, testing::Range(0U, 8U));

TEST(StateOfAnotherBuild, IsNamedInEachFindingUntilTheGameStartsOver) {
  const TempDir folder;
  const auto state = folder / "old.ss1";
  Rom old = load_rom(demo_rom("ap-bad-animation"));
  old.bytes.resize(old.bytes.size() + 4, 1);
  write_file_atomically(state, open_cartridge(std::move(old))->states()->export_state());

  const auto first_finding = [&](const CartridgeOptions& options, const std::string& line) {
    DemoDebugger game("ap-bad-animation", {}, options);
    for (const std::string& each : {std::string("frame"), line}) game.go(each);
    for (const char* each : {"break finding", "continue 2000"}) game.go(each);
    return game.view()->findings.at(0).message;
  };
  using testing::IsNotSubstring, testing::IsSubstring;
  EXPECT_PRED_FORMAT2(IsSubstring, "another build", first_finding({.state = state}, "frame"));
  EXPECT_PRED_FORMAT2(IsSubstring, "another build",
                      first_finding({}, "load-state \"" + state.string() + '"'));
  EXPECT_PRED_FORMAT2(IsNotSubstring, "another build", first_finding({.state = state}, "reset"));
}

}  // namespace
}  // namespace procscope::test
