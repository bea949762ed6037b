/// The top proc, the title screen, and the services that run through the whole game.
#include "game.h"

// clang-format off
static void Fade_Open(Proc* proc) { world.curtain = proc->timer * 15; }
static void Fade_Close(Proc* proc) { world.curtain = 240 - proc->timer * 15; }

const u32 E_FadeIn[] = {
    NAME("FadeIn"),
    SET_TIMER(16),
    REPEAT(Fade_Open),
    END,
};

const u32 E_FadeOut[] = {
    NAME("FadeOut"),
    SET_TIMER(16),
    REPEAT(Fade_Close),
    END,
};

static u8 Pad_IsConnected(Proc* proc) { return 1; }

static const u32 E_Pad[] = {
    NAME("Pad"),
    WHILE(Pad_IsConnected),
    END,
};

static void Clock_Tick(Proc* proc) { ++proc->count; }

static const u32 E_Clock[] = {
    ON_AFTER(Clock_Tick),
    BLOCK,
    END,
};

/// Starts and ends within one instruction of its parent, so its slot is reused at once.
static const u32 E_SoundCue[] = {
    UNNAMED_2(2, 5, 0x40),
    END,
};

static const u32 E_Music[] = {
    NAME("Music"),
    UNIQUE_STRONG,
  LABEL(0),
    START_CHILD(E_SoundCue),
    START_CHILD(E_SoundCue),
    SLEEP(4),
    GOTO(0),
    END,
};

static u8 Title_Count(Proc* proc, u32 frames) {
  proc->count = (int)frames;
  return 1;
}

static u8 Title_IsPressed(Proc* proc) { return --proc->count == 0; }

static const u32 E_TitlePrompt[] = {
    NAME("TitlePrompt"),
    CALL_SHORT(40, Title_Count),
    UNTIL(Title_IsPressed),
    BREAK_NAMED("E_Title"),
    END,
};

PLACED(title) const u32 E_Title[] = {
    NAME("E_Title"),
    CREATE_HEAP("title", 0x40000),
    START_ROOT(6, E_Music),
    START_BLOCKING(E_FadeIn),
    START_CHILD(E_TitlePrompt),
    WAIT_FOR_BREAK,
    START_BLOCKING(E_FadeOut),
    POP_HEAP,
    END,
};

static void Game_RegisterSystem(Proc* proc) { gProcessOpcodeTables[1] = gProcessDictionary1; }
static void Game_RegisterSound(Proc* proc) { gProcessOpcodeTables[2] = gProcessDictionary2; }

/// The top proc locks itself for the whole chapter, with no blocking child.
static void Game_StartChapter(Proc* proc) {
  ++proc->lock;
  Process_Create(E_BMapMain, TREE(2));
}

PLACED(controller) const u32 GameController[] = {
    NAME("GameController"),
    START_ROOT(5, E_Pad),
    START_ROOT(7, E_Clock),
    SLEEP(10),
    CALL(Game_RegisterSystem),
    DEBUG_PRINT("system ready"),
    SLEEP(10),
    CALL(Game_RegisterSound),
  LABEL(0),
    START_BLOCKING(E_Title),
    CALL(Game_StartChapter),
    GOTO(0),
    END,
};
// clang-format on
