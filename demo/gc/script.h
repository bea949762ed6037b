/// The instructions, as words for a script's initialiser.
#pragma once

#include "engine.h"

#define OP(code, argument) ((u32)(argument) << 16 | (code))

#define END 0
#define LABEL(n) OP(0x1001, n)
#define GROUP(n) OP(0x1002, n)
#define NAME(text) 0x2003, (u32)(text)
#define ON_END(f) 0x2004, (u32)(f)
#define ON_AFTER(f) 0x2005, (u32)(f)
#define FOLLOW_PARENT_LOCK 0x1006
#define UNIQUE_WEAK 0x1007
#define UNIQUE_STRONG 0x1008
#define NOP 0x1009
#define SLEEP(n) OP(0x100A, n)
#define WAIT_FOR_BREAK 0x100B
#define GOTO(n) OP(0x100C, n)
#define LOOP(n) OP(0x100D, n)
#define CHANGE_SCRIPT(s) 0x200E, (u32)(s)
#define CALL(f) 0x200F, (u32)(f)
#define GOTO_IF(n, f) OP(0x2010, n), (u32)(f)
#define GOTO_UNLESS(n, f) OP(0x2011, n), (u32)(f)
#define CALL_YIELD_UNLESS(f) 0x2012, (u32)(f)
#define CALL_YIELD_IF(f) 0x2013, (u32)(f)
#define WHILE(f) 0x2014, (u32)(f)
#define UNTIL(f) 0x2015, (u32)(f)
#define CALL_SHORT(n, f) OP(0x2016, n), (u32)(f)
#define CALL_THIRD_WORD(f) 0x3017, (u32)(f), (u32)(f)
#define CALL_LONG(f, a) 0x3018, (u32)(f), (u32)(a)
#define CALL_BOTH(n, f, a) OP(0x3019, n), (u32)(f), (u32)(a)
#define REPEAT(f) 0x201A, (u32)(f)
#define SET_TIMER(n) OP(0x101B, n)
#define START_CHILD(s) 0x201C, (u32)(s)
#define START_BLOCKING(s) 0x201D, (u32)(s)
#define START_ROOT(tree, s) OP(0x201E, tree), (u32)(s)
#define WHILE_EXISTS(s) 0x201F, (u32)(s)
#define END_EACH(s) 0x2020, (u32)(s)
#define BREAK_EACH(s) 0x2021, (u32)(s)
#define BLOCK 0x1022
#define UNLOCK_PARENT 0x1023
#define WHILE_NAMED(text) 0x2024, (u32)(text)
#define END_NAMED(text) 0x2025, (u32)(text)
#define BREAK_NAMED(text) 0x2026, (u32)(text)
#define DISCARDABLE 0x1027

#define DEBUG_PRINT(text) 0x2101, (u32)(text)
#define CREATE_HEAP(name, size) 0x3105, (u32)(name), (size)
#define POP_HEAP 0x1106

// The rest of dictionaries 1 and 2 call into parts of the game that the demo lacks.
#define UNNAMED_1(dictionary, id, n) OP(0x1000 | (dictionary) << 8 | (id), n)
#define UNNAMED_2(dictionary, id, a) 0x2000 | (dictionary) << 8 | (id), (a)
#define UNNAMED_3(dictionary, id, a, b) 0x3000 | (dictionary) << 8 | (id), (a), (b)
