// A script asks for something that the engine cannot do.

#include "decode/script.h"
#include "decode/static_checks.h"
#include "engines/proc/rule.h"
#include "guest/format.h"

namespace procscope {

namespace {

/// A rule about the instruction that a proc is about to carry out. In a snapshot, that is the one
/// at the cursor. Repeating, locked and paused procs are skipped, because their cursor may lie past
/// the end of the script.
template <typename Derived>
class InstructionRule : public CopyableRule<Derived> {
 public:
  using Verdict = void (RuleContext::*)(Severity, const Subject&, const RuleContext::Message&);

  Rule::Needs needs(const Profile&, EventMask available) const override {
    return {.events = {EventKind::Instruction},
            .instructions = true,
            .sweeps = !available.has(EventKind::Instruction)};
  }

  void examine(RuleContext& context, const Subject& who, Address at) const override {
    static_cast<const Derived&>(*this).judge(context, &RuleContext::report, who, at);
  }

  void inspect(RuleContext& context) const override {
    for (const Proc& proc : context.snapshot().procs) {
      if (proc.repeat || proc.lock != 0 || proc.state == ProcState::Paused) continue;
      static_cast<const Derived&>(*this).judge(context, &RuleContext::note,
                                               context.subject(proc.address), proc.cursor);
    }
  }
};

class MissingLabel final : public InstructionRule<MissingLabel> {
 public:
  FindingKind kind() const override {
    return {"missing-label", "a goto instruction whose label the script lacks"};
  }

  void judge(RuleContext& context, Verdict verdict, const Subject& who, Address at) const {
    const Guest& guest = context.guest;
    const auto instruction = decode_instruction(guest, at);
    if (!instruction || !is_goto(*instruction)) return;
    const std::uint32_t label = instruction->operand(OperandKind::Label).value_or(0);
    // A proc can change its script, and only its current script is searched. A guest that hangs
    // here cannot have run ahead, so if the cursor has moved on, the label was found.
    const ProcLayout& layout = guest.profile.proc;
    const Address script = layout.script.pointer(guest.memory, who.proc);
    if (layout.cursor.pointer(guest.memory, who.proc) != at || !script) return;
    if (find_label(guest, script, label)) return;

    const bool certain = instruction->effect() == Effect::Goto;
    (context.*verdict)(certain ? Severity::Error : Severity::Warning, who, [&] {
      return fmt::format(
          "{} {} on {} at {}: {} has no label {} before its first end. Add the "
          "label there; a jump does not change which script is searched.",
          context.mention(who), certain ? "hangs the game" : "can hang the game",
          describe(guest, *instruction), guest.symbols.describe(at), guest.symbols.describe(script),
          static_cast<std::int32_t>(label));
    });
  }

 private:
  static bool is_goto(const procscope::Instruction& instruction) {
    return instruction.effect() == Effect::Goto || instruction.effect() == Effect::GotoIf;
  }
};

class BadOpcode final : public InstructionRule<BadOpcode> {
 public:
  FindingKind kind() const override {
    return {"bad-opcode", "an opcode past the table, or a cursor outside memory"};
  }

  void judge(RuleContext& context, Verdict verdict, const Subject& who, Address at) const {
    const Guest& guest = context.guest;
    const auto instruction = decode_instruction(guest, at);
    if (!instruction) {
      return (context.*verdict)(Severity::Error, who, [&] {
        return fmt::format(
            "The cursor of {} is {}, outside memory. Check the pointer of its last "
            "jump, or of the start that made it.",
            context.mention(who), at);
      });
    }
    if (has_handler(guest, instruction->code())) return;
    (context.*verdict)(Severity::Error, who, [&] {
      return fmt::format(
          "{} meets the opcode 0x{:X} at {}, which has no handler, so the game jumps "
          "to an invalid address. Look for a missing end before it. If the hack adds that "
          "opcode, name it in a profile for --game.",
          context.mention(who), instruction->code(), guest.symbols.describe(at));
    });
  }

 private:
  static bool has_handler(const Guest& guest, std::uint16_t code) {
    const InstructionSet& set = guest.profile.instructions;
    const Address registry = guest.profile.at(Site::Registry);
    const std::uint32_t dictionary = static_cast<std::uint32_t>(code & set.dispatch_mask) >> 8U;
    if (!registry || dictionary < set.dictionaries.size()) return set.dispatches(code);
    // The game may register dictionaries that the profile does not know.
    return static_cast<bool>(guest.memory.pointer(registry + 4 * dictionary));
  }
};

class BadCallback final : public CopyableRule<BadCallback> {
 public:
  FindingKind kind() const override {
    return {"bad-callback", "a callback outside memory, or Thumb code with no Thumb bit"};
  }

  Needs needs(const Profile&, EventMask available) const override {
    return {
        .events = {EventKind::Instruction,
                   available.has(EventKind::Callback) ? EventKind::Callback : EventKind::FrameEnd},
        .with_memory = {EventKind::Callback},
        .instructions = true};
  }

  void examine(RuleContext& context, const Subject& who, Address at) const override {
    const Guest& guest = context.guest;
    const auto instruction = decode_instruction(guest, at);
    const auto problem =
        instruction ? check_instruction(guest, who.script, *instruction) : std::nullopt;
    if (!problem || problem->kind != kind().name) return;
    context.report(Severity::Error, who, [&] {
      return fmt::format("{} comes to {} at {}, but {}. {}", context.mention(who),
                         describe(guest, *instruction), guest.symbols.describe(at),
                         problem->message,
                         advice(guest, instruction->pointer(OperandKind::Routine)));
    });
  }

  void observe(RuleContext& context, const Event& event) override {
    if (event.kind == EventKind::FrameEnd) inspect(context);
    if (event.kind == EventKind::Callback) check_fields(context, event.proc);
  }

  void inspect(RuleContext& context) const override {
    const Profile& profile = context.guest.profile;
    for (std::uint32_t slot = 0; slot < profile.proc.slots; ++slot) {
      const Address proc = profile.slot_address(slot);
      if (profile.proc.script.pointer(context.guest.memory, proc)) check_fields(context, proc);
    }
  }

 private:
  static const char* advice(const Guest& guest, Address pointer) {
    const bool lacks_bit = guest.profile.thumb && guest.memory.contains(pointer);
    return lacks_bit ? "Add 1 to the pointer." : "Check where that pointer comes from.";
  }

  /// Game code can set these fields directly, without any script instruction.
  static void check_fields(RuleContext& context, Address proc) {
    const Guest& guest = context.guest;
    const ProcLayout& layout = guest.profile.proc;
    const std::array<std::pair<const Field*, const char*>, 3> callbacks = {
        {{&layout.repeat, "repeat"},
         {&layout.end_callback, "end"},
         {&layout.after_callback, "after"}}};
    for (const auto& callback : callbacks) {
      const Address pointer = callback.first->pointer(guest.memory, proc);
      const auto fault = pointer ? callback_fault(guest, pointer) : std::nullopt;
      if (!fault) continue;
      const Subject who = context.subject(proc);
      context.note(Severity::Error, who, [&] {
        return fmt::format("The {} callback of {} is {}, which {}. {}", callback.second,
                           context.mention(who), guest.symbols.describe(pointer), *fault,
                           advice(guest, pointer));
      });
    }
  }
};

}  // namespace

std::unique_ptr<Rule> missing_label_rule() { return std::make_unique<MissingLabel>(); }
std::unique_ptr<Rule> bad_opcode_rule() { return std::make_unique<BadOpcode>(); }
std::unique_ptr<Rule> bad_callback_rule() { return std::make_unique<BadCallback>(); }

}  // namespace procscope
