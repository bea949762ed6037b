#include "debug/session.h"

#include <algorithm>
#include <utility>

#include "debug/debugger.h"
#include "guest/error.h"
#include "history/failure.h"

namespace procscope {

namespace {

using namespace std::chrono_literals;

/// Often enough for a held guest's heartbeat and a log's flush.
constexpr auto kIdlePeriod = 100ms;
/// At most one view is published in this time, however fast the game runs.
constexpr auto kViewPeriod = 15ms;
/// A search that is over sooner than this shows no progress.
constexpr auto kQuietSearch = 300ms;

}  // namespace

/// Gathers records on the session's thread, so that the lock is taken once a frame.
class Session::Feed : public RunListener {
 public:
  void on_record(const Record& record) override { records.emplace_back(record); }
  void on_rewound(Frame frame) override { records.emplace_back(Rewound{frame}); }

  decltype(Updates::records) records;
};

Session::Session(std::unique_ptr<Debugger> debugger, SessionOptions options)
    : options_(std::move(options)),
      feed_(std::make_unique<Feed>()),
      debugger_(std::move(debugger)) {
  if (options_.live) {
    Run& run = debugger_->run();
    for (const Record& record : run.seen().tracker.existing(run.guest())) feed_->on_record(record);
    run.outputs().set_listener(feed_.get());
  }
  debugger_->run().set_progress([this](Frame frame) { return keep_searching(frame); });
  publish();
  thread_ = std::thread([this] { work(); });
}

Session::~Session() { close(); }

std::optional<std::string> Session::close() {
  if (!thread_.joinable()) return std::nullopt;
  if (options_.closing) options_.closing(*this);
  {
    const std::lock_guard lock(mutex_);
    quitting_ = true;
  }
  changed_.notify_all();
  thread_.join();
  try {
    debugger_->run().close();
  } catch (const std::exception& error) {
    return failure_text(error);
  }
  std::vector<std::string> warnings = take_warnings();
  if (warnings.empty()) return std::nullopt;
  return std::move(warnings.back());
}

std::vector<std::string> Session::take_warnings() {
  Player* player = debugger_->run().target().player();
  // Warnings are also logged, which is enough when there is no window.
  return player != nullptr && options_.live ? player->take_warnings() : std::vector<std::string>();
}

void Session::send(Request request) {
  {
    const std::lock_guard lock(mutex_);
    requests_.push_back(std::move(request));
  }
  changed_.notify_all();
}

Updates Session::take() {
  const std::lock_guard lock(mutex_);
  return std::exchange(updates_, {});
}

Updates Session::wait_for_answer() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return !updates_.answers.empty() || updates_.searching; });
  return std::exchange(updates_, {});
}

void Session::work() {
  while (true) {
    std::optional<Request> request;
    {
      std::unique_lock lock(mutex_);
      const auto until = debugger_->moving() ? next_frame_ : Clock::now() + kIdlePeriod;
      if (until > Clock::now()) {
        changed_.wait_until(lock, until, [this] { return quitting_ || !requests_.empty(); });
      }
      if (quitting_) return;
      if (!requests_.empty()) {
        request = std::move(requests_.front());
        requests_.pop_front();
      }
    }
    next_progress_ = Clock::now() + kQuietSearch;
    try {
      if (const Buttons now = buttons_; now != std::exchange(held_, now)) {
        debugger_->run().input().hold(now);
      }
      if (interrupted_.exchange(false)) debugger_->interrupt();
      conclude_move();
      if (request) {
        carry_out(*request);
      } else if (debugger_->moving()) {
        advance();
      }
      conclude_move();
      if (debugger_->catch_up())
        answer({}, {Reply::Kind::Message, debugger_->view()->stop->detail});
      if (!debugger_->moving()) debugger_->run().idle();
    } catch (const std::exception& error) {
      answer(std::exchange(move_, std::nullopt).value_or(Request()),
             {Reply::Kind::Failure, failure_text(error)});
    }
  }
}

void Session::carry_out(const Request& request) {
  std::optional<Reply> reply;
  try {
    reply = request.call(*debugger_);
  } catch (const std::exception& error) {
    reply = {Reply::Kind::Failure, failure_text(error)};
  }
  if (reply) return answer(request, *std::move(reply));
  if (move_) answer(*move_, {});
  move_ = request;
  next_frame_ = Clock::now();
  if (options_.live && debugger_->playing()) publish();
}

bool Session::keep_searching(Frame frame) {
  const auto now = Clock::now();
  const bool tells = now >= next_progress_;
  {
    const std::lock_guard lock(mutex_);
    if (quitting_ || std::ranges::any_of(requests_, &Request::interrupts)) return false;
    if (tells) updates_.searching = frame;
  }
  if (tells) {
    next_progress_ = now + kIdlePeriod;
    notify();
  }
  return !interrupted_;
}

void Session::conclude_move() {
  if (!move_ || debugger_->moving()) return;
  answer(*std::exchange(move_, std::nullopt),
         {.kind = Reply::Kind::Stopped, .view = debugger_->view()});
}

void Session::advance() {
  debugger_->advance();
  if (!options_.live) return;

  Run& run = debugger_->run();
  const auto now = Clock::now();
  const bool paced = debugger_->playing() && run.capabilities().driven && !fast_forward_;
  if (Player* player = run.target().player()) {
    const std::vector<std::int16_t> samples = player->take_audio();
    if (paced && options_.audio) options_.audio(samples);
  }
  // After a late frame the game catches up, but after a long stall it does not.
  const std::chrono::duration<double> period(1 / run.capabilities().frames_per_second);
  next_frame_ = paced ? std::max(next_frame_ + std::chrono::duration_cast<Clock::duration>(period),
                                 now - 50ms)
                      : now;
  if (debugger_->moving() && (paced || now - last_view_ >= kViewPeriod)) publish();
}

void Session::answer(const Request& request, Reply reply) {
  if (!request.reply_to) return publish(Updates::Answer{request.label, std::move(reply)});
  publish();
  request.reply_to(std::move(reply));
}

void Session::publish(std::optional<Updates::Answer> answer) {
  // A client that sees the game stopped can rely on its save being on disk.
  Player* player = debugger_->run().target().player();
  if (player != nullptr && !debugger_->moving()) player->store_battery();
  std::vector<std::string> warnings = take_warnings();

  auto view = debugger_->view();
  last_view_ = Clock::now();
  {
    const std::lock_guard lock(mutex_);
    updates_.view = std::move(view);
    updates_.searching.reset();
    for (std::string& text : warnings) {
      updates_.answers.push_back({"", {Reply::Kind::Warning, std::move(text)}});
    }
    if (answer) updates_.answers.push_back(*std::move(answer));
    std::ranges::move(feed_->records, std::back_inserter(updates_.records));
  }
  feed_->records.clear();
  notify();
}

void Session::notify() {
  changed_.notify_all();
  if (options_.wake) options_.wake();
}

}  // namespace procscope
