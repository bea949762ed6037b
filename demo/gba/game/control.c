// The top proc, and the chapter that it plays over and over.
#include "game/game.h"

enum { LABEL_NEXT_CHAPTER, LABEL_NEXT_TURN, LABEL_CHAPTER_OVER };

static void Chapter_Load(struct Proc* proc) {
  (void)proc;
  Map_Draw();
  gGame.cursor_x = 4;
  gGame.cursor_y = 4;
  Units_Deploy(PROC_TREE(4));
  Proc_Start(ProcScr_Scenery, PROC_TREE(4));
  Proc_Start(ProcScr_Weather, PROC_TREE(1));
}

static u8 Chapter_Announce(int team, struct Proc* proc) {
  Banner_Start(team == TEAM_BLUE ? "PLAYER PHASE" : "ENEMY PHASE", proc);
  return false;
}

static u8 Chapter_CheckOver(struct Proc* proc) {
  if (Units_Count(TEAM_BLUE) == 0 || Units_Count(TEAM_RED) == 0) {
    Proc_Goto(proc, LABEL_CHAPTER_OVER);
  }
  return true;
}

static u8 Chapter_ShowResult(struct Proc* proc) {
  const bool won = Units_Count(TEAM_RED) == 0;
  gGame.victories += won;
  Save_Store();
  Banner_Start(won ? "THE FORD IS OURS" : "THE FORD IS LOST", proc);
  return false;
}

/// It ends with the chapter, and leaves its mark in a free slot.
static const struct ProcCmd ProcScr_Objective[] = {PROC_MARK(MARK_MAP), PROC_BLOCK};

/// The sweep ends that free slot too, as the retail one does.
static void Chapter_OnEnd(struct Proc* proc) {
  (void)proc;
  Proc_EndEachMarked(MARK_MAP);
  --Proc_Find(ProcScr_GameControl)->lock;
}

static const struct ProcCmd ProcScr_Chapter[] = {
    PROC_NAME("Chapter"),
    PROC_END_IF_DUPLICATE,
    PROC_SET_END_CB(Chapter_OnEnd),
    PROC_CALL(Chapter_Load),
    PROC_START_CHILD(ProcScr_Objective),
    PROC_START_CHILD_BLOCKING(ProcScr_FadeIn),

    PROC_LABEL(LABEL_NEXT_TURN),
    PROC_CALL_ARG(Chapter_Announce, TEAM_BLUE),
    PROC_START_CHILD_BLOCKING(ProcScr_PlayerPhase),
    PROC_CALL_2(Chapter_CheckOver),
    PROC_CALL_ARG(Chapter_Announce, TEAM_RED),
    PROC_START_CHILD_BLOCKING(ProcScr_EnemyPhase),
    PROC_CALL_2(Chapter_CheckOver),
    PROC_GOTO(LABEL_NEXT_TURN),

    PROC_LABEL(LABEL_CHAPTER_OVER),
    PROC_CALL_2(Chapter_ShowResult),
    PROC_START_CHILD_BLOCKING(ProcScr_FadeOut),
    PROC_END_EACH(ProcScr_Weather),
    PROC_END,
};

/// Does nothing but hold the HUD, as many retail procs only hold their children.
static const struct ProcCmd ProcScr_Interface[] = {PROC_START_CHILD(ProcScr_Hud), PROC_BLOCK};

static void GameControl_StartHud(struct Proc* proc) {
  (void)proc;
  Proc_Start(ProcScr_Interface, PROC_TREE(5));
}

/// The chapter is a root of its own, so this lock has no blocking child to show for it.
static void GameControl_PlayChapter(struct Proc* proc) {
  Proc_Start(ProcScr_Chapter, PROC_TREE(2));
  ++proc->lock;
}

const struct ProcCmd ProcScr_GameControl[] = {
    PROC_NAME("GameControl"),
    PROC_13,
    PROC_15,
    PROC_19,
    PROC_SET_BIT4,
    // It has not slept yet, so this makes a root in tree 0.
    PROC_START_MAIN_BUGGED(ProcScr_VBlank),
    PROC_CALL(GameControl_StartHud),

    PROC_LABEL(LABEL_NEXT_CHAPTER),
    PROC_CALL(GameControl_PlayChapter),
    PROC_YIELD,
    PROC_GOTO(LABEL_NEXT_CHAPTER),
    PROC_END,
};
