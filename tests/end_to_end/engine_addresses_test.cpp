// An address from a symbol or a profile is borne out, searched for, or reported as doubtful.

#include <gtest/gtest.h>

#include <cstring>

#include "decode/discovery.h"
#include "decode/profile_file.h"
#include "tests/end_to_end/program.h"

namespace procscope::test {
namespace {

class EngineAddresses : public testing::Test {
 protected:
  /// Runs `info` on the demo, which has FE8U's addresses, with no ELF beside it.
  Json sites(const std::string& option, const std::filesystem::path& file) {
    const Outcome outcome = run_procscope({"info", rom, "--json", option, file});
    warnings = outcome.err;
    return Json::parse(outcome.out).at("addresses");
  }

  const TempDir folder;
  const std::filesystem::path rom =
      folder.write("hack.gba", read_text(build_path("demo/gba/demo.gba")));
  std::string warnings;
};

TEST_F(EngineAddresses, AHacksOwnLabelIsNotTakenForTheEnginesRoutine) {
  const auto labels = folder.write("skills.sym", "08B00001 Proc_Start\n08B00101 AP_Delete\n");
  const Json found = sites("--symbols", labels);
  EXPECT_EQ(found["proc_start"]["address"], "0x08002C7C");
  EXPECT_EQ(found["ap_delete"]["address"], "0x080092A4");

  const Outcome check =
      run_procscope({"check", "demo:gba/pool-overflow", "--frames", "300", "--symbols", labels});
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "error pool-overflow", check.out);
}

TEST_F(EngineAddresses, RoutinesFourBytesFromAProfilesAddressesAreFoundOrForgotten) {
  const Json found = sites("--game", folder.write("off.toml", R"(schema = 1
base = "FE8U"
[addresses]
ap_create = 0x08009280
ap_delete = 0x080092A8
ap_update = 0x080092C0
ap_display = 0x080092E8
)"));
  EXPECT_EQ(found["ap_create"]["origin"], "discovered");
  EXPECT_EQ(found["ap_display"]["origin"], "discovered");
  EXPECT_EQ(found["ap_update"]["origin"], "unknown");
  EXPECT_EQ(found["ap_delete"]["origin"], "unknown");
  EXPECT_EQ(found["ap_switch"]["origin"], "profile");
  EXPECT_PRED_FORMAT2(testing::IsSubstring,
                      "`ap_create` at 0x08009280, from the profile, is doubtful", warnings);
}

TEST_F(EngineAddresses, AWrongApArrayOrSleepCallbackIsSetRight) {
  const Json found =
      sites("--symbols", folder.write("a.sym", "02038000 sAnims\n08B00001 UpdateSleep\n"));
  EXPECT_EQ(found["ap_array"]["address"], "0x03000108");
  EXPECT_EQ(found["sleep_callback"]["address"], "0x08003290");
}

TEST_F(EngineAddresses, APoolOfEightOpensThoughItOverflowsAtOnce) {
  EXPECT_EQ(procscope_json({"info", build_path("demo/gba/small-pool.elf")}).at("proc_slots"), 8);
}

TEST_F(EngineAddresses, APoolOfEightIsFoundWithNoSymbols) {
  // The pool is at 0x02001000, its free list at 0x02002000, and then come a zero and the top.
  std::vector<std::uint32_t> words(0x1000);
  for (std::uint32_t slot = 0; slot < 8; ++slot) words[0x800 + slot] = 0x02001000 + 0x6C * slot;
  words[0x809] = 0x02002000;
  Bytes ram(4 * words.size());
  std::memcpy(ram.data(), words.data(), ram.size());
  const Memory memory(std::endian::little, {Region::owning(Address(0x02000000), ram)});

  const Profile found = discover(memory, builtin_profile("GBA")).value_or(Profile());
  EXPECT_EQ(found.at(Site::Pool), Address(0x02001000));
  EXPECT_EQ(found.proc.slots, 8U);
}

}  // namespace
}  // namespace procscope::test
