#include "explain/battle/why.h"

#include <algorithm>

#include "engines/battle/waits.h"

namespace procscope {

const Proc* describe_battle(Why& why, const WaitContext& context) {
  const std::optional<Battle> battle = decode_battle(context.guest);
  if (!battle) return nullptr;
  const BattleWait wait = battle_wait(context.guest, context.snapshot, *battle);
  // The rest of the game waits for a battle through a lock, so a frozen one concerns every proc.
  const bool asked = !why.wait || std::ranges::count(why.wait->chain, battle->proc) != 0;
  if (wait.kind != BattleWait::Kind::Forever && (why.dead || !asked)) return nullptr;

  why.sentences.push_back(battle_sentence(*battle, wait));
  if (wait.on.size() != 1) return nullptr;
  const Wait next = procscope::why(context, *wait.on.front());
  why.sentences.push_back(next.sentence);
  return context.snapshot.proc_at(next.chain.back());
}

}  // namespace procscope
