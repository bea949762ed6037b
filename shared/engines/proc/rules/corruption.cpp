// The engine's data is invalid, in a way that no other rule explains.

#include "engines/proc/rule.h"
#include "guest/format.h"

namespace procscope {

namespace {

class Corruption final : public CopyableRule<Corruption> {
 public:
  FindingKind kind() const override {
    return {"corruption", "a proc's links, or an AP's definition, lead to something else"};
  }

  Needs needs(const Profile&, EventMask) const override { return {.sweeps = true}; }

  void inspect(RuleContext& context) const override {
    if (!context.snapshot().damage.empty()) inspect_procs(context);
    std::vector<std::string> damage;
    for (const Ap& ap : decode_aps(context.guest, damage)) {
      // A slot with a valid definition is checked by ap-bad-animation instead.
      if (ap.frame_count == 0) note(context, ap.owner, ap_damage(context.guest, ap).value_or(""));
    }
  }

 private:
  static void inspect_procs(RuleContext& context) {
    for (const BrokenLink& link : find_broken_links(context.guest))
      note(context, link.proc, link.sentence);
    // With Instruction events, bad-opcode checks only the instructions that run. It never sees the
    // cursor of a waiting proc, so check that here.
    if (context.tracker == nullptr || !context.has(EventKind::Instruction)) return;
    for (const Proc& proc : context.snapshot().procs) {
      if (proc.current) continue;
      note(context, proc.address,
           fmt::format("The cursor of {} is {}, outside memory.",
                       context.mention(context.subject(proc.address)), proc.cursor));
    }
  }

  static void note(RuleContext& context, Address proc, const std::string& sentence) {
    context.note(Severity::Error, proc ? context.subject(proc) : Subject(), [&] {
      return sentence +
             " Look for a store through a wrong or old pointer: `watch` finds who changes a field.";
    });
  }
};

}  // namespace

std::unique_ptr<Rule> corruption_rule() { return std::make_unique<Corruption>(); }

}  // namespace procscope
