#include "overlay/shell/actions.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/file_types.h"
#include "guest/text.h"
#include "overlay/moves.h"

namespace procscope::ui {
namespace {

/// These two need a document, which each action's `enabled` has checked.
const View& view(const Shell& shell) { return shell.frontend.document()->client->view(); }
Workspace& workspace(const Shell& shell) { return *shell.frontend.document()->workspace; }
Settings& settings(const Shell& shell) { return shell.frontend.settings; }

bool always(const Shell& /*shell*/) { return true; }
bool is_open(const Shell& shell) { return shell.frontend.document() != nullptr; }
bool runs(const Shell& shell) { return is_open(shell) && can_move(view(shell)); }
bool plays(const Shell& shell) { return runs(shell) && view(shell).playable; }
bool rewinds(const Shell& shell) { return runs(shell) && view(shell).rewinds; }
bool has_states(const Shell& shell) {
  return runs(shell) && !state_file(shell.frontend, 1).empty();
}
bool has_line(const Shell& shell) {
  return runs(shell) && selected_instruction(shell.frontend.context(shell.now));
}

void send(Shell& shell, std::string line) {
  shell.frontend.requests.commands.push_back(std::move(line));
}

std::string with_file(std::string_view command, const std::filesystem::path& path) {
  return fmt::format("{} {}", command, quote_argument(path.string()));
}

void use_state(Shell& shell, std::string_view command) {
  send(shell, with_file(command, state_file(shell.frontend, shell.frontend.state_slot)));
}

/// A file that the game is written to for as long as the user wishes.
struct Output {
  std::string OutputPaths::*path;
  std::string_view command, option, title, file_name;
};
constexpr std::string_view kLogTitle = "Log to a .jsonl, .csv, .txt or Perfetto .json file";
constexpr Output kLog{&OutputPaths::log, "log", "", kLogTitle, "procs.jsonl"};
constexpr Output kFullLog{&OutputPaths::log, "log", " instructions", kLogTitle, "procs.jsonl"};
constexpr Output kRecording{&OutputPaths::recording, "record", "", "Record this run", "run.rec"};
constexpr Output kKeys{&OutputPaths::keys, "record-keys", "", "Record the buttons", "run.keys"};

template <const Output& kOutput>
bool writing(const Shell& shell) {
  return is_open(shell) && !(view(shell).outputs.*kOutput.path).empty();
}

template <const Output& kOutput>
void toggle_output(Shell& shell) {
  if (writing<kOutput>(shell)) {
    send(shell, fmt::format("{} off", kOutput.command));
    return;
  }
  shell.frontend.requests.file = {.title = std::string(kOutput.title),
                                  .save_as = std::string(kOutput.file_name),
                                  .chosen = [&shell](const std::filesystem::path& path) {
                                    send(shell,
                                         with_file(kOutput.command, path).append(kOutput.option));
                                  }};
}

template <bool Settings::*kSwitch>
void flip(Shell& shell) {
  settings(shell).*kSwitch = !(settings(shell).*kSwitch);
}

template <bool Settings::*kSwitch>
bool is_on(const Shell& shell) {
  return settings(shell).*kSwitch;
}

void zoom(Shell& shell, float tenths) {
  float& value = settings(shell).zoom;
  value = std::clamp((std::round(value * 10) + tenths) / 10, Settings::kSmallestZoom,
                     Settings::kLargestZoom);
}

void on_line(Shell& shell, void (*move)(const PanelContext&, Address)) {
  const PanelContext context = shell.frontend.context(shell.now);
  move(context, selected_instruction(context));
}

constexpr Action kActions[] = {
    {"File", "Open…", "Ctrl+O", always, browse_for_target},
    {"File", "Reload", "F4", is_open, reload},
    {"File", "Close", "Ctrl+W", is_open, [](Shell& shell) { shell.frontend.close(); }},
    {"File", "Quit", "Ctrl+Q", always, [](Shell& shell) { shell.frontend.quit = true; }},

    {"Debug", "Breakpoint on this line", "F9", has_line,
     [](Shell& shell) { on_line(shell, toggle_breakpoint); }},
    {"Debug", "Run to this line", "Ctrl+F10", has_line,
     [](Shell& shell) { on_line(shell, run_to); }},
    {"Debug", "Console", "F12", is_open,
     [](Shell& shell) { workspace(shell).reveal(PanelId::Console); }},

    {"Game", "Reset", "Ctrl+R", plays, [](Shell& shell) { send(shell, "reset"); }},
    {"Game", "Save state", "F6", has_states, [](Shell& shell) { use_state(shell, "save-state"); }},
    {"Game", "Load state", "F7", has_states, [](Shell& shell) { use_state(shell, "load-state"); }},
    {"Game", "Controls…", "", always, [](Shell& shell) { shell.dialog = Dialog::Controls; }},
    {"Game", "Sound", "Ctrl+M", always, flip<&Settings::sound>, is_on<&Settings::sound>},

    {"Record", "Log lifetimes…", "Ctrl+L", runs, toggle_log, writing<kLog>},
    {"Record", "Log with instructions…", "",
     [](const Shell& shell) { return runs(shell) && !writing<kLog>(shell); },
     toggle_output<kFullLog>},
    {"Record", "Record the run…", "", rewinds, toggle_output<kRecording>, writing<kRecording>},
    {"Record", "Record a key file…", "", plays, toggle_output<kKeys>, writing<kKeys>},

    {"View", "Game only", "F1", plays,
     [](Shell& shell) { workspace(shell).toggle_maximised(PanelId::Game); },
     [](const Shell& shell) {
       return is_open(shell) && workspace(shell).is_maximised(PanelId::Game);
     }},
    {"View", "Whole pixels", "", always, flip<&Settings::integer_scaling>,
     is_on<&Settings::integer_scaling>},
    {"View", "Larger text", "Ctrl+=", always, [](Shell& shell) { zoom(shell, 1); }},
    {"View", "Smaller text", "Ctrl+-", always, [](Shell& shell) { zoom(shell, -1); }},
    {"View", "Reset the layout", "", always, [](Shell& shell) { settings(shell).splits.clear(); }},
    {"View", "Float above the emulator", "Ctrl+T",
     [](const Shell& shell) { return is_open(shell) && !view(shell).playable; },
     flip<&Settings::floating>, is_on<&Settings::floating>},

    {"Help", "Keys and tips", "F2", always, [](Shell& shell) { shell.dialog = Dialog::Help; }},
};

}  // namespace

std::span<const Action> actions() { return kActions; }

void handle_key(Shell& shell, const UserInput::Press& press) {
  for (const Action& action : kActions) {
    if (!press.repeat && parse_chord(action.key) == press.chord && action.enabled(shell)) {
      action.run(shell);
    }
  }
  if (!runs(shell)) return;
  for (const Command& command : commands()) {
    if (parse_chord(command.key) != press.chord) continue;
    // A held key steps on, but no faster than the game follows.
    const bool caught_up = shell.frontend.document()->client->idle();
    if (!press.repeat || (caught_up && !is_run_or_pause(command))) {
      ui::press(shell.frontend.context(shell.now), command);
    }
  }
}

void handle_drop(Shell& shell, const std::string& path) {
  if (rewinds(shell) && file_type(path) == FileType::MgbaState) {
    send(shell, with_file("load-state", path));
  } else {
    shell.frontend.open(path);
  }
}

void browse_for_target(Shell& shell) {
  shell.frontend.requests.file = {
      .title = "Open a ROM, a disc, a RAM dump, a Dolphin savestate or a log",
      .extensions = target_extensions(),
      .chosen = [&shell](const std::filesystem::path& path) {
        shell.frontend.open(path.string());
      }};
}

void reload(Shell& shell) {
  Frontend::Document& document = *shell.frontend.document();
  document.rebuild.dismiss();
  shell.frontend.open(std::string(document.client->target()));
}

void toggle_log(Shell& shell) { toggle_output<kLog>(shell); }

std::filesystem::path state_file(const Frontend& frontend, int slot) {
  std::filesystem::path path = frontend.document()->client->opened().state_stem;
  if (!path.empty()) path += fmt::format(".ss{}", slot);
  return path;
}

}  // namespace procscope::ui
