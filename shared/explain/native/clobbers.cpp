#include "explain/native/clobbers.h"

#include <algorithm>
#include <utility>

#include "engines/proc/wording.h"
#include "guest/format.h"
#include "target/gba.h"

namespace procscope {

std::vector<ExplainedFinding> ClobberRecorder::take() { return std::exchange(found_, {}); }

void ClobberRecorder::returned(const CallFrame& frame, const Registers& registers) {
  // The BIOS has its own calling conventions, and an interrupt right at the return has another sp.
  if (frame.guessed || gba::kBios.contains(frame.entry) || gba::kBios.contains(registers.pc()))
    return;
  std::vector<std::string> changed;
  for (const std::size_t index : {4U, 5U, 6U, 7U, 8U, 9U, 10U, 11U, 13U}) {
    const std::uint32_t value = registers.r[index];
    Blamed& blamed = blamed_[index];
    const bool passes_it_on = value == blamed.value && frame.called_at < blamed.called_at;
    if (value == frame.registers.r[index] || passes_it_on) continue;
    blamed = {value, frame.called_at};
    changed.push_back(index == Registers::kSp ? "sp" : fmt::format("r{}", index));
  }
  if (changed.empty()) return;
  const auto known = std::ranges::find(found_, frame.entry, &Finding::caller);
  if (known != found_.end()) {
    ++known->count;
    return;
  }

  const Program program = machine().program();
  Stack calls = stack(frame.caller, frames().size());
  calls.insert(calls.begin(), {frame.entry, program.routine_at(frame.entry, frame.entry),
                               program.debug_info.line_at(frame.entry), calls.front().turn,
                               calls.front().turn_text});
  const std::string message =
      fmt::format("{} returns with {} changed. Push what it changes, and pop it again.",
                  describe_top(calls, machine()), listed(changed, changed.size()));
  found_.push_back(native_finding(kClobberedRegister, frame.called_at, std::move(calls), message));
}

}  // namespace procscope
