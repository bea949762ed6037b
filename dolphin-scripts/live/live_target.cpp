#include "dolphin-scripts/live/live_target.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "decode/discovery.h"
#include "dolphin-scripts/agent/protocol.h"
#include "dolphin-scripts/dolphin.h"
#include "dolphin-scripts/engine.h"
#include "dolphin-scripts/fe10.h"
#include "dolphin-scripts/live/agent_events.h"
#include "dolphin-scripts/live/snapshot_poller.h"
#include "dolphin-scripts/live/stall_watch.h"
#include "platform/process.h"
#include "trace/snapshot_events.h"

namespace procscope {

namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto kLongestRun = 100ms;
/// How long to wait for the agent's answer before using snapshots instead.
constexpr auto kHandshake = 2s;
/// After this many seconds in one frame, a warning says why we are waiting.
constexpr double kLongSilence = 3;
/// The heartbeat lies below this offset in RAM.
constexpr std::size_t kGameOwnRam = AGENT_STATE + AGENT_STATE_SIZE - kMem1.start.value();
constexpr EventMask kAlways = {EventKind::Attached, EventKind::FrameEnd, EventKind::Reset,
                               EventKind::Gap};

/// Waits between polls. A game that is held at its next event is waiting for us, so at first we do
/// not sleep. We never yield: a held game on the same core would spin for its whole time slice.
void rest(Clock::duration idle, bool may_be_held) {
  if (!may_be_held) return platform::sleep_for(2ms);
  if (idle > 20us) platform::sleep_for(std::min<Clock::duration>(idle / 16, 1ms));
}

/// A game in a running Dolphin. It is in one of three states:
///
/// - `session_` is set: events come from the agent, and are exact.
/// - `poller_` is set: events come from comparing snapshots.
/// - Neither is set: it is waiting for the agent to answer, and there are no events.
class LiveTarget final : public Target {
 public:
  LiveTarget(std::string description, const GuestRam& ram, bool read_only,
             const TargetOptions& options, std::shared_ptr<void> owned)
      : owned_(std::move(owned)),
        description_(std::move(description)),
        ram_(ram),
        symbols_(options.symbols),
        live_(game_memory(ram.region())),
        memory_(live_),
        profile_(find_engine(live_, options, description_)),
        stall_watch_(ram.shared().bytes().first(kMem1.size).subspan(kGameOwnRam)) {
    if (is_fe10(profile_) || is_fe10_id(game_id(live_))) {
      obstacle_ = "nobody has tried them on Radiant Dawn";
    }
    if (!read_only && obstacle_.empty()) agent_.emplace(ram_, profile_, description_);
    handshake_ends_ = Clock::now() + kHandshake;
    for (const auto began = Clock::now(); queue_.events.empty(); rest(Clock::now() - began, true)) {
      look_for_source();
      if (Clock::now() > handshake_ends_ + kHandshake || !ram_.shared().in_use()) {
        throw DolphinNotReady(description_ + " stopped its game. Start it again.");
      }
    }
  }

  std::string description() const override { return description_; }
  const Profile& profile() const override { return profile_; }
  Capabilities capabilities() const override { return capabilities_; }
  const Memory& memory() const override { return memory_; }
  Memory capture() const override { return poller_ ? memory_ : settled_copy(live_, profile_); }

  Frame frame() const override {
    return queue_.events.empty() ? queue_.frame : queue_.events.front().frame;
  }

  void set_interest(const Interest& interest) override {
    if (session_) session_->watch(interest.watched, live_);
    if (agent_) agent_->set_interest(interest);
    interest_ = interest;
  }

  void keep_alive() override {
    if (agent_) agent_->beat();
  }

  bool changed_by_itself() override {
    closed_ = !ram_.shared().in_use();
    if (closed_) return true;
    if (session_ && agent_->loss() != nullptr) {
      while (session_) drain_agent();
    }
    if (!session_) look_for_source();
    return queue_.events.end() !=
           std::ranges::find(queue_.events, EventKind::Attached, &Event::kind);
  }

  std::string hook_problem() const override {
    if (!obstacle_.empty()) return fmt::format("They cannot go in, because {}.", obstacle_);
    if (!agent_ || session_) return {};
    return "Dolphin is paused, or no proc is running an instruction. Unpause it, and try again.";
  }

  std::optional<Stall> stall() const override {
    Stall stall = stall_watch_.stall();
    if (session_) {
      stall.proc = Address(ram_.load(Address(AGENT_STATE + STATE_BY)));
      stall.instruction = Address(ram_.load(Address(AGENT_STATE + STATE_AT)));
    }
    return stall;
  }

  RunResult run(EventSink& sink) override {
    // If the session was lost before the first run(), no event has been delivered yet, so start
    // again without a Gap.
    if (!std::exchange(has_run_, true) && session_ && agent_->loss() != nullptr) {
      queue_.events.clear();
      end_session(nullptr);
    }
    const auto began = Clock::now();
    for (auto busy = began;;) {
      if (const auto result = deliver(sink)) return *result;
      const auto now = Clock::now();
      if (now - began > kLongestRun) {
        note_wait(now - began);
        return RunResult::Pending;
      }
      // Check this before polling, so that the last events of a closing Dolphin are not missed.
      if (now > next_look_) {
        closed_ = !ram_.shared().in_use();
        next_look_ = now + 50ms;
      }
      if (poll()) {
        busy = now;
      } else if (closed_) {
        if (gap_ == nullptr) return RunResult::Closed;
        queue_.push_gap(std::exchange(gap_, nullptr));
      } else {
        rest(now - busy, agent_ && !poller_ && (!session_ || interest_.stops != EventMask()));
      }
    }
  }

