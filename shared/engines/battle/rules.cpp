#include "engines/battle/rules.h"

#include <algorithm>
#include <utility>

#include "engines/battle/waits.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

/// With the C01 patch a waiting fighter loops, so its cursor keeps moving. Progress is therefore a
/// new round, a done flag, or a cursor that gets further into its mode than it has been.
class BattleFreeze final : public CopyableRule<BattleFreeze> {
 public:
  FindingKind kind() const override {
    return {"battle-freeze", "a battle animation has made no progress for 600 frames"};
  }

  Needs needs(const Profile& profile, EventMask available) const override {
    // A Target without hooks sees only the memory of the procs and APs.
    return {.active = knows_battle_quotes(profile) && available.has(EventKind::Instruction),
            .events = {EventKind::FrameEnd}};
  }

  void observe(RuleContext& context, const Event& event) override {
    if (starts_afresh(event)) watch_.reset();
    if (event.kind != EventKind::FrameEnd) return;
    const bool due = watch_ && event.frame == watch_->since + kLongWait;
    if (!due && event.frame % kSweepPeriod != 0) return;

    const std::optional<Battle> battle = decode_battle(context.guest);
    // Without the done flags and the quote script, the screens after the rounds or a quote would
    // look like a freeze.
    if (!battle || battle->phase != Battle::Phase::Rounds || !battle->quote_script ||
        !battle->fighters.front().done) {
      return watch_.reset();
    }
    const BattleWait wait = battle_wait(context.guest, context.snapshot(), *battle);
    if (!watch_) watch_ = Watch();
    if (take_progress(*battle) || wait.kind == BattleWait::Kind::Quote) {
      watch_->since = event.frame;
      watch_->reported = false;
    }
    const bool moves = take_movement(*battle);
    if (watch_->reported || event.frame < watch_->since + kLongWait) return;
    // If the Anims could continue but do not move, the engine is not running them. Then the game
    // hangs or sleeps somewhere else, and the battle is not the cause.
    if (wait.kind == BattleWait::Kind::Nothing && !moves && !all_hold(*battle)) return;
    watch_->reported = true;
    report(context, *battle, wait);
  }

 private:
  struct Place {
    std::uint32_t rounds_begun = 0;
    bool done = false;
    Address mode;
    bool operator==(const Place&) const = default;
  };

  struct Side {
    Place place;
    Address furthest;
    /// The cursor and the timer at the last check.
    std::pair<Address, std::int16_t> last;
  };

  struct Watch {
    Frame since = 0;
    std::array<Side, 2> sides;
    bool reported = false;
  };

  bool take_progress(const Battle& battle) {
    bool progress = false;
    for (const Fighter& fighter : battle.fighters) {
      const Anim& anim = fighter.front.anim;
      Side& side = watch_->sides.at(fighter.side);
      const Place place{anim.rounds_begun, fighter.done == true, anim.start};
      const Address reached = reach_of(fighter.front);
      if (place == side.place && reached <= side.furthest) continue;
      side.place = place;
      side.furthest = reached;
      progress = true;
    }
    return progress;
  }

  bool take_movement(const Battle& battle) {
    bool moves = false;
    for (const Fighter& fighter : battle.fighters) {
      const std::pair now(fighter.front.anim.cursor, fighter.front.anim.timer);
      moves |= std::exchange(watch_->sides.at(fighter.side).last, now) != now;
    }
    return moves;
  }

  /// How far the layer has got. Any place in a C01 loop counts as the C01 itself, and any place
  /// outside the mode counts as the mode's start.
  static Address reach_of(const FighterLayer& layer) {
    if (!layer.index) return layer.anim.start;
    for (const AnimInstruction& step : layer.script) {
      const std::uint32_t loop = step.loop_bytes();
      if (loop != 0 && step.address - layer.anim.cursor <= loop) return step.address;
    }
    return layer.anim.cursor;
  }

  static bool all_hold(const Battle& battle) {
    return std::ranges::all_of(battle.fighters, [](const Fighter& fighter) {
      const AnimInstruction* current = fighter.front.current();
      return current != nullptr && current->address == fighter.front.anim.cursor;
    });
  }

  static void report(RuleContext& context, const Battle& battle, const BattleWait& wait) {
    context.report(Severity::Error, context.subject(battle.proc), [&] {
      return fmt::format("{} It has made no progress for {}.", battle_sentence(battle, wait),
                         counted(kLongWait, "frame"));
    });
  }

  std::optional<Watch> watch_;
};

}  // namespace

std::unique_ptr<Rule> battle_freeze_rule() { return std::make_unique<BattleFreeze>(); }

}  // namespace procscope
