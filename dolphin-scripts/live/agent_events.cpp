#include "dolphin-scripts/live/agent_events.h"

#include <algorithm>
#include <utility>

#include "dolphin-scripts/agent/protocol.h"

namespace procscope {

namespace {

/// If a handler ends in a jump to a routine, the return address is in the agent, and the caller is
/// unknown.
Address caller_before(Address return_address) {
  constexpr AddressRange kAgent{Address(AGENT_CODE), AGENT_END - AGENT_CODE};
  return kAgent.contains(return_address) ? Address() : return_address - 4;
}

}  // namespace

void AgentEvents::watch(const std::vector<AddressRange>& ranges, const Memory& memory) {
  std::vector<Watch> watches;
  for (const AddressRange& range : ranges) {
    const auto old = std::ranges::find(watches_, range, &Watch::range);
    watches.push_back(old != watches_.end()
                          ? *old
                          : Watch{range, memory.read(range.start, range.size).value_or(0)});
  }
  watches_ = std::move(watches);
}

Address AgentEvents::caller_of_start(Address script) {
  if (start_calls_.empty() || start_calls_.back().address != script) return {};
  const Address caller = start_calls_.back().caller;
  start_calls_.pop_back();
  return caller;
}

void AgentEvents::push_writes(const AgentRecord& record, Event event, EventQueue& queue) {
  event.kind = EventKind::Write;
  event.address = record.first;
  for (Watch& watch : watches_) {
    event.value = record.second.value() >> (32 - 8 * watch.range.size);
    if (watch.range.start != record.first || watch.value == event.value) continue;
    event.previous = std::exchange(watch.value, event.value);
    queue.push(event);
  }
}

void AgentEvents::translate(const AgentRecord& record, EventQueue& queue) {
  // The time base advances in steps, so two records can have the same time. Their clocks must
  // differ.
  queue.clock += std::max(record.time - std::exchange(time_, record.time), 1U);
  Event event = queue.now();
  if (record.by) {
    event.by = record.by;
    event.at = record.at;
  }

  switch (record.kind) {
    case KIND_WRAPPER_CALL: wrapper_caller_ = caller_before(record.third); return;
    case KIND_START_CALL:
      event.kind = EventKind::StartCall;
      event.address = record.first;
      event.value = record.second.value();
      event.caller = std::exchange(wrapper_caller_, {}).value_or(caller_before(record.third));
      start_calls_.push_back(event);
      break;
    case KIND_START:
      event.kind = EventKind::Start;
      event.proc = record.first;
      event.address = record.second;
      event.value = record.third.value();
      event.caller = caller_of_start(record.second);
      break;
    case KIND_END_CALL:
      event.kind = EventKind::EndCall;
      event.proc = record.first;
      event.caller = caller_before(record.third);
      break;
    case KIND_END:
    case KIND_INSTRUCTION:
      event.kind = record.kind == KIND_END ? EventKind::End : EventKind::Instruction;
      event.proc = record.first;
      event.address = record.second;
      break;
    case KIND_FRAME:
    case KIND_RESET:
      event = queue.now(record.kind == KIND_FRAME ? EventKind::FrameEnd : EventKind::Reset);
      start_calls_.clear();
      break;
    case KIND_WRITE: return push_writes(record, event, queue);
    default: return;
  }
  queue.push(event);
}

}  // namespace procscope