 private:
  std::optional<RunResult> deliver(EventSink& sink) {
    while (!queue_.events.empty()) {
      const Event event = queue_.events.front();
      queue_.events.pop_front();
      if (event.kind == EventKind::FrameEnd) stall_watch_.frame_ended();
      if (!(interest_.events | kAlways).has(event.kind)) continue;
      if (sink.on_event(event)) return RunResult::Stopped;
      if (event.kind == EventKind::FrameEnd) return RunResult::FrameEnded;
    }
    return std::nullopt;
  }

  void note_wait(Clock::duration time) {
    const Stall before = stall_watch_.stall();
    stall_watch_.waited(time);
    const auto has_become_long = [&](double Stall::*seconds) {
      return before.*seconds < kLongSilence && stall_watch_.stall().*seconds >= kLongSilence;
    };
    if (has_become_long(&Stall::seconds_still)) {
      spdlog::warn("{} is paused, or its game has hung with interrupts off. Waiting for it.",
                   description_);
    } else if (has_become_long(&Stall::seconds_running)) {
      spdlog::warn("{} is running, but its game does not end this frame. Waiting for it.",
                   description_);
    }
  }

  /// Returns whether anything happened.
  bool poll() {
    if (session_) return drain_agent();
    if (closed_) return false;
    look_for_source();
    if (poller_ && queue_.events.empty()) {
      poller_->poll(queue_);
      memory_ = poller_->memory();
    }
    return !queue_.events.empty();
  }

  bool drain_agent() {
    // Check for a loss before taking records, so that all that the agent wrote before the loss is
    // delivered before the Gap.
    const char* loss = agent_->loss();
    const std::vector<AgentRecord>& records = agent_->take();
    if (records.empty() && loss != nullptr) end_session(loss);
    for (AgentRecord record : records) {
      if (record.kind == KIND_UNHOOKED || record.kind == KIND_FRAME) hook_new_dictionaries();
      if (record.kind == KIND_UNHOOKED && record.first && !agent_->hooks().covers(record.second)) {
        record.kind = KIND_INSTRUCTION;
      }
      session_->translate(record, queue_);
    }
    return !records.empty();
  }

  void hook_new_dictionaries() {
    if (agent_->loss() == nullptr && agent_->hooks().hook_dictionaries()) hide_hooks();
  }

  void hide_hooks() { memory_ = live_ = game_memory(ram_.region()); }

  void end_session(const char* why) {
    session_.reset();
    gap_ = why;
    handshake_ends_ = Clock::now() + kHandshake;
  }

  /// The Gap is sent only when the next source of events starts, so that the new capabilities are
  /// known by then.
  void change_source(bool exact) {
    if (gap_ != nullptr) queue_.push_gap(std::exchange(gap_, nullptr));
    capabilities_ = {.events = exact ? agent_->events() : kSnapshotEvents,
                     .exact = exact,
                     .ticks_per_second = TICKS_PER_SECOND,
                     .frames_per_second = double{TICKS_PER_SECOND} / TICKS_PER_FRAME};
    hide_hooks();
  }

  void begin_session(const AgentRecord& hello) {
    if (poller_) gap_ = "the game answered the hooks, and events are exact from here";
    poller_.reset();
    change_source(true);
    session_.emplace(hello);
    session_->watch(interest_.watched, live_);
    queue_.push(attach_events(decode_snapshot({live_, profile_, *symbols_}), queue_.now()));
  }

  void look_for_source() {
    if (agent_) {
      if (const auto hello = agent_->join()) return begin_session(*hello);
      if (const auto& obstacle = agent_->obstacle()) {
        spdlog::warn("{}: going on read-only, with no stepping, because {}.", description_,
                     *obstacle);
        obstacle_ = *obstacle;
        agent_.reset();
      }
    }
    if (poller_ || (agent_ && Clock::now() < handshake_ends_)) return;
    if (verify(live_, profile_).kind != Verdict::Kind::Confirmed) return;
    if (agent_) {
      spdlog::warn(
          "{} does not answer: it is paused, or no proc is running an instruction, or "
          "\"Enable Write-Back Cache\" is on. Going on read-only until it does.",
          description_);
    }
    change_source(false);
    poller_.emplace(Guest{live_, profile_, *symbols_}, queue_);
    memory_ = poller_->memory();
  }

  std::shared_ptr<void> owned_;
  std::string description_;
  GuestRam ram_;
  std::shared_ptr<const SymbolTable> symbols_;
  /// `live_` is the game's memory now. `memory_` is the memory that matches the last events.
  Memory live_, memory_;
  Profile profile_;
  StallWatch stall_watch_;
  Capabilities capabilities_;
  Interest interest_;

  std::optional<AgentLink> agent_;
  std::optional<AgentEvents> session_;
  std::optional<SnapshotPoller> poller_;
  Clock::time_point handshake_ends_;
  const char* gap_ = nullptr;
  /// Why the agent cannot be used, or empty.
  std::string obstacle_;

  EventQueue queue_;
  bool has_run_ = false;
  bool closed_ = false;
  /// When to ask again whether Dolphin still runs the game.
  Clock::time_point next_look_;
};

}  // namespace

std::unique_ptr<Target> open_live_target(int pid, bool read_only, const TargetOptions& options,
                                         std::shared_ptr<void> owned) {
  const std::string description = fmt::format("Dolphin (process {})", pid);
  const auto shared = platform::open_shared_ram(pid, kDolphinRamSize, !read_only);
  if (!shared || !has_booted(game_memory(GuestRam(shared).region()))) {
    throw DolphinNotReady(description + " is running no game. Start one in it, and try again.");
  }
  return std::make_unique<LiveTarget>(description, GuestRam(shared), read_only, options,
                                      std::move(owned));
}

}  // namespace procscope
