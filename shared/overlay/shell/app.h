#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "overlay/desktop/sound.h"
#include "overlay/shell/opener.h"
#include "overlay/shell/panel_set.h"
#include "overlay/shell/rebuild_watch.h"

namespace procscope::ui {

enum class Dialog : std::uint8_t { None, Help, Controls, Info, Replace };

/// The window's state and logic: which target is open, and what happens to it. It draws nothing.
class App {
 public:
  /// A target with its panels.
  struct Document {
    std::unique_ptr<Connection> connection;
    /// The target's key in the settings.
    std::string name;
    RebuildWatch rebuild;
    Companions companions;
    Selection selection;
    /// Null until the first view arrives, since the layout depends on it.
    std::unique_ptr<PanelSet> panels;
    /// Set while the old build's input is being replayed: the old run, and what was selected in it.
    std::shared_ptr<const CarryOver> old_run;
    Selection old_selection;
    /// The message that says where the old and new runs first differ. Kept until the user dismisses
    /// it.
    std::string parting;
  };

  /// The references must outlive it. `wake` is called on other threads when update() has work.
  App(Launcher& launcher, const WindowOptions& options, Settings& settings,
      std::function<void()> wake);

  /// A target that will be opened once the user agrees to close the current game.
  struct Replacement {
    std::string target;
    Companions companions;
  };

  /// If `target` cannot be opened, the current target stays open, paused.
  void open(const std::string& target, Companions companions);
  /// The same, but asks first if that would lose a game's history. With no `companions`, it takes
  /// those that the settings have.
  void ask_to_open(const std::string& target, std::optional<Companions> companions = {});
  /// Remembers a savestate as one of the document's companions.
  void keep_state(const std::filesystem::path& path);
  void close();
  void send(Request request) { requests.calls.push_back(std::move(request)); }
  /// Carries out the calls and the reveals in `requests`.
  void send_requests();
  /// Handles the results from the opener and the session. Throws Error only when making a
  /// screenshot, where nobody would see the error in the window.
  void update(double now);
  /// Polls the things that send no notice of a change, such as a rebuilt ROM. Call it a few times a
  /// second. Returns whether there is anything new to draw.
  bool look_around();
  void play(const UserInput& input, bool keyboard);

  /// Null unless a target is open and has something to show.
  Document* document() const { return document_ && document_->panels ? document_.get() : nullptr; }
  /// Null on the start screen.
  const View* view() const {
    return document() != nullptr ? &document_->connection->view() : nullptr;
  }
  /// There must be a document.
  PanelContext context();
  /// Whether the commands and frames that the window was started with have all been run.
  bool started() const { return document() != nullptr && stage_ == Stage::Done; }
  /// Why the last target could not be opened, or empty.
  const std::string& failure() const { return failure_; }
  /// Whether a name has been seen that needs a Japanese font.
  bool shows_japanese() const { return japanese_; }
  const Opener& opener() const { return opener_; }
  const Launcher& launcher() const { return launcher_; }

  Settings& settings;
  Requests requests;
  Dialog dialog = Dialog::None;
  /// For Dialog::Replace.
  Replacement replacement;
  /// As PanelContext::list_step, for this frame.
  int list_step = 0;
  /// Which of the savestate files the keys use.
  int state_slot = 1;
  /// The user has asked to leave.
  bool quit = false;

 private:
  enum class Stage : std::uint8_t { Preparing, Running, Done };

  bool unattended() const { return !options_.screenshot.empty(); }
  void disconnect();
  void poll_opener();
  void adopt(std::unique_ptr<Connection> connection);
  void begin_replay(const Selection& selection);
  void end_replay(const Reply& reply, const PanelContext& context);
  void poll_connection();
  void react(const Updates::Answer& answer, const PanelContext& context);
  void follow_stop(const PanelContext& context);
  void go_on_starting();
  void keep_breakpoints();

  Launcher& launcher_;
  const WindowOptions& options_;
  /// Sessions play their sound through this, so it must outlive them.
  Sound sound_;
  Controls controls_;
  Opener opener_;
  std::unique_ptr<Document> document_;
  std::string failure_;
  /// Seconds by the wall clock, at the last update().
  double now_ = 0;
  /// The open game has been told to pause, and has not answered yet.
  bool pausing_ = false;

  /// The options' commands and frames are for the first target only.
  bool first_target_ = true;
  Stage stage_ = Stage::Done;
  std::deque<std::string> opening_lines_;
  std::optional<Frame> opening_frames_;
  bool moved_ = false;
  bool japanese_ = false;
  std::optional<Position> last_stop_;
};

}  // namespace procscope::ui
