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
      : machine_(machine), taps_(taps), events_(events) {}

  void watch(std::span<const AddressRange> ranges);
  /// Reads the current values, and reports nothing.
  void refresh();
  void stored(const Store& store);
  /// Reports what has changed with no store. `writer` is null if it is not known.
  void check_all(Address writer);

 private:
  struct Watch {
    AddressRange range;
    std::uint32_t value = 0;
  };

  void check(Watch& watch, Address writer);

  const Machine& machine_;
  Taps& taps_;
  EventQueue& events_;
  std::vector<Watch> watches_;
};

}  // namespace procscope::mgba
