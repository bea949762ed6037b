#include <gtest/gtest.h>

#include <thread>

#include "tests/overlay/demo_app.h"

namespace procscope::ui {
namespace {

std::vector<std::string> transcript_of(const test::DemoApp& window) {
  std::vector<std::string> lines;
  for (const auto& line : window.connection().transcript().lines()) lines.push_back(line.text);
  return lines;
}

TEST(Requests, EachLabelIsAConsoleCommandThatGetsTheSameAnswer) {
  std::vector<std::string> pressed, labels;
  {
    test::DemoApp window("demo", 30);
    for (const char* key : {"F11", "F10", "F9", "F9", "F8", "Shift+F10", "Shift+F8", "Ctrl+R"}) {
      window.press(key);
      window.settle();
    }
    window.ask(request::watch(window.view(), window.view().snapshot.procs.at(0).address, "+0x2C"));
    window.ask(request::add_breakpoint({.kind = Breakpoint::Kind::Finding, .what = "nonsense"}));
    window.ask(request::go_to_finding(3));
    window.ask(request::go_to_frame(12));
    pressed = transcript_of(window);
    for (const auto& line : window.connection().transcript().lines()) {
      if (line.kind == Transcript::Kind::Command) labels.push_back(line.text);
    }
  }
  ASSERT_EQ(labels.size(), 13U);
  test::DemoApp console("demo", 0);
  for (const std::string& label : labels) console.ask(typed(label));
  EXPECT_EQ(transcript_of(console), pressed);
}

TEST(Requests, ALongSearchShowsItsFrameUntilTheRunKeyStopsIt) {
  test::DemoApp window("demo", 1);
  window.app.send(request::call("search", [](Debugger& debugger) {
    while (debugger.run().report_progress(4321)) std::this_thread::yield();
  }));
  ASSERT_TRUE(window.await([&] { return window.shows("at frame 4321"); }));
  window.press("F5");
  window.settle();
  EXPECT_FALSE(window.shows("at frame 4321"));
  EXPECT_EQ(window.view().frame, 1U);
}

TEST(Requests, QuitInTheConsoleClosesTheWindowUnlessItIsMistyped) {
  test::DemoApp window("demo", 0);
  window.ask(typed("quit now"));
  EXPECT_FALSE(window.app.quit);
  window.ask(typed("q"));
  EXPECT_TRUE(window.app.quit);
}

}  // namespace
}  // namespace procscope::ui
