// Whatever is printed or completed as a proc's name is accepted as one.

#include <gtest/gtest.h>

#include <set>

#include "commands/arguments.h"
#include "commands/commands.h"
#include "tests/support/fake_guest.h"

namespace procscope::test {
namespace {

class PrintedNames : public testing::Test {
 protected:
  using Words = std::vector<std::string>;

  /// Their ids count from 1.
  PrintedNames() {
    view.profile = std::make_shared<Profile>(game.profile);
    view.symbols = std::make_shared<SymbolTable>();
    for (const char* name : {"E_MAP BATTLE", "E_MAP", "E_MAP BOSS", "\x83\x65st", "say \"hi\""}) {
      Proc& proc = view.snapshot.procs.emplace_back();
      proc.id = view.snapshot.procs.size();
      proc.address = game.profile.slot_address(static_cast<std::uint32_t>(proc.id));
      proc.script = Address(0x08000100);
      proc.name = name;
    }
  }

  LifetimeId id_of(const std::string& words) {
    Arguments arguments(words);
    const LifetimeId id = arguments.proc(view).id;
    arguments.finish();
    return id;
  }

  FakeGuest game;
  View view;
};

TEST_F(PrintedNames, ANameIsAcceptedAsTheTreePrintsIt) {
  EXPECT_EQ(id_of("E_MAP BATTLE"), 1U);
  EXPECT_EQ(id_of("E_MAP"), 2U);
  EXPECT_EQ(id_of("E_MAP BOSS (#3)"), 3U);
  EXPECT_EQ(id_of("E_MAP #2"), 2U);
  EXPECT_EQ(id_of(R"(\x83est)"), 4U);
}

TEST_F(PrintedNames, TheWordsAfterANameAreLeftForTheCommand) {
  Arguments arguments("E_MAP BATTLE timer");
  EXPECT_EQ(arguments.proc(view).id, 1U);
  EXPECT_EQ(arguments.word("a field"), "timer");
}

TEST_F(PrintedNames, ABreakpointTakesALiveProcsNameOrTitleAsPrinted) {
  Arguments arguments("E_MAP BATTLE E_MAP BOSS (#3) Unborn after");
  EXPECT_EQ(arguments.name(view, "a name"), "E_MAP BATTLE");
  EXPECT_EQ(arguments.name(view, "a name"), "#3");
  EXPECT_EQ(arguments.name(view, "a name"), "Unborn");
}

TEST_F(PrintedNames, EveryCompletionIsAccepted) {
  std::set<LifetimeId> ids;
  for (const std::string& word : complete(view, "why ")) ids.insert(id_of(word));
  EXPECT_EQ(ids.size(), 5U);
}

TEST_F(PrintedNames, CompletionGoesOnWithinQuotesAndEscapesAndAfterThem) {
  EXPECT_EQ(complete(view, "why E_M"),
            (Words{R"("E_MAP")", R"("E_MAP BATTLE")", R"("E_MAP BOSS")"}));
  EXPECT_EQ(complete(view, "why \"E_MAP BA"), Words{"BATTLE\""});
  EXPECT_EQ(complete(view, R"(why \x8)"), Words{R"(\x83est)"});
  EXPECT_EQ(complete(view, R"(watch "E_MAP BATTLE" cu)"), Words{"cursor"});
}

}  // namespace
}  // namespace procscope::test
