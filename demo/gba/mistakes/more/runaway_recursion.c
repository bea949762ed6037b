// A routine follows a route that is a circle by calling itself, until the stack grows into data.
#include "variants/bug.h"

static const int kNext[] = {1, 2, 0, -1};

static int Route_Length(int at) { return at < 0 ? 0 : 1 + Route_Length(kNext[at]); }  // GUILTY

static void Route_Plan(struct Proc* proc) { proc->x = Route_Length(0); }

static const struct ProcCmd ProcScr_Route[] = {
    PROC_NAME("Route"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Route_Plan), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Route, PROC_TREE(3)); }
