#include <gtest/gtest.h>

#include <algorithm>

#include "tests/end_to_end/program.h"
#include "tests/mgba-plugin/bare_gba.h"
#include "tests/support/gba_record.h"

namespace procscope::test {
namespace {

constexpr Frame kFrames = 300;

/// What the cartridge itself measured, run with nothing of procscope's in it.
GbaRecordReader own_measurements(std::string_view name) {
  BareGba gba(demo_rom(name));
  GbaRecordReader record;
  for (Frame frame = 0; frame < kFrames; ++frame) {
    gba.run(1);
    record.drain(gba.memory());
  }
  return record;
}

Json profile_of(std::string_view name, Frame frames = kFrames) {
  return procscope_json({"profile", demo_rom(name), "--frames", std::to_string(frames)});
}

Json row(const Json& rows, const std::string& key, const std::string& value) {
  const auto found =
      std::ranges::find_if(rows, [&](const Json& each) { return each.at(key) == value; });
  if (found == rows.end()) throw std::runtime_error("the profile has no row for " + value);
  return *found;
}

void expect_within_2_percent(const Json& reported, std::uint32_t measured) {
  EXPECT_NEAR(reported.get<double>(), measured, 0.02 * measured);
}

TEST(GbaProfile, AgreesWithTheHardwareTimerThroughInterruptsAndNestedStarts) {
  for (const char* name : {"demo", "demo-O0"}) {
    const GbaRecordReader record = own_measurements(name);
    const Json profile = profile_of(name);
    for (const RecordTimer timer : {RECORD_TIMER_WIND, RECORD_TIMER_SURVEY, RECORD_TIMER_PROBE}) {
      const RecordTiming& timing = record.timing(timer);
      const Json callback =
          row(profile.at("callbacks"), "callback", to_string(Address(timing.routine)));
      SCOPED_TRACE(name + callback.dump());
      ASSERT_GT(timing.interrupted, 0);
      EXPECT_EQ(callback.at("calls"), timing.calls);
      expect_within_2_percent(callback.at("cycles"), timing.own);
      expect_within_2_percent(callback.at("cycles_with_nested"), timing.inclusive);
    }
    const RecordTiming& survey = record.timing(RECORD_TIMER_SURVEY);
    ASSERT_GT(survey.inclusive, survey.own / 2 * 3);
    expect_within_2_percent(row(profile.at("scripts"), "name", "Wind").at("cycles"),
                            record.timing(RECORD_TIMER_WIND).own);
  }
}

TEST(GbaProfile, CountsTheLagFramesThatTheCartridgeDoesAndNamesTheirCause) {
  for (const char* name : {"demo", "lag"}) {
    const Json profile = profile_of(name);
    // Power-on overruns too, but before the cartridge has a VBlank handler to count it.
    const std::uint32_t at_power_on = profile_of(name, 5).at("lag_frames");
    EXPECT_EQ(profile.at("lag_frames"), at_power_on + own_measurements(name).lag_frames()) << name;
    EXPECT_EQ(profile.at("scripts").at(0).at("name"),
              name == std::string("lag") ? "Auras" : "Wind");
  }
}

}  // namespace
}  // namespace procscope::test
