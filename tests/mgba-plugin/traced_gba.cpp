#include "tests/mgba-plugin/traced_gba.h"

#include <algorithm>

#include "debuginfo/symbol_file.h"
#include "guest/error.h"
#include "guest/format.h"
#include "tests/mgba-plugin/bare_gba.h"

namespace procscope::test {

Rom load_demo(std::string_view name) { return load_rom(demo_rom(name)); }

std::shared_ptr<const SymbolTable> demo_symbols(std::string_view name) {
  return std::make_shared<SymbolTable>(
      read_symbol_file(demo_rom(name).replace_extension(".elf")).symbols);
}

std::string describe(const Event& event) {
  return fmt::format(
      "kind {} frame {} clock {} proc {} ap {} address {} value {:X} previous {:X} "
      "caller {} existing {}",
      static_cast<int>(event.kind), event.frame, event.clock, event.proc, event.ap, event.address,
      event.value, event.previous, event.caller, event.existing);
}

std::vector<std::string> describe(const std::vector<Event>& events) {
  std::vector<std::string> lines;
  lines.reserve(events.size());
  for (const Event& event : events) lines.push_back(describe(event));
  return lines;
}

Buttons wandering_buttons(Frame frame) {
  constexpr std::array<std::string_view, 7> kTurns = {"Right", "A",     "Down", "B",
                                                      "Left",  "Start", "Up"};
  // The demo plays itself only after a while with no input.
  if (frame % 900 > 300 || frame % 8 > 2) return 0;
  return parse_buttons(kTurns[frame / 8 % kTurns.size()]);
}

TracedGba::TracedGba(std::unique_ptr<Target> opened, const Interest& interest)
    : target(std::move(opened)) {
  target->set_interest(interest);
}

void TracedGba::run(Frame frames) {
  for (Frame frame = 0; frame < frames; ++frame) {
    if (buttons) target->player()->set_buttons(buttons(target->frame()));
    while (run_once() != RunResult::FrameEnded) continue;
    if (keeps_record) record.drain(target->memory());
  }
}

RunResult TracedGba::run_once() { return target->run(*this); }

std::vector<Event> TracedGba::of_kind(EventKind kind) const {
  std::vector<Event> found;
  std::ranges::copy_if(events, std::back_inserter(found),
                       [&](const Event& event) { return event.kind == kind; });
  return found;
}

bool TracedGba::on_event(const Event& event) {
  events.push_back(event);
  return stop_at && stop_at(event);
}

}  // namespace procscope::test
