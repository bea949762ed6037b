// Each scenario runs on the demo's event engine in libmgba. What procscope sees there must be what
// FE8's decompiled engine did.
#include <gtest/gtest.h>

#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "demo/gba/event/vector_case.h"
#include "tests/event/watched_game.h"

namespace procscope::test {
namespace {

using Json = nlohmann::ordered_json;

const Json& event_cases() {
  static const Json cases =
      Json::parse(read_text(source_path("tests/vectors/event-vectors.json")))["cases"];
  return cases;
}

/// The one finding of each scenario that has a mistake, and the frame of the scenario that it is
/// in.
const std::map<std::string, std::pair<std::uint32_t, std::string>> kMistakes = {
    {"stall", {5, "event-bad-instruction: STAL 0 at A+0x8 never ends"}},
    {"queue_overflow",
     {1, "event-overflow: SENQUEUE at A+0x10 adds to a full queue: slot D is 30"}},
    {"queue_underflow", {1, "event-overflow: SDEQUEUE 0x1 at A takes from an empty queue"}},
    {"call_depth_9", {1, "event-overflow: CALL B at B+0xC, called by B+0xC, called by B+0xC,"}},
    {"label_in_next_script",
     {1,
      "event-missing-label: GOTO 0x7 at A goes to label 0x7, which the script does not have. "
      "The search finds that label in a later script, at B+0x8."}},
    {"label_missing",
     {1,
      "event-missing-label: GOTO 0x7 at A goes to label 0x7, which the script does not have. "
      "The search gets stuck at"}},
    {"no_end",
     {1,
      "event-no-end: _0x0000 at A+0x8 has a size of 0, so the engine never gets past "
      "it. The script has no ENDA after its SVAL 0x1 0x1."}},
    {"tight_loop", {1, "event-loop: BEQ 0x1 0xC 0x0 at A+0x8 is in a loop in which nothing waits"}},
    {"missing_unit", {1, "event-error: CUSA 0x5 at A+0x14 failed: there is no unit 0x5."}},
    {"bacg_wrong_mode", {4, "event-error: BACG 0x1 at A+0x10 failed: the text mode is 0,"}},
    {"no_skip", {4, "event-error: EVBIT_MODIFY 0x5 at A+0x8 failed: its mode is 5,"}},
    {"battle_event_call",
     {1, "event-bad-instruction: ENDA at B, called by A, ends a battle event inside a CALL"}},
    {"code_46",
     {1,
      "event-bad-instruction: _0x4620 0x0 at A has the code 0x46, for which the "
      "engine has no handler, so it jumps to 0x0008000F."}},
};

class EventVectors : public testing::TestWithParam<std::string> {
 protected:
  EventVectors()
      : case_(*std::ranges::find(event_cases(), GetParam(),
                                 [](const Json& one) { return one["name"].get<std::string>(); })) {
    lay_out_scripts();
    write_case();
  }

  void lay_out_scripts() {
    Address at = cartridge_.at("gEventCase") + offsetof(EventCase, scripts);
    for (const auto& [name, instructions] : case_["scripts"].items()) {
      const Address start = at;
      for (const Json& instruction : instructions) {
        std::istringstream words(instruction.get<std::string>());
        for (std::string word; words >> word; at = at + (word.size() == 4 ? 2 : 4)) {
          words_.emplace_back(at, word);
        }
      }
      scripts_.push_back({start, name, at - start});
    }
  }

  void write_case() {
    const SymbolTable scripts(scripts_);
    for (const auto& [at, word] : words_) {
      if (word.size() == 4) {
        cartridge_.put(at, static_cast<std::uint32_t>(std::stoul(word, nullptr, 16)), 2);
      } else {
        const Symbol* script = scripts.find(word);
        cartridge_.put(
            at,
            (script != nullptr ? script->address : cartridge_.at("Routine_" + word) + 1).value());
      }
    }
    Address call = cartridge_.at("gEventCase");
    for (const Json& one : case_["calls"]) {
      cartridge_.put(call, one[0]);
      cartridge_.put(call + 4, scripts.find(one[1].get<std::string>())->address.value());
      cartridge_.put(call + 8, one[2] == "battle" ? std::uint32_t{EVENT_CASE_BATTLE}
                                                  : one[2].get<std::uint32_t>());
      call = call + 12;
    }
    const Json keys = case_.value("keys", Json::object());
    for (const auto& [frame, key] : keys.items()) {
      const auto offset =
          static_cast<std::uint32_t>(offsetof(EventCase, keys) + 2 * std::stoul(frame));
      cartridge_.put(cartridge_.at("gEventCase") + offset, key == "A" ? 1 : key == "B" ? 2 : 8, 2);
    }
  }

