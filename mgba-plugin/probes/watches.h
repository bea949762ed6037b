#pragma once

#include <span>
#include <vector>

#include "mgba-plugin/probes/event_queue.h"
#include "mgba-plugin/probes/taps.h"

namespace procscope::mgba {

/// Reports the changes of watched ranges, as Write events.
class Watches {
 public:
  Watches(const Machine& machine, Taps& taps, EventQueue& events)
      : memory_(machine.memory()), taps_(taps), events_(events) {}

  void watch(std::span<const AddressRange> ranges);
  /// Takes the values as they are now, and reports nothing.
  void refresh();
  /// Reports what has changed. `writer` is null if it is not known.
  void check(Address writer);

 private:
  struct Watch {
    AddressRange range;
    std::uint32_t value = 0;
  };

  std::uint32_t value_of(AddressRange range) const;

  const Memory& memory_;
  Taps& taps_;
  EventQueue& events_;
  std::vector<Watch> watches_;
};

}  // namespace procscope::mgba
