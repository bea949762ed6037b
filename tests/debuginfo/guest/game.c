// The tests find a line by the word after its "@".

enum Phase { kPlayer, kEnemy = 0x80, kNobody = -1 };
typedef unsigned char u8;

typedef struct {
  u8 level;
  signed char hp;
  unsigned short exp : 7;
  int move : 5;
  unsigned flags : 12;
} Unit;

struct Hidden;

struct Game {
  volatile enum Phase phase;
  Unit units[2];
  const short map[2][3];
  union {
    unsigned word;
    u8 bytes[4];
  };
  struct {
    int gold;
  };
  struct Hidden* hidden;
  struct Game* next;
};

extern struct Hidden gHidden;
extern Unit gRetailUnit;

struct Game gGame = {
    kNobody, {{1, 20}, {7, -3, 99, -2, 0xABC}}, {{1, 2, 3}, {4, 5, -6}}, {0x11223344}, {5000},
    &gHidden};
struct Game* gPtr = &gGame;
const void* gAddresses[] = {&gGame.units[1].hp, &gGame.map[1][2], &gGame.gold};
u8 gBuffer[0x120];
int sDropped = 1;
static volatile int sTwin = 1;
volatile int gSink = 1;

void Other(void);

static inline __attribute__((always_inline)) void Bump(int by) {
  gSink += by;  // @inlined
}

void Dropped(void) {
  gSink = sDropped;  // @dropped
}

__attribute__((noinline)) void Heal(Unit* const unit, int amount) {  // @heal
  // @comment
  unit->hp = (signed char)amount;  // @store
}

__attribute__((noinline)) int Count(int limit) {
  static volatile int sCalls = 42;
  for (int i = 0; i < limit; ++i) sCalls += i;  // @loop
  return sTwin;
}

void Start(void) {
  Bump(3);
  Heal(&gRetailUnit, Count(gSink));
  Other();
  Bump(5);
}