  /// As the vectors write an address.
  std::string place(Address address) const {
    for (auto script = scripts_.rbegin(); script != scripts_.rend(); ++script) {
      if (address - script->address < 0x200) {
        return fmt::format("{}+{}", script->name, address - script->address);
      }
    }
    return fmt::format("{:08X}", address.value());
  }

  Json live_events(const EventGuest& game) const {
    Json live = Json::array();
    for (const Proc& proc : decode_snapshot(game.guest).procs) {
      if (!is_event_proc_script(game.guest, proc.script)) continue;
      const EventScript event = decode_event_proc(game, proc.address);
      live.push_back({proc.slot, (proc.cursor - proc.script) / 8, proc.lock, place(event.script),
                      place(event.cursor), event.bits, event.timer, event.type});
    }
    return live;
  }

  Json variables(const EventGuest& game) const {
    const EventVariables all = decode_event_variables(game);
    Json slots = Json::object();
    for (std::size_t i = 1; i < all.slots.size(); ++i) {
      const bool is_script = Address(all.slots[i]) - scripts_[0].address < 0x200;
      if (all.slots[i] == 0) continue;
      slots[fmt::format("{:X}", i)] =
          is_script ? Json(place(Address(all.slots[i]))) : Json(all.slots[i]);
    }
    std::uint32_t counters = 0;
    for (std::size_t i = 0; i < all.counters.size(); ++i) counters |= all.counters[i] << (4 * i);
    return {
        {"slots", slots}, {"counters", counters}, {"queue", all.queue}, {"stack", Json::array()}};
  }

  const Json& case_;
  EventCartridge cartridge_{"event-vectors"};
  std::vector<Symbol> scripts_;
  std::vector<std::pair<Address, std::string>> words_;
};

TEST_P(EventVectors, AreSeenAsTheDecompiledEngineRanThemAndOnlyMistakesAreFindings) {
  WatchedGame game(cartridge_.rom, SymbolTable(scripts_));
  const Guest guest = game.guest();
  const auto engine = find_event_engine(guest);
  ASSERT_TRUE(engine);
  const EventGuest events{guest, engine.value()};
  const Address frame_at = cartridge_.at("gEventFrame"),
                done_at = cartridge_.at("gEventFramesDone");
  const Json& expected = case_["dispatches"];

  Json dispatches = Json::array(), frames = Json::array();
  std::optional<std::uint32_t> finding_frame;
  bool awaits_result = false;
  game.watcher = [&](const Event& event) {
    const std::uint32_t frame = guest.memory.u32(frame_at).value_or(0);
    if (!finding_frame && !game.event_findings().empty()) finding_frame = frame;
    if (event.kind == kEventScriptResult && std::exchange(awaits_result, false)) {
      dispatches.back()[2] = event.value;
      dispatches.back()[3] = decode_event_proc(events, event.proc).bits;
    }
    if (event.kind == EventKind::FrameEnd && frames.size() < case_["frames"].size() &&
        guest.memory.u32(done_at) == frames.size() + 1) {
      frames.push_back(live_events(events));
    }
    if (dispatches.size() == expected.size()) return;
    if (event.kind == kEventScriptStep) {
      dispatches.push_back({frame, place(event.address), nullptr, nullptr});
      awaits_result = true;
    }
    const Address end_callback = cartridge_.at("EventEngine_OnEnd");
    if (event.kind == EventKind::Callback && event.address == end_callback) {
      dispatches.push_back({frame, "end", guest.profile.slot_of(event.proc).value_or(99)});
    }
  };
  constexpr Buttons kSelect = 4;
  game.hold(kSelect);
  game.run(case_["frames"].size() + 3);

  EXPECT_EQ(dispatches, expected);
  EXPECT_EQ(frames, case_["frames"]);
  // A crash leaves no variables to compare.
  if (!GetParam().starts_with("queue_") && GetParam() != "code_46") {
    EXPECT_EQ(variables(events), case_["final"]);
  }

  const std::vector<std::string> found = game.event_findings();
  const auto mistake = kMistakes.find(GetParam());
  if (mistake == kMistakes.end()) {
    EXPECT_EQ(found, std::vector<std::string>());
    return;
  }
  ASSERT_EQ(found.size(), 1U) << testing::PrintToString(found);
  EXPECT_EQ(found[0].substr(0, mistake->second.second.size()), mistake->second.second);
  EXPECT_EQ(finding_frame, mistake->second.first);
}

std::vector<std::string> event_case_names() {
  std::vector<std::string> names;
  for (const Json& one : event_cases()) names.push_back(one["name"]);
  return names;
}

INSTANTIATE_TEST_SUITE_P(Each, EventVectors, testing::ValuesIn(event_case_names()),
                         [](const auto& one) { return one.param; });

}  // namespace
}  // namespace procscope::test
