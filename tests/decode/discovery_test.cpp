#include "decode/discovery.h"

#include <gtest/gtest.h>

#include "decode/profile_file.h"
#include "tests/support/fake_guest.h"

namespace procscope {
namespace {

using test::FakeGuest;

Profile moved(const char* id, std::uint32_t ram, std::uint32_t slots) {
  Profile profile = builtin_profile(id);
  profile.proc.slots = slots;
  profile.set(Site::Roots, Address(ram + 0x100), Origin::Profile);
  profile.set(Site::FreeTop, Address(ram + 0x80), Origin::Profile);
  profile.set(Site::FreeList, Address(ram + 0x200), Origin::Profile);
  profile.set(Site::Pool, Address(ram + 0x1000), Origin::Profile);
  if (profile.at(Site::Registry)) profile.set(Site::Registry, Address(ram), Origin::Profile);
  return profile;
}

/// Leaves the free list out of order, as play does.
void play(FakeGuest& game, std::uint32_t starts) {
  const Address script = game.words({0, 0});
  std::vector<Address> procs;
  for (std::uint32_t i = 0; i < starts; ++i) procs.push_back(game.start(script, Address(i % 5)));
  for (std::uint32_t i = 1; i < starts; i += 3) game.end(procs[i]);
}

TEST(Verify, TellsASetUpEngineFromNoneAndFromOtherData) {
  for (const char* id : {"FE8U", "FE9U"}) {
    FakeGuest game(id);
    play(game, 20);
    EXPECT_EQ(verify(game.memory, game.profile).kind, Verdict::Kind::Confirmed);
    game.put(game.profile.at(Site::Roots) + 4, 0xBAD);
    EXPECT_EQ(verify(game.memory, game.profile).kind, Verdict::Kind::Confirmed);

    game.put(game.profile.at(Site::Handlers) + 8, 0);
    EXPECT_NE(verify(game.memory, game.profile).why.find("handlers"), std::string::npos);
    game.put(game.profile.at(Site::FreeTop), 0x1234);
    EXPECT_EQ(verify(game.memory, game.profile).kind, Verdict::Kind::Contradicted);
    game.put(game.profile.at(Site::FreeTop), 0);
    EXPECT_EQ(verify(game.memory, game.profile).kind, Verdict::Kind::NotSetUp);
  }
}

TEST(Discover, FindsAMovedEngineOfAnySizeHoweverFullItHasBeen) {
  for (const auto& [id, ram, slots, starts] :
       {std::tuple("FE8U", 0x02001000U, 64U, 5U), std::tuple("FE8U", 0x02001000U, 64U, 64U),
        std::tuple("FE8U", 0x02010000U, 100U, 70U), std::tuple("FE9U", 0x80400000U, 256U, 250U)}) {
    FakeGuest game(moved(id, ram, slots));
    play(game, starts);
    const Profile found = discover(game.memory, builtin_profile(id)).value();
    EXPECT_EQ(found.pool(), game.profile.pool());
    EXPECT_EQ(found.location(Site::Pool).origin, Origin::Discovered);
    for (const Site site : {Site::FreeList, Site::FreeTop, Site::Roots, Site::Registry}) {
      EXPECT_EQ(found.at(site), game.profile.at(site)) << id << " " << to_string(site);
    }
    EXPECT_FALSE(found.at(Site::ProcStart));
  }
}

TEST(Discover, FindsTheApArrayThoughItsFirstSlotIsFreeAgain) {
  FakeGuest game(moved("FE8U", 0x02001000, 64));
  const Address definition = game.halfwords({4, 6, 4, 4, 0, 1, 0});
  const Address array(0x03001000);
  for (const Address slot : {array, array + 0x28}) {
    game.put(slot + 4, (definition + 4).value());
    game.put(slot + 8, (definition + 10).value());
    game.put(slot + 12, (definition + 14).value());
  }
  game.put(array + 0x28, definition.value());
  EXPECT_EQ(discover(game.memory, builtin_profile("gba"))->at(Site::ApArray), array);
}

TEST(Discover, ATableOfPointersIsNoEngine) {
  FakeGuest game;
  game.put(game.profile.at(Site::FreeTop), 0);
  EXPECT_FALSE(discover(game.memory, builtin_profile("gba")));
}

TEST(Symbols, ThatMoveThePoolVoidTheRetailAddressesAndGiveItsSize) {
  const SymbolTable symbols(
      {{Address(0x02010000), "sProcArray", 80 * 0x6C}, {Address(0x08001000), "AP_New"}});
  const Profile profile = with_symbols(builtin_profile("FE8U"), symbols);
  EXPECT_EQ(profile.proc.slots, 80U);
  EXPECT_EQ(profile.at(Site::ApCreate), Address(0x08001000));
  EXPECT_EQ(profile.location(Site::ApCreate).origin, Origin::Symbol);
  EXPECT_FALSE(profile.at(Site::ProcEnd));
}

}  // namespace
}  // namespace procscope
