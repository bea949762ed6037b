#include "engines/proc/waits.h"

#include <algorithm>

#include "engines/proc/wording.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

using Kind = Hold::Kind;

const Lifetime* lifetime_of(const WaitContext& context, const Proc& proc) {
  return context.tracker != nullptr ? context.tracker->alive_in(proc.address) : nullptr;
}

/// As in " for 1,204 frames, since frame 310"; empty unless the current instruction was seen to
/// begin.
std::string duration(const WaitContext& context, const Proc& proc) {
  const Lifetime* lifetime = lifetime_of(context, proc);
  if (lifetime == nullptr || !proc.current || lifetime->recent[0].at != proc.current->address) {
    return {};
  }
  const Frame since = lifetime->recent[0].frame;
  const std::string frames = counted(context.now - std::min(context.now, since), "frame");
  // A wait that was already in progress at attach is dispatched again, but began earlier.
  if (lifetime->existing && !lifetime->recent[1].at && !proc.repeat)
    return " for at least " + frames;
  return fmt::format(" for {}, since frame {}", frames, since);
}

std::string routine(const Guest& guest, Address pointer) {
  return guest.symbols.describe(guest.profile.code_address(pointer));
}

/// The condition of a while instruction: its routine if that is known, or else the instruction.
std::string condition(const Guest& guest, const Instruction& instruction) {
  const Address operand = instruction.pointer(OperandKind::Routine);
  const Address asked = operand ? operand : instruction.opcode->waits_on;
  return asked ? routine(guest, asked) : describe(guest, instruction);
}

std::string frames_left(const Proc& proc) {
  // Sleeps count down in 16 bits, so a negative one is a very long one.
  return counted(static_cast<std::uint16_t>(proc.timer), "frame") + " left";
}

bool is_on_repeat(const Proc& proc) {
  return proc.current && proc.current->effect() == Effect::Repeat;
}

bool repeats_as_written(const Proc& proc) {
  return is_on_repeat(proc) && proc.current->pointer(OperandKind::Routine) == proc.repeat;
}

std::string repeat_clause(const WaitContext& context, const Proc& proc) {
  const std::string callback = routine(context.guest, proc.repeat);
  const std::string time = duration(context, proc);
  if (is_on_repeat(proc) && !repeats_as_written(proc)) {
    const Address written = proc.current->pointer(OperandKind::Routine);
    return fmt::format("repeats {}, which game code put in place of {}{}", callback,
                       routine(context.guest, written),
                       time.empty() ? "" : ", and has been on that instruction" + time);
  }
  if (time.empty()) return fmt::format("repeats {} until that breaks", callback);
  return fmt::format("has repeated {}{}", callback, time);
}

/// What a proc waits for, as a short and a long text.
struct HoldText {
  /// For a column of the tree.
  std::string brief;
  /// What follows the proc's name in a sentence.
  std::string clause;
};

HoldText lock_text(const WaitContext& context, const Proc& proc) {
  const std::string locked = fmt::format("is locked{} with no blocking child",
                                         proc.lock > 1 ? fmt::format(" {} times", proc.lock) : "");
  const Lifetime* lifetime = lifetime_of(context, proc);
  if (lifetime == nullptr || !lifetime->locked) {
    return {"locked by game code", locked + ", so only game code can unlock it"};
  }
  const Cause& cause = *lifetime->locked;
  return {
      "locked by " + (cause.caller ? context.guest.symbols.describe(cause.caller) : "game code"),
      fmt::format("{}: {} locked it in frame {}", locked, culprit(context.guest, cause),
                  cause.frame)};
}

std::string idle_clause(const Guest& guest, const Proc& proc) {
  if (!proc.current) return fmt::format("has its cursor at {}, outside memory", proc.cursor);
  const std::string instruction = describe(guest, *proc.current);
  if (proc.state == ProcState::Running) return "is in its turn, at " + instruction;
  return "waits for nothing, and goes on with " + instruction + " when its tree next runs";
}

std::optional<EngineWait> engine_wait_of(const WaitContext& context, const Proc& proc) {
  return context.engine_wait ? context.engine_wait(context, proc) : std::nullopt;
}

