// A healthy demo with no findings proves something only if it does what retail FE8 does.

#include <gtest/gtest.h>

#include <set>

#include "history/run.h"
#include "mgba-plugin/cartridge.h"
#include "tests/mgba-plugin/bare_gba.h"

namespace procscope::test {
namespace {

using Habits = std::set<std::string>;

/// The retail habit that an event shows, or null.
const char* habit_in(const Event& event, const Run& run) {
  const Guest guest = run.guest();
  const Tracker& tracker = run.seen().tracker;
  const ProcLayout& layout = guest.profile.proc;
  switch (event.kind) {
    case EventKind::EndCall:
      if (!event.proc) return "ends null";
      return tracker.alive_in(event.proc) == nullptr ? "ends a free slot" : nullptr;
    case EventKind::End:
      return !tracker.turns().empty() && tracker.turns().front().id == 0 ? "ends in the interrupt"
                                                                         : nullptr;
    case EventKind::Lock:
      if (event.value < event.previous || layout.child.pointer(guest.memory, event.proc))
        return nullptr;
      return tracker.turns().back().proc == event.proc ? "locks itself" : "locks a group";
    case EventKind::Callback: {
      const auto last = decode_instruction(guest, tracker.last_in(event.proc)->recent[0].at);
      const Address repeat = layout.repeat.pointer(guest.memory, event.proc);
      const bool replaced = repeat && last.value().effect() == Effect::Repeat &&
                            last->pointer(OperandKind::Routine) != repeat;
      return replaced ? "replaces a callback" : nullptr;
    }
    default: return nullptr;
  }
}

TEST(DemoCartridge, AChapterShowsTheRetailHabitsAndNoFinding) {
  constexpr Buttons kB = 2, kStart = 8;
  constexpr Frame kLongestChapter = 10000;
  const Habits all = {"ends null",    "ends a free slot", "ends in the interrupt",
                      "locks itself", "locks a group",    "replaces a callback"};
  const auto open_the_menu = [](Frame frame) {
    return FrameInput{.buttons = frame == 70 ? kStart : frame == 80 ? kB : Buttons{0}};
  };
  procscope::Run run(open_cartridge(load_rom(demo_rom("demo"))),
                     {.analyses = {.findings = true}, .keys = open_the_menu});

  Habits seen;
  while (seen != all && run.position().frame < kLongestChapter) {
    run.advance([&](const Event& event) {
      if (const char* habit = habit_in(event, run)) seen.insert(habit);
      return false;
    });
  }
  EXPECT_EQ(seen, all);
  for (const Finding& finding : run.findings()) ADD_FAILURE() << finding.message;
}

}  // namespace
}  // namespace procscope::test
