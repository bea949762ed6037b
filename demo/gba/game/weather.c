// What goes on whatever the players do: wind, glints on the river, flags, and tree 0's music.
#include "game/animations.h"
#include "game/art.h"
#include "game/game.h"
#include "system/recorder.h"
#include "system/sound.h"
#include "system/work.h"

enum { LABEL_AGAIN, RIVER_X = 7 * CELL };

/// Over before its start returns, so the next one gets the same slot.
static const struct ProcCmd ProcScr_Gust[] = {PROC_NAME("Gust"), PROC_END};

static void Wind_Blow(struct Proc* proc) {
  (void)proc;
  struct Stopwatch watch;
  Stopwatch_Start(&watch);
  Work_Do(12 * WORK_PERCENT - 1);
  Stopwatch_Stop(&watch, RECORD_TIMER_WIND, Wind_Blow);
}

static const struct ProcCmd ProcScr_Wind[] = {
    PROC_NAME("Wind"),
    PROC_MARK(MARK_WEATHER),
    PROC_START_CHILD(ProcScr_Gust),
    PROC_REPEAT(Wind_Blow),
    PROC_END,
};

static void Probe_Measure(struct Proc* proc) {
  (void)proc;
  struct Stopwatch watch;
  Stopwatch_Start(&watch);
  Work_Do(10 * WORK_PERCENT);
  Stopwatch_Stop(&watch, RECORD_TIMER_PROBE, Probe_Measure);
}

static const struct ProcCmd ProcScr_Probe[] = {PROC_CALL(Probe_Measure), PROC_END};

static void Survey_Update(struct Proc* proc) {
  struct Stopwatch watch;
  Stopwatch_Start(&watch);
  Work_Do(8 * WORK_PERCENT);
  Proc_Start(ProcScr_Probe, proc);
  Work_Do(8 * WORK_PERCENT);
  Stopwatch_Stop(&watch, RECORD_TIMER_SURVEY, Survey_Update);
}

static const struct ProcCmd ProcScr_Survey[] = {
    PROC_NAME("Survey"),
    PROC_LABEL(LABEL_AGAIN),
    PROC_SLEEP(20),
    PROC_CALL(Survey_Update),
    PROC_GOTO(LABEL_AGAIN),
    PROC_END,
};

static void Glints_Add(struct Proc* proc) {
  (void)proc;
  APProc_Create(&Ap_Sparkle,
                RIVER_X + 5 + Game_Random(6),
                4 + Game_Random(MAP_HEIGHT * CELL - 8),
                TILES_EFFECTS,
                SPARKLE_GLINT,
                LAYER_SCENERY);
}

static const struct ProcCmd ProcScr_Glints[] = {
    PROC_NAME("Glints"),
    PROC_MARK(MARK_WEATHER),
    PROC_LABEL(LABEL_AGAIN),
    PROC_SLEEP(17),
    PROC_CALL(Glints_Add),
    PROC_GOTO(LABEL_AGAIN),
    PROC_END,
};

const struct ProcCmd ProcScr_Weather[] = {
    PROC_NAME("Weather"),
    PROC_START_CHILD(ProcScr_Wind),
    PROC_START_CHILD(ProcScr_Glints),
    PROC_START_CHILD(ProcScr_Survey),

    PROC_LABEL(LABEL_AGAIN),
    PROC_START_CHILD(ProcScr_Gust),
    PROC_START_CHILD(ProcScr_Gust),
    PROC_YIELD,
    PROC_GOTO(LABEL_AGAIN),
    PROC_END,
};

static void Scenery_Raise(struct Proc* proc) {
  proc->ap = AP_Create(&Ap_Flag, LAYER_SCENERY);
  proc->ap->tile_base = TILES_EFFECTS;
  proc->ap_proc.ap = AP_Create(&Ap_Star, LAYER_SCENERY);
  proc->ap_proc.ap->tile_base = TILES_EFFECTS;
  proc->ap_proc.ap->first_affine = 1;
}

static void Scenery_Draw(struct Proc* proc) {
  AP_Update(proc->ap, 4 * CELL + 7, CELL - 11);
  AP_Update(proc->ap_proc.ap, 12 * CELL + CELL / 2, 2 * CELL - 6);
}

static void Scenery_OnEnd(struct Proc* proc) {
  AP_Delete(proc->ap);
  AP_Delete(proc->ap_proc.ap);
}

const struct ProcCmd ProcScr_Scenery[] = {
    PROC_NAME("Scenery"),
    PROC_MARK(MARK_MAP),
    PROC_CALL(Scenery_Raise),
    PROC_SET_END_CB(Scenery_OnEnd),
    PROC_REPEAT(Scenery_Draw),
    PROC_END,
};

static void Note_Play(struct Proc* proc) {
  static const char kTune[] = "2-34-32-1-0-1---2-35-43-4-2-3---5-65-43-4-32-1--2-10-12-0-------";
  const char note = kTune[proc->parent->timer++ % (sizeof(kTune) - 1)];
  if (note != '-' && !gGame.muted) Sound_PlayMelody(note - '0');
}

static void Note_Hold(struct Proc* proc) { (void)proc; }

static const struct ProcCmd ProcScr_Note[] = {
    PROC_NAME("Note"),
    PROC_CALL(Note_Play),
    PROC_REPEAT(Note_Hold),
    PROC_END,
};

static void Ripple_Shift(struct Proc* proc) {
  // Retail code stores to a proc's flags directly too. This one has no effect.
  proc->flags |= PROC_BIT4;
  Art_CycleWater(proc->parent->timer);
}

static const struct ProcCmd ProcScr_Ripple[] = {PROC_CALL(Ripple_Shift), PROC_END};

static void VBlank_Begin(struct Proc* proc) { proc->timer = 0; }

const struct ProcCmd ProcScr_VBlank[] = {
    PROC_NAME("VBlank"),
    PROC_CALL(VBlank_Begin),

    PROC_LABEL(LABEL_AGAIN),
    PROC_SLEEP(5),
    PROC_BREAK_EACH(ProcScr_Note),
    PROC_SLEEP(5),
    PROC_START_CHILD(ProcScr_Ripple),
    PROC_START_CHILD(ProcScr_Note),
    PROC_GOTO(LABEL_AGAIN),
    PROC_END,
};
