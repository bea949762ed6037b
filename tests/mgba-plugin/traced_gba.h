#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "mgba-plugin/cartridge.h"
#include "tests/support/error_of.h"
#include "tests/support/gba_record.h"

namespace procscope::test {

/// As demo_rom(), read.
Rom load_demo(std::string_view name);
/// The symbols of a demo's ELF.
std::shared_ptr<const SymbolTable> demo_symbols(std::string_view name);

/// Every field, so that a failed comparison shows which differs.
std::string describe(const Event& event);
std::vector<std::string> describe(const std::vector<Event>& events);

/// Input that wanders about the demo's map and menu, the same for the same frame.
Buttons wandering_buttons(Frame frame);

/// A Target, with all that it has reported and all that the guest has recorded of itself.
class TracedGba : private EventSink {
 public:
  explicit TracedGba(std::unique_ptr<Target> opened, const Interest& interest = kEverything);
  explicit TracedGba(std::string_view demo, const Interest& interest = kEverything)
      : TracedGba(open_cartridge(load_demo(demo)), interest) {}

  /// Runs through any stops.
  void run(Frame frames);
  RunResult run_once();
  std::vector<Event> of_kind(EventKind kind) const;

  static inline const Interest kEverything{.events = EventMask::all(), .stops = EventMask::all()};

  std::unique_ptr<Target> target;
  std::vector<Event> events;
  /// Off by default, as going back in time or a crash would confuse the reader.
  bool keeps_record = false;
  GbaRecordReader record;
  /// Sees each event with memory as that left it, and says whether to stop.
  std::function<bool(const Event&)> stop_at;
  std::function<Buttons(Frame)> buttons;

 private:
  bool on_event(const Event& event) override;
};

}  // namespace procscope::test
