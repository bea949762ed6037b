#pragma once

#include <memory>
#include <optional>
#include <string>

#include "debug/breakpoints.h"
#include "debug/name_book.h"
#include "debug/output_files.h"
#include "explain/diagnosis.h"
#include "explain/why.h"

namespace procscope {

/// Stepping, breakpoints and history, on a Run. Each method may throw Error.
///
/// A method that moves forwards only starts the move. The owner then calls advance() while
/// moving(), and can do other things in between. A move in the past is finished when its method
/// returns, and reports to the Run's progress meanwhile. A new move ends the current one.
class Debugger : private CpuListener {
 public:
  /// Every analysis is on. The game starts stopped. No command may write over `inputs`.
  Debugger(std::unique_ptr<Target> target, RunOptions options,
           std::vector<std::filesystem::path> inputs = {});

  Run& run() { return run_; }
  /// Returns the same cached object until something changes.
  std::shared_ptr<const View> view();

  void step(std::uint64_t count);
  void next(LifetimeId id);
  /// As next(), or with no `id` as step(), but skips the repeats of an instruction that is waiting.
  void step_past_waits(std::optional<LifetimeId> id);
  void finish(LifetimeId id);
  void until(const std::string& what);
  /// Runs to the `count`th stop that `goal` wants.
  void pursue(Goal goal, std::uint64_t count = 1);
  /// Runs until a breakpoint, a crash or a hang, for at most `frames`.
  void resume(std::optional<Frame> frames);
  /// Runs `count` frames. As resume(), but does not stop at a crash or a hang.
  void run_frames(Frame count);

  void back(std::uint64_t count) { back_to(any_instruction(), count); }
  void back_to(const Goal& goal, std::uint64_t count);
  void back_frames(Frame count);
  void back_to_breakpoint();
  void go_to_frame(Frame frame);
  /// To the newest stop, which may be inside a frame.
  void go_to_present();
  /// To the start or the end of a lifetime, which is in `frame`.
  void go_to_lifetime(LifetimeId id, bool end, Frame frame);
  /// To the last proc instruction before the finding or, for native code, to the CPU instruction at
  /// fault.
  void go_to_finding(const ExplainedFinding& finding);

  /// Stops the game, so that its CPU can be inspected. This and the methods down to poke() need a
  /// cartridge with history.
  Cpu& halt_cpu();
  void step_cpu(std::uint64_t count);
  /// Steps one CPU instruction, but steps over an interrupt or a BIOS call.
  void step_in_game();
  /// Steps one CPU instruction, but steps over an interrupt or any call.
  void next_cpu();
  void step_out();
  void back_cpu(std::uint64_t count);
  void go_to(Position position);
  Stack stack();
  std::optional<Blame> blame(AddressRange range);
  /// Writes memory or a register now. The caller need not set `poke.position`.
  void poke(Poke poke);
  /// `proc` is one of view()'s, or null for the whole game.
  Why why(const Proc* proc);

  bool moving() const { return move_.has_value(); }
  /// Whether the game is simply being played: the move has no goal and no last frame.
  bool playing() const { return move_ && move_->goal.empty() && !move_->until_frame; }
  /// Runs up to one frame of the move. An Error ends the move.
  void advance();
  void interrupt();

  std::uint32_t add_breakpoint(Breakpoint breakpoint);
  void remove_breakpoint(std::uint64_t number);
  void enable_breakpoint(std::uint64_t number, bool enabled);

  OutputFiles& files();
  /// Without this, names last only as long as the Debugger.
  void keep_names_in(NameBook names) { names_ = std::move(names); }
  /// The name shows at once. Returns the file that keeps it, or an empty path.
  std::filesystem::path add_name(const Symbol& symbol);
  /// Throws Error unless the Target reports instructions.
  void require_hooks();
  /// Call this a few times a second. If a stopped game has changed by itself, as when its emulator
  /// exits or loads a savestate, makes a new stop that says so and returns true.
  bool catch_up();

 private:
  /// A run forwards, to the `count`th stop that `goal` wants, or to a frame.
  struct Move {
    Goal goal;
    std::uint64_t count = 1;
    /// Stops at the start of this frame. If there is a goal, this is a timeout, and each stop that
    /// the goal wants extends it.
    std::optional<Frame> until_frame;
    bool heeds_breakpoints = true;
    bool heeds_crashes = true;
  };

  /// For a move with no goal.
  void run_on(Move move);
  void begin(Move move);
  void travel(const std::function<Stop(History&)>& move);
  bool on_event(const Event& event);
  bool before_instruction(Position position, const Registers& registers) override;
  void count_towards_goal(Stop reached);
  void note_findings();
  void forget_future();
  void note_gap(const Event& event);
  void update_interest();
  /// Ends the move at the Run's current position.
  void stop(Stop stop);
  void stop_here(StopKind kind, std::string detail = {});

  Run run_;
  Diagnosis diagnosis_;
  OutputFiles files_;
  std::optional<NameBook> names_;
  Breakpoints breakpoints_;
  /// Null for a single snapshot.
  std::unique_ptr<History> history_;

  std::optional<Move> move_;
  Stop stop_;
  /// The stop that the events of the current advance() have asked for.
  std::optional<Stop> arriving_;
  /// The last stop was at this proc's start, and already showed its first instruction. The event
  /// for that instruction is still to come, and must not stop the game again.
  Address announced_;
  /// False while a game in another emulator is running freely, and is not held at an event.
  bool held_ = true;
  /// Why the procs have new ids, for the next stop to say.
  std::string gap_note_;
  std::shared_ptr<const View> view_;
};

}  // namespace procscope
