#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "overlay/shell/window.h"
#include "overlay/transcript.h"
#include "trace/timeline.h"

namespace procscope::ui {

/// The window's connection to one open target: its newest view, its timeline and its transcript.
class Connection {
 public:
  Connection(std::string target, Launcher::Opened opened);
  /// A saved log, which has a timeline and nothing else. `symbols` names the addresses that the log
  /// does not. Throws Error.
  explicit Connection(const std::filesystem::path& log, const SymbolTable& symbols = {});

  const std::string& target() const { return target_; }
  const Launcher::Opened& opened() const { return opened_; }
  /// Null for a saved log, and after disconnect().
  Session* session() const { return opened_.session.get(); }
  /// Empty, and not running, until the session has published one.
  const View& view() const { return *view_; }
  const Timeline& timeline() const { return timeline_; }
  const Transcript& transcript() const { return transcript_; }
  bool is_saved_log() const { return saved_log_; }

  /// While a `goto` is running, as during a drag, only the newest further `goto` is kept to send
  /// next.
  void send(Request request);
  /// The frame that a long search of the past has reached.
  std::optional<Frame> searching() const { return searching_; }
  /// Whether every command has had its answer.
  bool idle() const { return unanswered_ == 0; }
  /// Collects the session's updates, and returns its answers.
  std::vector<Updates::Answer> poll();
  /// Detaches from the emulator and closes the files, keeping the last view. Returns what went
  /// wrong, such as a battery save that could not be written.
  std::optional<std::string> disconnect();

 private:
  void note(const Updates::Answer& answer);

  std::string target_;
  Launcher::Opened opened_;
  bool saved_log_ = false;
  std::shared_ptr<const View> view_;
  Timeline timeline_;
  Transcript transcript_;

  std::size_t unanswered_ = 0;
  bool seeking_ = false;
  std::optional<Request> next_seek_;
  std::optional<Frame> searching_;
};

/// Whether `target` is a saved log, which the window reads without a Launcher.
bool is_saved_log(const std::string& target);

}  // namespace procscope::ui
