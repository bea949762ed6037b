#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <thread>
#include <variant>
#include <vector>

#include "debug/reply.h"
#include "trace/record.h"

namespace procscope {

class Debugger;

class Session;

struct SessionOptions {
  /// For a window: run at the game's own speed, and publish a view each frame and every record.
  bool live = false;
  /// These two are called on the session's thread. `wake` says that take() has something new.
  std::function<void()> wake;
  /// With `live`: left and right samples at Player::kSampleRate.
  std::function<void(std::span<const std::int16_t>)> audio;
  /// Called by close(), while the session can still be used.
  std::function<void(const Session&)> closing;
};

/// The run went back and then changed, so the records from this frame on are no longer valid.
struct Rewound {
  Frame frame = 0;
};

/// What has happened since a client last asked.
struct Updates {
  struct Answer {
    /// The request's label. Empty for a problem that no request caused, such as a full disk.
    std::string label;
    Reply reply;
  };

  /// The newest view, or null if there is no new one.
  std::shared_ptr<const View> view;
  std::vector<Answer> answers;
  /// The frame that a long search of the past has reached. The next answer ends the search.
  std::optional<Frame> searching;
  /// In order, and each only once however often the game is replayed. Instructions are left out.
  std::vector<std::variant<Record, Rewound>> records;
};

/// The one thread that owns a Debugger and its Target. It takes commands from a queue and
/// publishes immutable views, so that a blocked prompt or a slow window never stalls the game.
/// Every method may be called from any thread.
class Session {
 public:
  /// The game starts stopped.
  Session(std::unique_ptr<Debugger> debugger, SessionOptions options);
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Each request gets one answer. A move is answered when the game stops. Requests are also
  /// accepted while the game runs, and a new move ends the current one.
  void send(Request request);
  /// Stops the move under way, even a long search of the past. Safe in a signal handler.
  void interrupt() { interrupted_ = true; }
  /// The buttons that the player holds. Pressing one in the past starts a new future.
  void hold(Buttons buttons) { buttons_ = buttons; }
  void set_fast_forward(bool on) { fast_forward_ = on; }

  /// Ends the thread, closes the files and stores the battery save, as the destructor does, but
  /// returns what went wrong. Send nothing afterwards.
  std::optional<std::string> close();

  /// Never blocks.
  Updates take();
  /// Blocks until there is an answer, or a search reports progress.
  Updates wait_for_answer();

 private:
  class Feed;
  using Clock = std::chrono::steady_clock;

  void work();
  void carry_out(const Request& request);
  bool keep_searching(Frame frame);
  void advance();
  /// Answers the move once the game has stopped.
  void conclude_move();
  void answer(const Request& request, Reply reply);
  void notify();
  void publish(std::optional<Updates::Answer> answer = {});
  std::vector<std::string> take_warnings();

  SessionOptions options_;
  std::atomic<bool> interrupted_ = false;
  std::atomic<bool> fast_forward_ = false;
  std::atomic<Buttons> buttons_ = 0;

  /// Guarded by `mutex_`.
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Request> requests_;
  Updates updates_;
  bool quitting_ = false;

  /// The session's thread alone uses these.
  std::unique_ptr<Feed> feed_;
  std::unique_ptr<Debugger> debugger_;
  /// The request whose move is under way.
  std::optional<Request> move_;
  Buttons held_ = 0;
  Clock::time_point next_frame_, last_view_, next_progress_;

  std::thread thread_;
};

}  // namespace procscope
