#include "engines/proc/holds.h"

#include <algorithm>

namespace procscope {

namespace {

using Kind = Hold::Kind;

template <typename Test>
std::vector<const Proc*> procs_where(const Snapshot& snapshot, Test test) {
  std::vector<const Proc*> found;
  for (const Proc& proc : snapshot.procs) {
    if (test(proc)) found.push_back(&proc);
  }
  return found;
}

/// A snapshot lists parents before their children, but an orphan's parent field may say anything.
const Proc* parent_of(const Snapshot& snapshot, const Proc& proc) {
  return proc.depth > 0 ? snapshot.proc_at(proc.parent) : nullptr;
}

Hold lock_hold(const Guest& guest, const Snapshot& snapshot, const Proc& proc) {
  const ProcLayout& layout = guest.profile.proc;
  if (has_underflowed(layout, proc.lock)) return {Kind::LockUnderflow};
  auto children = procs_where(snapshot, [&](const Proc& child) {
    return child.parent == proc.address && (child.flags & layout.blocking_flag) != 0;
  });
  return {children.empty() ? Kind::Locked : Kind::BlockingChild, std::move(children)};
}

std::vector<const Proc*> awaited(const Guest& guest, const Snapshot& snapshot,
                                 const Instruction& instruction) {
  if (instruction.effect() == Effect::WhileExists) {
    const Address script = instruction.pointer(OperandKind::Script);
    return procs_where(snapshot, [&](const Proc& other) { return other.script == script; });
  }
  // The engine compares the proc's name field, even if that differs from the name in its script.
  const auto name = guest.memory.text(instruction.pointer(OperandKind::Text));
  return procs_where(snapshot, [&](const Proc& other) {
    const Address field = guest.profile.proc.name.pointer(guest.memory, other.address);
    return name && guest.memory.text(field) == name;
  });
}

Hold script_hold(const Guest& guest, const Snapshot& snapshot, const Proc& proc) {
  if (proc.repeat) {
    if (proc.state == ProcState::Sleeping) return {Kind::Sleep};
    if (proc.state == ProcState::Waiting) return {Kind::Break};
    const bool idles =
        guest.profile.code_address(proc.repeat) == guest.profile.at(Site::SleepCallback);
    if (!idles) return {Kind::Repeat};
    return {proc.timer < 0 ? Kind::Break : Kind::Sleep};
  }
  if (!proc.current) return {};
  const Opcode* opcode = proc.current->opcode;
  if (opcode == nullptr) return {proc.state == ProcState::Running ? Kind::None : Kind::Unknown};
  switch (opcode->effect) {
    case Effect::WhileExists:
    case Effect::WhileNamed: {
      auto others = awaited(guest, snapshot, *proc.current);
      return {others.empty() ? Kind::None : Kind::Exists, std::move(others)};
    }
    case Effect::While: return {Kind::Condition};
    case Effect::Block: return {Kind::Block};
    default: return {opcode->flow == Flow::Stays ? Kind::Condition : Kind::None};
  }
}

}  // namespace

bool has_underflowed(const ProcLayout& layout, std::uint32_t lock) {
  // Retail code does lock a proc many times over, so only the highest values count as underflow.
  constexpr std::uint32_t kMostBelowZero = 16;
  const std::uint64_t range = std::uint64_t{1} << 8 * layout.lock.size;
  return layout.lock.size != 0 && lock % range >= range - kMostBelowZero;
}

Hold hold_of(const Guest& guest, const Snapshot& snapshot, const Proc& proc) {
  if (proc.orphan) return {Kind::Orphaned};
  if (proc.paused) return {Kind::Paused};
  if (proc.state == ProcState::Paused) {
    for (const Proc* up = parent_of(snapshot, proc); up != nullptr; up = parent_of(snapshot, *up)) {
      if (up->paused) return {Kind::AncestorPaused, {up}};
    }
  }
  if (proc.lock != 0) return lock_hold(guest, snapshot, proc);
  if ((proc.flags & guest.profile.proc.follows_parent_flag) != 0) {
    const Proc* parent = parent_of(snapshot, proc);
    if (parent != nullptr && parent->lock != 0) return {Kind::FollowsParent, {parent}};
  }
  return script_hold(guest, snapshot, proc);
}

Chain chain_from(const Guest& guest, const Snapshot& snapshot, const Proc& proc) {
  return chain_from(proc, [&](const Proc& one) { return hold_of(guest, snapshot, one).on; });
}

Chain chain_from(const Proc& proc, const WaitsOn& waits_on) {
  // Depth first, visiting each proc once. Returns a cycle if there is one, and otherwise the path
  // to the first dead end.
  std::vector<const Proc*> path = {&proc};
  std::vector<const Proc*> visited = path;
  std::vector<std::vector<const Proc*>> choices = {waits_on(proc)};
  Chain first;
  while (!path.empty()) {
    const auto& options = choices.back();
    if (options.empty() && first.procs.empty()) first.procs = path;
    const auto is_in = [](const std::vector<const Proc*>& procs) {
      return [&procs](const Proc* option) {
        return std::ranges::find(procs, option->address, &Proc::address) != procs.end();
      };
    };
    if (const auto back = std::ranges::find_if(options, is_in(path)); back != options.end()) {
      return {path, *back};
    }
    if (const auto next = std::ranges::find_if_not(options, is_in(visited));
        next != options.end()) {
      path.push_back(*next);
      visited.push_back(*next);
      choices.push_back(waits_on(*path.back()));
    } else {
      path.pop_back();
      choices.pop_back();
    }
  }
  return first;
}

}  // namespace procscope
