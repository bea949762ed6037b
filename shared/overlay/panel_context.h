#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "overlay/requests.h"

namespace procscope::ui {

enum class PanelId : std::uint8_t {
  Procs,
  ApSlots,
  Battle,
  Game,
  Script,
  Inspector,
  Timeline,
  Definition,
  Events,
  Findings,
  Profile,
  Stats,
  Breakpoints,
  Code,
  Stack,
  Memory,
  Console,
};
constexpr std::size_t kPanelCount = static_cast<std::size_t>(PanelId::Console) + 1;

/// A line of a script's listing.
struct ScriptPlace {
  Address script;
  /// Null means the start of the script.
  Address at;

  bool operator==(const ScriptPlace&) const = default;
};

/// The line of an instruction. Its script is the symbol that contains it.
ScriptPlace place_of(const Guest& guest, Address instruction);

/// What the user has picked. All panels share one.
struct Selection {
  /// `id` is a lifetime, which may have ended. In a dump there are no ids, and only `proc` is set.
  LifetimeId id = 0;
  Address proc;
  std::optional<std::uint32_t> ap;
  /// What the definition browser shows.
  Address definition;
  /// What the script panel shows; empty while it follows the selected proc.
  std::optional<ScriptPlace> script;
  /// `code` is what the code panel shows, or null while it follows the CPU. `data` is what the
  /// memory panel shows.
  Address code, data;

  /// Null if no proc is selected, or it is not alive in this view.
  const Proc* proc_in(const View& view) const;
};

/// A line for the user, shown for a while over the panels.
struct Notice {
  std::string text;
  bool error = false;
};

/// A question for the file browser.
struct FileRequest {
  std::string title;
  /// The name to offer for a new file; empty to choose one that exists.
  std::string save_as;
  /// The endings of the files to list, as in ".png"; empty for all.
  std::vector<std::string> extensions;
  /// Called in a later frame. An Error that it throws is shown to the user.
  std::function<void(const std::filesystem::path&)> chosen;
  /// Whether the typed text is not a file but is still a valid choice, like "demo:gba". May be
  /// empty.
  std::function<bool(const std::string&)> is_name;
};

/// What the panels have asked for in one frame. The window carries it out after drawing.
struct Requests {
  std::vector<Request> calls;
  std::vector<Notice> notices;
  std::vector<PanelId> reveal;
  /// Asks for the layout that explains this kind of finding. Empty if none is asked for.
  std::string_view explain;
  std::optional<FileRequest> file;
  /// Something is animating, so draw again without waiting for an event.
  bool animating = false;
};

/// All that a panel may read, and all that it may do. It lasts for one frame.
struct PanelContext {
  /// For a saved log, an empty view that does not run: its profile has no pool and no APs.
  const View& view;
  const Guest guest;
  const Timeline& timeline;
  Selection& selection;
  Requests& requests;
  /// Seconds by the wall clock.
  double now = 0;
  /// The frame that a long search of the past has reached.
  std::optional<Frame> searching;
  /// How many rows down the keys ask to move, in the list that has the keyboard focus.
  int list_step = 0;

  /// Queues a call on the Debugger. If it fails, the user is told.
  void send(Request request) const { requests.calls.push_back(std::move(request)); }
  void notify(std::string text) const { requests.notices.push_back({std::move(text)}); }
  /// Brings a panel's tab to the front.
  void reveal(PanelId panel) const { requests.reveal.push_back(panel); }

  const Proc* selected_proc() const { return selection.proc_in(view); }
  bool is_selected(const Proc& proc) const;

  void select_proc(const Proc& proc) const;
  /// The lifetime may have ended.
  void select_lifetime(LifetimeId id) const;
  /// Selects the AP's owner and its definition too.
  void select_ap(std::uint32_t slot) const;
  /// After a rebuild, selects the things with the same symbols as those `selected` in the old
  /// build.
  void select_counterparts(const View& old, const Selection& selected) const;
  /// These two also reveal their panels.
  void show_script(ScriptPlace place) const;
  void show_definition(Address definition) const;
  void show_code(Address code) const;
  /// Shows the address in the code panel if it seems to be code, and otherwise in the memory panel.
  void show_address(Address address) const;
  /// Selects what a finding is about, and opens the layout that explains it.
  void show_finding(const Finding& finding) const;
};

}  // namespace procscope::ui
