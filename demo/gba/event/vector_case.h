// A scenario of tests/vectors/event-vectors.json, which a test writes into the ROM at gEventCase.
#pragma once

#include <stdint.h>

enum { EVENT_CASE_CALLS = 4, EVENT_CASE_FRAMES = 16, EVENT_CASE_BATTLE = 0xFF };

struct EventCase {
  /// Those that are not used have no script.
  struct {
    uint32_t frame, script, type;
  } calls[EVENT_CASE_CALLS];
  /// Both held and newly pressed.
  uint16_t keys[EVENT_CASE_FRAMES];
  uint16_t scripts[256];
};
