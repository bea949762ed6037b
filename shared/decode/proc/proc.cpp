#include "decode/proc.h"

#include <algorithm>

#include "decode/script.h"
#include "guest/text.h"

namespace procscope {

namespace {

bool has_flow(const std::optional<Instruction>& instruction, Flow flow) {
  return instruction && instruction->opcode != nullptr && instruction->opcode->flow == flow;
}

bool has_blocking_child(const Guest& guest, const Proc& proc) {
  const ProcLayout& layout = guest.profile.proc;
  Address child = layout.child.pointer(guest.memory, proc.address);
  for (std::uint32_t count = 0; child && count < layout.slots; ++count) {
    if ((layout.flags.read(guest.memory, child) & layout.blocking_flag) != 0) return true;
    child = layout.older.pointer(guest.memory, child);
  }
  return false;
}

/// Whether a locked proc's last turn ended with `before`, so that `next` has not run yet. The usual
/// way to block is a call that starts a blocking child, and then a yield. FE9 needs no yield.
bool stopped_after(const Guest& guest, const Proc& proc, const std::optional<Instruction>& before,
                   const std::optional<Instruction>& next) {
  if (!before) return false;
  if (before->effect() == Effect::StartBlockingChild) return true;
  const bool may_stop = has_flow(before, Flow::Yields) || has_flow(before, Flow::MayYield) ||
                        before->effect() == Effect::Call || before->effect() == Effect::GotoIf;
  // A proc that was already waiting at its cursor may have been locked from outside.
  return may_stop && (!has_flow(next, Flow::Stays) || has_blocking_child(guest, proc));
}

std::optional<Instruction> current_instruction(const Guest& guest, const Proc& proc) {
  const auto next = decode_instruction(guest, proc.cursor);
  if (!proc.repeat && proc.lock == 0) return next;

  const auto before = instruction_before(guest, proc.script, proc.cursor);
  const Effect effect = before ? before->effect() : Effect::None;
  const bool sets_repeat =
      effect == Effect::Repeat || effect == Effect::Sleep || effect == Effect::WaitForBreak;
  const bool moved_past =
      (proc.repeat && sets_repeat) || (proc.lock != 0 && stopped_after(guest, proc, before, next));
  return moved_past ? before : next;
}

ProcState own_state(const Profile& profile, const Proc& proc) {
  if (proc.paused) return ProcState::Paused;
  if (proc.lock != 0) return ProcState::Blocked;

  const Effect effect = proc.current ? proc.current->effect() : Effect::None;
  if (proc.repeat) {
    const Address idle = profile.at(Site::SleepCallback);
    const bool moved_past = proc.current && proc.current->address != proc.cursor;
    const bool idles =
        idle ? profile.code_address(proc.repeat) == idle
             : moved_past && (effect == Effect::Sleep || effect == Effect::WaitForBreak);
    if (!idles) return ProcState::Repeating;
    const bool for_ever = profile.proc.timer_can_be_off && proc.timer < 0;
    return for_ever ? ProcState::Waiting : ProcState::Sleeping;
  }
  if (effect == Effect::Block) return ProcState::Halted;
  return has_flow(proc.current, Flow::Stays) ? ProcState::Waiting : ProcState::Ready;
}

}  // namespace

std::string_view to_string(ProcState state) {
  constexpr std::array<std::string_view, 8> kNames = {"running", "paused",    "blocked", "sleeping",
                                                      "waiting", "repeating", "halted",  "ready"};
  return kNames[static_cast<std::size_t>(state)];
}

bool is_own_name(const Profile& profile, Address name) {
  const Address initial = profile.at(Site::DefaultName);
  return initial && name && name != initial;
}

std::optional<Proc> decode_proc(const Guest& guest, std::uint32_t slot) {
  const Memory& memory = guest.memory;
  const ProcLayout& layout = guest.profile.proc;
  const Address address = guest.profile.slot_address(slot);
  const Address script = layout.script.pointer(memory, address);
  if (!script) return std::nullopt;

  Proc proc{.address = address, .slot = slot, .script = script};
  const Address parent = layout.parent.pointer(memory, address);
  if (parent.value() < layout.trees) {
    proc.tree = parent.value();
  } else {
    proc.parent = parent;
  }
  proc.cursor = layout.cursor.pointer(memory, address);
  proc.end_callback = layout.end_callback.pointer(memory, address);
  proc.after_callback = layout.after_callback.pointer(memory, address);
  proc.repeat = layout.repeat.pointer(memory, address);
  proc.timer = static_cast<std::int32_t>(layout.timer.read(memory, address));
  proc.flags = static_cast<std::uint32_t>(layout.flags.read(memory, address));
  proc.lock = static_cast<std::uint32_t>(layout.lock.read(memory, address));
  proc.paused = layout.pause.read(memory, address) != 0;

  const Address name = layout.name.pointer(memory, address);
  proc.name = is_own_name(guest.profile, name) ? memory.text(name) : script_name(guest, script);
  proc.current = current_instruction(guest, proc);
  proc.state = own_state(guest.profile, proc);
  return proc;
}

std::string proc_label(const Guest& guest, const Proc& proc) {
  if (proc.name && !proc.name->empty()) return printable(*proc.name);
  return guest.symbols.describe(proc.script);
}

std::vector<Field> script_fields(const Guest& guest, const Proc& proc) {
  std::vector<Field> fields;
  const Location& ap_proc = guest.profile.location(Site::ApProcScript);
  for (const auto& [pattern, named] : guest.profile.script_fields) {
    // The profile knows where the AP proc's script is even when no symbol says so.
    const bool is_ap_proc = proc.script == ap_proc.address &&
                            std::ranges::find(ap_proc.symbols, pattern) != ap_proc.symbols.end();
    if (is_ap_proc || selects(guest, pattern, proc.script, proc.name)) {
      fields.insert(fields.end(), named.begin(), named.end());
    }
  }
  return fields;
}

}  // namespace procscope
