// A Session's clients, doing all that they may while its thread works.

#include "debug/session.h"

#include <gtest/gtest.h>

#include "commands/commands.h"
#include "debug/debugger.h"
#include "mgba-plugin/cartridge.h"
#include "overlay/shell/opener.h"
#include "tests/mgba-plugin/bare_gba.h"
#include "tests/support/process.h"

namespace procscope::test {
namespace {

std::unique_ptr<Session> demo_session(SessionOptions options) {
  const RunOptions run{
      .video = options.live, .audio = options.live, .history = RunOptions::kDefaultHistory};
  return std::make_unique<Session>(
      std::make_unique<Debugger>(open_cartridge(load_rom(demo_rom("demo"))), run),
      std::move(options));
}

std::vector<Updates::Answer> await_answers(Session& session, std::size_t count) {
  std::vector<Updates::Answer> answers;
  while (answers.size() < count) {
    std::ranges::move(session.wait_for_answer().answers, std::back_inserter(answers));
  }
  return answers;
}

Reply ask(Session& session, const char* line) {
  session.send(typed(line));
  return await_answers(session, 1).front().reply;
}

/// What a window could draw from a view, read anew from its memory.
std::string contents(const View& view) {
  std::string text;
  for (const Proc& proc : decode_snapshot(view.guest()).procs) {
    text += proc_label(view.guest(), proc) + to_string(proc.cursor) + std::to_string(proc.timer);
  }
  for (const std::uint32_t pixel : view.picture.pixels) text += static_cast<char>(pixel);
  return text;
}

TEST(Session, AViewStaysAsItWasWhileTheGameGoesOnAndBack) {
  const auto session = demo_session({.live = true});
  const auto view = ask(*session, "frame 20").view;
  const std::string before = contents(*view);
  ASSERT_FALSE(view->snapshot.procs.empty());

  for (const char* move : {"frame 20", "back 5", "goto 3", "reset", "frame 5"}) {
    session->send(typed(move));
    EXPECT_TRUE(contents(*view) == before) << move;
    EXPECT_TRUE(await_answers(*session, 1).front().reply.ok()) << move;
  }
  EXPECT_TRUE(contents(*view) == before);
}

TEST(Session, ItPublishesViewsAndSoundWhileAPlayerHoldsButtons) {
  std::atomic<std::size_t> wakes = 0;
  std::atomic<std::size_t> samples = 0;
  const auto session = demo_session({.live = true,
                                     .wake = [&] { ++wakes; },
                                     .audio = [&](auto sound) { samples += sound.size(); }});
  session->send(typed("continue"));
  std::size_t records = 0;
  ASSERT_TRUE(eventually([&] {
    const Updates updates = session->take();
    records += updates.records.size();
    if (!updates.view) return false;
    session->hold(static_cast<Buttons>(updates.view->frame.value_or(0) % 2));
    session->set_fast_forward(updates.view->frame > 10U);
    return !contents(*updates.view).empty() && updates.view->frame > 30U;
  }));
  session->interrupt();
  EXPECT_EQ(await_answers(*session, 1).front().reply.view->stop->kind, StopKind::Interrupt);
  EXPECT_GT(records, 0U);
  EXPECT_GT(wakes, 0U);
  EXPECT_GT(samples, 0U);
}

TEST(Session, EachRequestOfSeveralThreadsGetsOneAnswer) {
  const auto session = demo_session({});
  ask(*session, "frame 20");
  const std::vector<std::string> lines = {"tree", "step 3", "back", "why", "frame", "pause"};
  std::array<std::jthread, 3> senders;
  for (std::jthread& sender : senders) {
    sender = std::jthread([&] {
      for (const std::string& line : lines) session->send(typed(line));
    });
  }
  const auto answers = await_answers(*session, senders.size() * lines.size());
  for (const std::string& line : lines) {
    EXPECT_EQ(std::ranges::count(answers, line, &Updates::Answer::label), std::ssize(senders));
  }
}

TEST(Session, ItClosesInTheMiddleOfAMoveOrOfASearch) {
  for (const char* move : {"continue", "back-continue"}) {
    const auto session = demo_session({});
    ask(*session, "frame 40");
    session->send(typed(move));
    EXPECT_EQ(session->close(), std::nullopt) << move;
  }
}

struct DemoLauncher : Launcher {
  Opened open(const std::string& /*target*/, const Companions& /*companions*/,
              SessionOptions options) override {
    return {demo_session(std::move(options))};
  }
  bool is_external(const std::string& /*target*/) const override { return false; }
  std::vector<Choice> running() const override { return {}; }
  std::vector<Choice> demos() const override { return {}; }
};

TEST(Session, TheOpenerHandsOverTheLastGameWhileOthersAreStillOpening) {
  DemoLauncher launcher;
  ui::Opener opener(launcher, {.live = true});
  decltype(opener.poll(0)) opened;
  for (const char* target : {"first.gba", "second.gba", "last.gba"}) {
    opener.open(target);
    opened = opener.poll(0);
  }
  ASSERT_TRUE(eventually([&] { return opened || (opened = opener.poll(0)); }));
  EXPECT_EQ(opened->target(), "last.gba");
  EXPECT_EQ(ask(*opened->session(), "frame 5").view->frame, 5U);
}

}  // namespace
}  // namespace procscope::test
