// The engine's data makes no sense, in a way that no other rule explains.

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

  void inspect(Scene& scene) const override {
    if (!scene.snapshot().damage.empty()) inspect_procs(scene);
    std::vector<std::string> damage;
    for (const Ap& ap : decode_aps(scene.guest, damage)) {
      // What a slot with a real definition plays is for ap-bad-animation to judge.
      if (ap.frame_count == 0) note(scene, ap.owner, ap_damage(scene.guest, ap).value_or(""));
    }
  }

 private:
  static void inspect_procs(Scene& scene) {
    for (const BrokenLink& link : find_broken_links(scene.guest))
      note(scene, link.proc, link.sentence);
    // Where bad-opcode follows instructions, it never sees the cursor of a proc that is waiting.
    if (scene.tracker == nullptr || !scene.has(EventKind::Instruction)) return;
    for (const Proc& proc : scene.snapshot().procs) {
      if (proc.current) continue;
      note(scene, proc.address,
           fmt::format("The cursor of {} is {}, outside memory.",
                       scene.mention(scene.subject(proc.address)), proc.cursor));
    }
  }

  static void note(Scene& scene, Address proc, const std::string& sentence) {
    scene.note(Severity::Error, proc ? scene.subject(proc) : Subject(), [&] {
      return sentence +
             " Look for a store through a wrong or old pointer: `watch` finds who changes a field.";
    });
  }
};

}  // namespace

std::unique_ptr<Rule> corruption_rule() { return std::make_unique<Corruption>(); }

}  // namespace procscope
