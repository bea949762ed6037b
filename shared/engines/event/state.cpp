#include "engines/event/state.h"

#include <algorithm>

#include "guest/text.h"

namespace procscope {

namespace {

constexpr std::uint32_t kLastChapterFlag = 0x28, kFirstPermanentFlag = 0x65, kLastFlag = 0x12C;

std::vector<EventCall> fe8_calls(const EventGuest& game, const EventScript& event) {
  std::vector<EventCall> calls;
  // A battle event shares the stack with the event that it interrupts.
  Address script = event.script;
  for (std::uint32_t i = 0; game.engine.call_stack && i < EventEngine::kCallDepth; ++i) {
    if (event.in_battle && script == event.first) break;
    const Address entry = game.engine.call_stack + i * 8;
    script = game.guest.memory.pointer(entry);
    if (!script) break;
    calls.push_back({script, game.guest.memory.pointer(entry + 4)});
  }
  return calls;
}

}  // namespace

EventScript decode_event_proc(const EventGuest& game, Address proc) {
  const Memory& memory = game.guest.memory;
  const auto pointer = [&](std::uint32_t offset) { return memory.pointer(proc + offset); };
  const auto field = [&](std::uint32_t offset, std::uint32_t size) {
    return memory.read(proc + offset, size).value_or(0);
  };
  if (game.engine.is_fe8()) {
    EventScript event{.proc = proc,
                      .first = pointer(0x30),
                      .script = pointer(0x34),
                      .cursor = pointer(0x38),
                      .callback = pointer(0x2C),
                      .bits = field(0x3C, 2),
                      .timer = static_cast<std::int16_t>(field(0x3E, 2)),
                      .type = field(0x41, 1),
                      .text_mode = field(0x42, 1),
                      .unit_to_load = pointer(0x48),
                      .in_battle = (field(0x3C, 2) & 1U) != 0};
    event.calls = fe8_calls(game, event);
    return event;
  }
  const bool fe6 = game.engine.game == EventGame::Fe6;
  EventScript event{.proc = proc,
                    .first = pointer(0x2C),
                    .script = pointer(0x2C),
                    .cursor = pointer(0x30),
                    .callback = pointer(fe6 ? 0x38 : 0x40),
                    .bits = fe6 ? field(0x46, 1) : field(0x5E, 2),
                    .timer = static_cast<std::int32_t>(field(fe6 ? 0x48 : 0x50, 2))};
  if (!fe6 && pointer(0x34)) {
    event.first = pointer(0x34);
    // The proc stores the return address, so the call is the instruction before it.
    const auto call = event_instruction_before(game, event.first, pointer(0x38));
    event.calls.push_back({event.first, call ? call->address : pointer(0x38)});
  }
  return event;
}

std::string place_and_callers(const Guest& guest, const EventScript& event, Address at) {
  std::string text = event_place(guest, event.script, at);
  if (guest.symbols.at(event.script) == nullptr && at != event.script) {
    text += " in the script " + printable(guest.symbols.describe(event.script));
  }
  for (const EventCall& call : event.calls) {
    text += ", called by " + event_place(guest, call.script, call.at);
  }
  return text;
}

EventVariables decode_event_variables(const EventGuest& game) {
  const Memory& memory = game.guest.memory;
  const EventEngine& engine = game.engine;
  EventVariables variables;
  for (std::uint32_t i = 0; engine.slots && i < EventEngine::kSlots; ++i) {
    variables.slots.push_back(memory.u32(engine.slots + i * 4).value_or(0));
  }
  const std::uint32_t length = event_slot(game, EventEngine::kQueueLengthSlot).value_or(0);
  for (std::uint32_t i = 0; engine.queue && i < std::min(length, EventEngine::kQueueWords); ++i) {
    variables.queue.push_back(memory.u32(engine.queue + i * 4).value_or(0));
  }
  for (std::uint32_t i = 0; engine.counters && i < 8; ++i) {
    variables.counters.push_back(memory.u32(engine.counters).value_or(0) >> (i * 4) & 0xFU);
  }
  for (std::uint32_t flag = 1; flag <= kLastFlag; ++flag) {
    const auto bit = event_flag_bit(engine, flag);
    if (bit && (memory.u8(bit->byte).value_or(0) & bit->mask) != 0) variables.flags.push_back(flag);
  }
  for (std::uint32_t i = 0; engine.waiting_events && i < EventEngine::kWaitingEvents; ++i) {
    const Address entry = engine.waiting_events + i * 8;
    if (memory.u8(entry + 5).value_or(0) != 0) variables.waiting.push_back(memory.pointer(entry));
  }
  return variables;
}

std::optional<std::uint32_t> event_slot(const EventGuest& game, std::uint32_t index) {
  if (!game.engine.slots) return std::nullopt;
  return index == 0 ? 0 : game.guest.memory.u32(game.engine.slots + index * 4);
}

bool is_retail_flag(std::uint32_t flag) {
  return (flag >= 1 && flag <= kLastChapterFlag) ||
         (flag >= kFirstPermanentFlag && flag <= kLastFlag);
}

std::optional<FlagBit> event_flag_bit(const EventEngine& engine, std::uint32_t flag) {
  // FE6 and FE7 have 8 bytes of permanent flags.
  if (!is_retail_flag(flag) || (!engine.is_fe8() && flag >= kFirstPermanentFlag + 64)) {
    return std::nullopt;
  }
  const bool permanent = flag >= kFirstPermanentFlag;
  const Address start = permanent ? engine.permanent_flags : engine.chapter_flags;
  const std::uint32_t bit = flag - (permanent ? kFirstPermanentFlag : 1);
  if (!start) return std::nullopt;
  return FlagBit{start + bit / 8, static_cast<std::uint8_t>(1U << bit % 8)};
}

}  // namespace procscope
