#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "debug/album.h"
#include "debug/breakpoints.h"
#include "debug/output_guard.h"
#include "debug/search.h"

namespace procscope {

/// Opens the files that commands ask for. The formats lie above this layer. Each throws Error.
struct FileOpeners {
  using Path = std::filesystem::path;
  std::function<std::unique_ptr<RecordSink>(const Path&, const LogHeader&)> log;
  std::function<std::unique_ptr<InputSink>(const Path&, const RunOrigin&)> recording;
  std::function<std::unique_ptr<InputSink>(const Path&)> keys;
  /// The files that the run was opened with, which no command may write over.
  std::vector<Path> inputs;
};

/// Stepping, breakpoints and history, on a Run.
///
/// A move only begins when it is asked for. The owner then calls advance() while moving(), and can
/// do other things in between. A new move ends the one under way. Each method may throw Error.
class Debugger {
 public:
  /// Findings, costs and details are always on. The game starts stopped.
  Debugger(std::unique_ptr<Target> target, RunOptions options, FileOpeners openers = {});

  Run& run() { return run_; }
  /// The same object until something changes.
  std::shared_ptr<const View> view();

  void step(std::uint64_t count);
  void next(LifetimeId id);
  void finish(LifetimeId id);
  void until(std::string what);
  /// Runs until a breakpoint, for at most `frames`.
  void resume(std::optional<Frame> frames);

  void back(std::uint64_t count);
  void back_frames(Frame count);
  void back_to_breakpoint();
  void go_to_frame(Frame frame);
  /// To the newest stop, which may be inside a frame.
  void go_to_present();
  /// To the start or the end of a lifetime, which is in `frame`.
  void go_to_lifetime(LifetimeId id, bool end, Frame frame);
  /// To the last instruction before it.
  void go_to_finding(const Finding& finding);

  bool moving() const { return move_ || searching(); }
  /// The move is the game being played: it has no goal and no end.
  bool playing() const { return move_ && !move_->goal && !move_->until_frame; }
  /// The game is somewhere in its past that nobody asked to see.
  bool searching() const { return search_ || seek_; }
  /// Does a frame's worth of the move, or a stretch of a search. An Error ends the move.
  void advance();
  void interrupt();
  /// Call this a few times a second. If a stopped game has changed by itself, as when its emulator
  /// exits or loads a savestate, makes a new stop that says so and returns true.
  bool catch_up();

  std::uint32_t add_breakpoint(Breakpoint breakpoint);
  void remove_breakpoint(std::uint64_t number);

  /// Refuses a file that this run reads or writes, and an existing one of another kind.
  void guard(const std::filesystem::path& path, OutputKind kind);
  /// An empty path closes the file.
  void set_log(const std::filesystem::path& path, bool instructions);
  void set_input_file(Outputs::InputFile which, const std::filesystem::path& path);

 private:
  void require_hooks();
  /// Stops the game for a move in time. Returns whether that is a replay, and not the album's.
  bool prepare_to_travel();
  void begin(Move move);
  void begin_search(Goal goal, std::uint64_t count, Position before, Position earliest);
  /// Without `on_arrival` it stops there.
  void begin_seek(Position position, std::function<void()> on_arrival = {});
  /// Among the kept moments of a game that cannot be rewound, a move goes no further than the
  /// newest, since running the game cannot be undone. Returns false if the game is live.
  bool stay_in_album(const Album::Wanted& wanted);
  void advance_move();
  void note_gap(const Event& event);
  bool on_event(const Event& event, const Finding* finding);
  void update_interest();
  void stop(Stop stop);
  void stop_here(StopKind kind, std::string detail = {});
  void keep_moment(const Stop& stop);

  Run run_;
  FileOpeners openers_;
  Breakpoints breakpoints_;
  /// For a Target that cannot be rewound.
  std::optional<Album> album_;

  std::optional<Move> move_;
  std::optional<Search> search_;
  struct Seek {
    Position to;
    std::function<void()> on_arrival;
  };
  std::optional<Seek> seek_;
  /// Where the game stands; during a search, where it stood.
  Stop stop_;
  /// The last stop that was not in the past.
  Stop newest_stop_;
  /// What the events of this advance have asked for.
  std::optional<Stop> arriving_;
  /// A stop at this proc's start has named its first instruction, whose event is still to come.
  Address announced_;
  /// False while a guest with its own pace is running on.
  bool held_ = true;
  /// Why the procs have new ids, for the next stop to say.
  std::string gap_note_;

  std::string log_path_, recording_path_, keys_path_;
  std::shared_ptr<const View> view_;
  /// What view() gives during a search: the moment that it began from.
  std::shared_ptr<const View> departure_;
};

}  // namespace procscope
