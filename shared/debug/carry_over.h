// What a run on a new build of the game takes over from a run on the old one.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "debug/view.h"
#include "history/story.h"

namespace procscope {

class Debugger;

/// Immutable, and stays valid after the Debugger that it came from is destroyed.
struct CarryOver {
  /// Where the old run stood, with its symbols and its breakpoints.
  std::shared_ptr<const View> view;
  /// The frame to replay to. A frame that had begun is played to its end.
  Frame frame = 0;
  /// Whether a breakpoint may end the replay before `frame`.
  bool heeds_breakpoints = true;

  InputLog input;
  /// RunOrigin::first_state, which has the save memory that the run began with.
  Bytes first_state;
  Story story;
  /// How many frames of `story` are complete.
  Frame story_frames = 0;
};

/// Stops the game. Throws Error unless it is a cartridge with history.
CarryOver take_carry_over(Debugger& debugger, bool heeds_breakpoints);

/// Copies the old input into `run`, which has only just begun. Returns a note for each input that
/// could not be repeated as it was.
std::vector<std::string> carry_input(const CarryOver& old, Run& run);

/// The address with the same symbol and offset; null if either build lacks that symbol.
Address counterpart(const View& old, Address address, const SymbolTable& symbols);
/// The memory with the same path, or else the same symbol and offset; null if there is none.
Address counterpart(const View& old, AddressRange data, const Program& program);
/// The live proc in `now` with the same script. If several procs have that script, the one at the
/// same place in order of age. Null if there is none.
const Proc* counterpart(const View& old, const Proc& proc, const View& now);

}  // namespace procscope
