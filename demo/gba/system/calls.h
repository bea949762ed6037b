// The ways in which real games and hacks call code, which our compiler does not use.
#pragma once

/// Copies the routines that run in RAM to their places.
void Calls_Init(void);

/// Shares Work_Do(rounds) out among all the ways, so that a game spends real time behind each.
void Calls_DoWork(int rounds);
