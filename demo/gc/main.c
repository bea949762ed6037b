#include "game.h"
#include "machine.h"

enum { kHalfAFrame = 360000 };

volatile struct GcControl demo_control = {.last_frame = UINT32_MAX, .work = kHalfAFrame};
PLACED(frame_counter) u32 gFrameCounter;
World world;

u32 roll(u32 sides) {
  world.seed = world.seed * 1664525 + 1013904223;
  return (world.seed >> 16) % sides;
}

/// Stands for the models, sound and AI that fill a real game's frame.
static void do_other_work(u32 rounds) {
  static volatile u32 table[256];
  u32 mix = rounds;
  for (u32 round = 0; round < rounds; ++round) {
    mix = (mix << 5 | mix >> 27) + table[mix & 255];
    table[round & 255] = mix ^ round;
  }
}

static void wait_for_permission(void) {
  while (demo_control.frame >= demo_control.last_frame) {
    demo_control.waiting = 1;
    machine_present();
  }
  demo_control.waiting = 0;
  if (demo_control.restart) {
    demo_control.restart = 0;
    machine_restart();
  }
}

int main(void) {
  ++demo_control.boots;
  world.seed = 9;
  world.on_map = world.banner = world.menu_open = 0;
  Process_Init();
  Process_Create(GameController, TREE(3));

  for (u32 age = 0;; ++age) {
    wait_for_permission();
    ++demo_control.frame;
    Process_RunTree(5);
    variant_tick(age);
    Process_RunTree(6);
    Process_RunTree(7);
    if (demo_control.work) draw_world();
    do_other_work(demo_control.work);
    machine_present();
    Process_RunTree(2);
    Process_RunTree(3);
    Process_RunTree(4);
    ++gFrameCounter;
  }
}
