// Ember Ford: three against three across a river. Left alone, it plays itself.
#pragma once

#include "engine/ap.h"

enum { MAP_WIDTH = 15, MAP_HEIGHT = 9, CELL = 16 };
enum { LAYER_CURSOR, LAYER_EFFECTS, LAYER_UNITS, LAYER_SCENERY };
enum { MARK_MAP = 1, MARK_WEATHER = 2 };

enum Team { TEAM_BLUE, TEAM_RED };
enum Class { CLASS_KNIGHT, CLASS_MAGE, CLASS_BRIGAND };
enum { UNIT_COUNT = 6, UNIT_MAX_HP = 9, UNIT_MOVE = 4, UNREACHABLE = 99 };

struct Unit {
  const char* name;
  /// Null once it has left the map.
  struct Ap* ap;
  /// In pixels.
  int x, y;
  int hp;
  enum Team team;
  enum Class class;
};

struct Game {
  u32 clock;
  u32 seed;
  u16 keys_held, keys_pressed;
  /// Frames since a key was held.
  int idle;
  /// Tree 2 does not run while this is above 0.
  int lock;
  int cursor_x, cursor_y;
  bool muted;
  /// The battery keeps this.
  int victories;
  struct Unit units[UNIT_COUNT];
};
extern struct Game gGame;

/// Below `limit`.
int Game_Random(int limit);

/// A variant of the demo defines this to add its procs, once the game's own have started.
void Variant_Start(void);

// control.c
extern const struct ProcCmd ProcScr_GameControl[];

// phases.c
extern const struct ProcCmd ProcScr_PlayerPhase[], ProcScr_EnemyPhase[];

// units.c
void Units_Deploy(struct Proc* parent);
struct Unit* Unit_At(int x, int y);
struct Unit* Unit_FoeBeside(const struct Unit* unit);
int Units_Count(enum Team team);
/// Walks to a cell as a blocking child, by the steps that Map_Flood() last gave from that cell.
void Unit_StartWalk(struct Unit* unit, struct Proc* parent);

// map.c
void Map_Draw(void);
/// Finds the steps from a cell to every other. Only `mover`'s foes are in the way.
void Map_Flood(int x, int y, const struct Unit* mover);
int Map_Steps(int x, int y);
/// Tints the cells within this many steps.
void Map_ShowRange(int steps);
extern const s8 kStepX[4], kStepY[4];

// battle.c
void Battle_Start(struct Unit* attacker, struct Unit* target, struct Proc* parent);

// menu.c
enum { LABEL_PHASE_OVER = 9 };
extern const struct ProcCmd ProcScr_Menu[];

// hud.c
extern const struct ProcCmd ProcScr_Hud[], ProcScr_FadeIn[], ProcScr_FadeOut[];
void Banner_Start(const char* text, struct Proc* parent);

// weather.c
extern const struct ProcCmd ProcScr_Weather[], ProcScr_Scenery[], ProcScr_VBlank[];

// chores.c
void Chores_Do(void);

// sleep.c
enum { SLEEP_KEYS = KEY_L | KEY_R | KEY_SELECT };
/// Stops the console until any other key is pressed.
void Sleep_UntilKey(void);
/// Starts a proc whose script is in RAM.
void Chime_Start(void);

// save.c
void Save_Load(void);
void Save_Store(void);
