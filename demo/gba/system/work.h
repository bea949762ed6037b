#pragma once

/// How many rounds of Work_Do() take about one hundredth of a frame.
enum { WORK_PERCENT = 6 };

/// Stands for the sound mixing, path finding and drawing that fill a real game's frame: loads,
/// stores, calls and branches in both RAMs. It is always optimised, so it costs the same in every
/// build.
void Work_Do(int rounds);
