#pragma once

#include <optional>
#include <vector>

#include "dolphin-scripts/live/agent_link.h"
#include "dolphin-scripts/live/event_queue.h"

namespace procscope {

/// Turns the records of one session into events.
class AgentEvents {
 public:
  explicit AgentEvents(const AgentRecord& hello) : time_(hello.time) {}

  /// A range that was watched before keeps its last value; a new one takes it from `memory`.
  void watch(const std::vector<AddressRange>& ranges, const Memory& memory);
  void translate(const AgentRecord& record, EventQueue& queue);

 private:
  struct Watch {
    AddressRange range;
    std::uint32_t value = 0;
  };

  Address caller_of_start(Address script);
  void push_writes(const AgentRecord& record, Event event, EventQueue& queue);

  std::uint32_t time_;
  std::vector<Watch> watches_;
  /// The calls of this frame that have not started a proc yet. They nest when a full pool makes
  /// create end a proc first.
  std::vector<Event> start_calls_;
  /// The caller of the routine that starts a blocking child. Kept until that routine calls create.
  std::optional<Address> wrapper_caller_;
};

}  // namespace procscope
