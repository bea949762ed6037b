// No bug: a traveller stands at the screen's edge, as units do on the world map of FE8.
#include "game/animations.h"
#include "game/art.h"
#include "variants/bug.h"

enum {
  EDGE = -4,
  ARRIVAL = 10,
  LONG_REST = 700,
  TRAVELLER_TILE = FIRST_UNIT_TILE + 2 * UNIT_COUNT
};

static void Traveller_Walk(struct Proc* proc) { AP_Update(proc->ap, EDGE & 0x1FF, EDGE & 0xFF); }

/// Its AP is drawn only once it walks.
static const struct ProcCmd ProcScr_Traveller[] = {
    PROC_NAME("Traveller"), PROC_SLEEP(LONG_REST), PROC_REPEAT(Traveller_Walk), PROC_END};

/// The game puts this script together as it runs.
struct ProcCmd gTravellerScript[COUNT_OF(ProcScr_Traveller)];

static void Arrival_Run(struct Proc* proc) {
  (void)proc;
  for (int i = 0; i < COUNT_OF(ProcScr_Traveller); ++i) {
    gTravellerScript[i].opcode = ProcScr_Traveller[i].opcode;
    gTravellerScript[i].immediate = ProcScr_Traveller[i].immediate;
    gTravellerScript[i].pointer = ProcScr_Traveller[i].pointer;
  }
  struct Ap* ap = AP_Create(&Ap_Unit, LAYER_UNITS);
  ap->tile_base = OBJ_TILE(TRAVELLER_TILE, 1, TEAM_BLUE);
  ap->graphics = Art_UnitSheet(CLASS_MAGE);
  Proc_Start(gTravellerScript, PROC_TREE(3))->ap = ap;
}

/// Creates the traveller's AP, and ends at once.
static const struct ProcCmd ProcScr_Arrival[] = {
    PROC_SLEEP(ARRIVAL), PROC_CALL(Arrival_Run), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Arrival, PROC_TREE(3)); }
