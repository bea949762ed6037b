// The spell ends without saying so. With the C01 patch its caster goes on swaying for ever.
#include "battle/anim.h"

void Spell_Finish(struct Proc* proc) { (void)proc; }
