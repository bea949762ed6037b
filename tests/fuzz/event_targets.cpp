// Event Assembler's raws, and event scripts.

#include <algorithm>

#include "engines/event/mistakes.h"
#include "engines/event/raws.h"
#include "engines/event/running.h"
#include "engines/event/source.h"
#include "tests/event/fake_events.h"
#include "tests/fuzz/fuzz_target.h"

namespace procscope::test {

namespace {

void run_raws(FuzzInput input) {
  static const FakeEvents kGame;
  const std::vector<EventCode> codes = parse_raws(as_text(input), "input");
  const Guest guest = kGame.guest();
  const EventEngine engine;
  for (const EventCode& code : std::span(codes).first(std::min<std::size_t>(codes.size(), 16))) {
    EventInstruction instruction{.size = code.size, .bytes = Bytes(std::max(code.size, 4U))};
    for (const EventOperand& operand : code.operands) {
      require(operand.width >= 1 && operand.width <= 32, "an operand fits a word");
      for (std::uint32_t bit = 0; bit < operand.width; ++bit) {
        const std::uint32_t at = operand.position + bit;
        instruction.bytes.at(at / 8) |=
            static_cast<std::uint8_t>((operand.fixed >> bit & 1U) << at % 8);
      }
    }
    const std::string text = describe({guest, engine, codes}, instruction);
    require(text == printable(text), "names are printable");
  }
}

/// The first byte picks the game, and the second the cursor. The rest is both the script and the
/// engine's variables, and is also run through as the code of its loop.
void run_event_script(FuzzInput input) {
  constexpr std::uint32_t kScriptSize = 0x200, kVariablesSize = 0xF8;
  constexpr Address kScript(0x02000000), kVariables(0x030004B8);
  static FakeEvents fe8("FE8U"), fe7("FE7U"), fe6("FE6J");
  if (input.size() < 2) return;
  FakeEvents& fake = input[0] % 4 == 3 ? fe6 : input[0] % 4 == 2 ? fe7 : fe8;
  const FuzzInput bytes = input.subspan(2);
  for (std::uint32_t i = 0; i < kScriptSize; ++i) {
    fake.put(kScript + i, i < bytes.size() ? bytes[i] : 0, 1);
    if (i < kVariablesSize)
      fake.put(kVariables + i, i < bytes.size() ? bytes[bytes.size() - 1 - i] : 0, 1);
  }
  fake.write(fake.proc_script + 4 * 8 + 4, {kScript.value() + 1});
  const Address proc = fake.start_event(kScript, input[1] * 2U);
  fake.put(proc + 0x3C, input[0] >> 2U, 2);

  const Guest guest = fake.guest();
  const Snapshot snapshot = decode_snapshot(guest);
  const std::vector<RunningEvent> events = running_events({guest, snapshot}, {});
  fake.end(proc);
  require(events.size() == 1, "an event proc is known whatever it holds");
  const EventGuest game{guest, events[0].engine};
  require(decode_event_variables(game).queue.size() <= EventEngine::kQueueWords,
          "the queue is bounded");
  require(!event_source(game, kScript).empty(), "any bytes have a source");
  for (const EventInstruction& instruction : decode_event_script(game, kScript)) {
    if (!game.engine.is_fe8()) break;
    for (const auto explain :
         {explain_error, missing_label, missing_end, overflow, bad_instruction}) {
      const std::string text = explain(game, events[0].script, instruction);
      require(text.empty() || text.ends_with('.'), "an explanation is a whole sentence");
    }
  }
}

std::vector<std::string> event_script_seeds() {
  using namespace std::string_literals;
  return {
      "\0\0\x20\x08\x01\0\x40\x05\x01\0\x07\0\0\0\x40\x0C\x01\0\x0C\0\0\0\x20\x34\xFD\xFF\x20\x01\0\0"s,
      "\x02\x02\x02\0\x1E\0\x45\0\0\0\x44\0\0\0\x0A\0\0\0"s, "\x03\0\x18\0\0\0\x1C\0\0\0"s};
}

}  // namespace

std::vector<FuzzTarget> event_targets() {
  return {
      {"raws", run_raws,
       [] {
         return std::vector<std::string>{
             "## A badge.\nGIVE_BADGE, 0x4641, 8, -game:FE8 -indexMode:8\n\tUnit, 2, 2, -signed\n"
             "\tWhere, 4, 2, -coordinates:1-2\n\t0xFFFF, 6, 2, -fixed\n"
             "SHOW, 0, 64, -priority:low\n 0x1E2, 4, 12, -fixed\n To, 32, 32, -pointer\n"};
       }},
      {"event_script", run_event_script, event_script_seeds}};
}

}  // namespace procscope::test