/// Where a proc waits on several, `next` is the one to name; null is the first.
HoldText hold_text(const WaitContext& context, const Proc& proc, const Proc* next) {
  if (const auto wait = engine_wait_of(context, proc)) return {wait->briefly, wait->clause};
  const Guest& guest = context.guest;
  const Hold hold = hold_of(guest, context.snapshot, proc);
  if (next == nullptr && !hold.on.empty()) next = hold.on.front();
  const std::string label = next != nullptr ? proc_label(guest, *next) : "";
  const std::string other = next != nullptr ? mention(guest, *next) : "";
  const std::string among = hold.on.size() > 1 ? fmt::format(", one of {}", hold.on.size()) : "";
  const std::string time = duration(context, proc);
  const std::string waits = time.empty() ? "waits" : "has waited";
  switch (hold.kind) {
    case Kind::Orphaned: return {"in no tree", "is in no tree, so it never runs"};
    case Kind::Paused:
      return {"paused", "is paused, with all below it, until game code resumes it"};
    case Kind::AncestorPaused:
      return {"paused with " + label, "is held by the pause of its ancestor " + other};
    case Kind::BlockingChild:
      return {"blocked by " + label, "is blocked by its child " + other + among};
    case Kind::Locked: return lock_text(context, proc);
    case Kind::LockUnderflow:
      return {
          "lock count below zero",
          fmt::format("was unlocked more often than it was locked: its count is {}", proc.lock)};
    case Kind::FollowsParent:
      return {"follows the lock of " + label, "follows the lock of its parent " + other};
    case Kind::Exists:
      return {"until " + label + " ends",
              next == &proc ? "waits for its own end" : "waits for the end of " + other + among};
    case Kind::Condition: {
      const Address asked = proc.current->opcode->waits_on;
      return {
          "waits on " + condition(guest, *proc.current),
          fmt::format("{} on {}{}{}", waits, describe(guest, *proc.current),
                      asked ? fmt::format(" (the routine {})", routine(guest, asked)) : "", time)};
    }
    case Kind::Unknown:
      return {
          "may be waiting",
          fmt::format(
              "{} {}{}; the profile does not describe that instruction, so it may be waiting there",
              time.empty() ? "is on" : "has been on", describe(guest, *proc.current), time)};
    case Kind::Sleep: return {frames_left(proc), "sleeps, with " + frames_left(proc)};
    case Kind::Break: return {"until a break", fmt::format("{} for a break{}", waits, time)};
    case Kind::Repeat:
      // The tree already shows the instruction, which is enough unless game code replaced its
      // routine.
      return {repeats_as_written(proc) ? "" : "repeats " + routine(guest, proc.repeat),
              repeat_clause(context, proc)};
    case Kind::Block:
      return {"until moved on", fmt::format("{} on {}{}; only game code can move it on", waits,
                                            describe(guest, *proc.current), time)};
    case Kind::None: break;
  }
  return {"", idle_clause(guest, proc)};
}

}  // namespace

Chain wait_chain(const WaitContext& context, const Proc& proc) {
  return chain_from(proc, [&](const Proc& one) {
    const auto other = engine_wait_of(context, one);
    return other ? other->on : hold_of(context.guest, context.snapshot, one).on;
  });
}

std::string chain_text(const WaitContext& context, const Chain& chain) {
  std::string text;
  for (std::size_t i = 0; i < chain.procs.size(); ++i) {
    const Proc& proc = *chain.procs[i];
    const Proc* next = i + 1 < chain.procs.size() ? chain.procs[i + 1] : chain.back_to;
    if (i > 0) text += ", which ";
    text += hold_text(context, proc, next).clause;
  }
  if (chain.back_to != nullptr && chain.back_to != chain.procs.back()) {
    text += ": they wait in a circle";
  }
  return text + ".";
}

Wait why(const WaitContext& context, const Proc& proc) {
  const Proc* own = context.snapshot.proc_at(proc.address);
  const Chain chain = wait_chain(context, own != nullptr ? *own : proc);
  Wait wait{.circular = chain.back_to != nullptr,
            .sentence = proc_label(context.guest, proc) + " " + chain_text(context, chain)};
  for (const Proc* link : chain.procs) wait.chain.push_back(link->address);
  return wait;
}

std::string why_briefly(const WaitContext& context, const Proc& proc) {
  return hold_text(context, proc, nullptr).brief;
}

}  // namespace procscope
