// The demos that commit a mistake in native code, and what a debugger should say of each.
#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "tests/support/files.h"

namespace procscope::test {

/// Every mistake has been made by this frame. A hang is a finding only 600 frames later.
constexpr int kFramesToMistake = 200;

struct Mistake {
  /// As the debug information names it. Its line to blame is marked `// GUILTY`.
  std::string file;
  std::string routine;
  /// The kind of the first finding. Only `check --deep` gives clobbered-register.
  std::optional<std::string> finding;
  /// Where there is no finding, console commands whose last reply should give the guilty line.
  std::vector<std::string> commands = {};

  /// As in "bad-pop".
  std::string name() const {
    std::string stem = std::filesystem::path(file).stem().string();
    std::ranges::replace(stem, '_', '-');
    return stem;
  }
  bool embedded() const { return !file.starts_with("demo/gba/mistakes/more/"); }
  std::filesystem::path elf() const { return build_path("demo/gba/" + name() + ".elf"); }
  /// The same game with no symbols and no lines.
  std::filesystem::path rom() const { return elf().replace_extension(".gba"); }
  /// What to give the program: the demo's name if it has one, or else the ELF.
  std::string target() const { return embedded() ? "demo:gba/" + name() : elf().string(); }
};

inline std::vector<Mistake> mistakes() {
  const std::string demos = "demo/gba/mistakes/";
  const std::string more = demos + "more/";
  const std::string run = "frame " + std::to_string(kFramesToMistake);
  return {
      {demos + "assert_fail.c", "Loader_Check", "assert"},
      {demos + "bad_pop.S", "Counter_Apply", "crash"},
      {demos + "code_loop.c", "Status_FindFriend", "hang"},
      {demos + "game_lock.c", "Toast_Open", std::nullopt, {run, "why Chapter"}},
      {demos + "null_call.c", "Scene_Run", "crash"},
      {demos + "oversized_proc.c", "Prep_Init", "stray-write"},
      {demos + "pool_smash.c", "Queue_Add", "stray-write"},
      {demos + "proc_lock.c", "Grab", std::nullopt, {run, "why PlayerPhase"}},
      {demos + "stack_overflow.c", "Roster_Sort", "stack-overflow"},
      {demos + "string_overrun.c", "CopyString", "stray-write"},
      {demos + "table_jump.c", "Spell_Begin", "crash"},
      {demos + "thumb_as_arm.c", "Stats_Run", "crash"},
      {demos + "trampled_global.c", "Debuff_Apply", std::nullopt, {run, "blame gGame.units[1].hp"}},

      {more + "cleared_flag.c", "Gate_Tidy", std::nullopt, {run, "why Visitor"}},
      {more + "clobbered_register.S", "Skill_Bonus", "clobbered-register"},
      {more + "cpuset_overrun.c", "Fog_Fill", "stray-write"},
      {more + "dma_overrun.c", "Palette_Keep", "stray-write"},
      {more + "f800_crash.S", "Skills_RunList", "crash"},
      {more + "free_space.S", "Item_RunEffect", "crash"},
      {more + "hook_crash.S", "Speed_Hook", "crash"},
      {more + "ie_off.c", "Cable_Close", "hang"},
      {more + "ime_off.c", "Backup_Write", "hang"},
      {more + "runaway_recursion.c", "Route_Length", "stack-overflow"},
      {more + "smashed_return.c", "Name_Copy", "crash"},
      {more + "stray_link.c", "Shop_Open", "stray-write"},
      {more + "undefined_instruction.c", "Echo_Mix", "crash"},
  };
}

/// The number, from 1, of the line marked `// GUILTY`. Throws unless exactly one is.
inline int guilty_line(const Mistake& mistake) {
  const std::vector<std::string> lines = lines_of(read_text(source_path(mistake.file)));
  const auto marked = [](const std::string& line) { return line.ends_with("// GUILTY"); };
  if (std::ranges::count_if(lines, marked) != 1)
    throw std::runtime_error(mistake.file + " must mark exactly one line as GUILTY");
  return static_cast<int>(std::ranges::find_if(lines, marked) - lines.begin()) + 1;
}

}  // namespace procscope::test
