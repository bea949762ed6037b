// A pointer to a popup outlives it, and is used to end the stranger that has its slot by then.
#include "variants/bug.h"

struct Proc* gPopup;

static const struct ProcCmd ProcScr_Popup[] = {PROC_NAME("Popup"), PROC_BLOCK};
static const struct ProcCmd ProcScr_Bystander[] = {PROC_NAME("Bystander"), PROC_BLOCK};

static void Skill_ShowPopup(struct Proc* proc) { gPopup = Proc_Start(ProcScr_Popup, proc); }

static void Skill_HidePopup(struct Proc* proc) {
  Bug_Record(proc);
  Proc_End(gPopup);
}

static const struct ProcCmd ProcScr_Skill[] = {
    PROC_NAME("Skill"),
    PROC_CALL(Skill_ShowPopup),
    PROC_SLEEP(BUG_DELAY),
    PROC_END_EACH(ProcScr_Popup),
    PROC_START_CHILD(ProcScr_Bystander),
    PROC_SLEEP(10),
    PROC_CALL(Skill_HidePopup),
    PROC_END,
};

void Variant_Start(void) { Proc_Start(ProcScr_Skill, PROC_TREE(3)); }
