// The terrain, and the ways across it.
#include "game/art.h"
#include "game/game.h"

static const char kMap[MAP_HEIGHT][MAP_WIDTH + 1] = {
    "MMT.,..~..T.TMM",  //
    "MT..H..~.,...TM",  //
    "T.,....=....H..",  //
    "...T...~..T...,",  //
    "-------=-------",  //
    ".,.....~.,.....",  //
    "..H..T.~...T..T",  //
    "T....,.=.....TM",  //
    "TT.,...~.T.,TMM",  //
};

const s8 kStepX[4] = {1, -1, 0, 0};
const s8 kStepY[4] = {0, 0, 1, -1};

static u8 sSteps[MAP_HEIGHT][MAP_WIDTH];

static bool IsOnMap(int x, int y) { return x >= 0 && x < MAP_WIDTH && y >= 0 && y < MAP_HEIGHT; }

static bool IsOpen(int x, int y) {
  return IsOnMap(x, y) && kMap[y][x] != 'M' && kMap[y][x] != '~' && kMap[y][x] != 'H';
}

void Map_Draw(void) {
  for (int y = 0; y < MAP_HEIGHT; ++y) {
    for (int x = 0; x < MAP_WIDTH; ++x) Art_PutCell(BG_TERRAIN, x, y, kMap[y][x]);
  }
}

void Map_Flood(int x, int y, const struct Unit* mover) {
  enum { TAKEN = UNREACHABLE + 1 };
  struct {
    s8 x, y;
  } queue[MAP_WIDTH * MAP_HEIGHT];
  for (int row = 0; row < MAP_HEIGHT; ++row) {
    for (int column = 0; column < MAP_WIDTH; ++column) sSteps[row][column] = UNREACHABLE;
  }
  for (const struct Unit* unit = gGame.units; unit < gGame.units + UNIT_COUNT; ++unit) {
    if (unit->hp > 0 && unit->team != mover->team) sSteps[unit->y / CELL][unit->x / CELL] = TAKEN;
  }
  sSteps[y][x] = 0;
  queue[0].x = (s8)x;
  queue[0].y = (s8)y;
  for (int head = 0, tail = 1; head < tail; ++head) {
    for (int way = 0; way < 4; ++way) {
      const int to_x = queue[head].x + kStepX[way];
      const int to_y = queue[head].y + kStepY[way];
      if (!IsOpen(to_x, to_y) || sSteps[to_y][to_x] != UNREACHABLE) continue;
      sSteps[to_y][to_x] = sSteps[queue[head].y][queue[head].x] + 1;
      queue[tail].x = (s8)to_x;
      queue[tail++].y = (s8)to_y;
    }
  }
}

int Map_Steps(int x, int y) { return IsOnMap(x, y) ? sSteps[y][x] : UNREACHABLE; }

void Map_ShowRange(int steps) {
  for (int y = 0; y < MAP_HEIGHT; ++y) {
    for (int x = 0; x < MAP_WIDTH; ++x)
      Art_PutCell(BG_RANGE, x, y, sSteps[y][x] <= steps ? '#' : ' ');
  }
}
