#include "overlay/shell/opener.h"

#include <gtest/gtest.h>

#include "guest/error.h"
#include "tests/support/process.h"

namespace procscope::ui {
namespace {

/// Fails until it is told that the game is there.
struct LateLauncher : Launcher {
  Opened open(const std::string& /*target*/, const Companions& /*companions*/,
              SessionOptions /*options*/) override {
    ++tries;
    if (!ready) throw Error("No game yet.");
    return {};
  }
  bool is_external(const std::string& target) const override { return target == "emulator"; }
  std::vector<Choice> running() const override { return {}; }
  std::vector<Choice> demos() const override { return {}; }

  std::atomic<int> tries = 0;
  std::atomic<bool> ready = false;
};

TEST(Opener, AnEmulatorIsTriedAgainEachSecondUntilItHasAGame) {
  LateLauncher launcher;
  Opener opener(launcher, {});
  opener.open("emulator");
  ASSERT_TRUE(test::eventually([&] { return !opener.poll(10) && !opener.obstacle().empty(); }));
  EXPECT_EQ(opener.obstacle(), "No game yet.");

  launcher.ready = true;
  EXPECT_EQ(opener.poll(10.9), nullptr);
  EXPECT_TRUE(test::eventually([&] { return opener.poll(11) != nullptr; }));
  EXPECT_EQ(launcher.tries, 2);
  EXPECT_EQ(opener.target(), "");
}

TEST(Opener, AFileIsTriedOnce) {
  LateLauncher launcher;
  Opener opener(launcher, {});
  opener.open("hack.gba");
  EXPECT_THROW(test::eventually([&] { return opener.poll(0) != nullptr; }), Error);
  EXPECT_EQ(opener.poll(5), nullptr);
  EXPECT_EQ(launcher.tries, 1);
}

}  // namespace
}  // namespace procscope::ui
