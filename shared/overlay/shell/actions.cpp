#include "overlay/shell/actions.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "commands/commands.h"
#include "commands/play.h"
#include "formats/file_types.h"
#include "guest/text.h"
#include "overlay/moves.h"

namespace procscope::ui {
namespace {

/// These two need a document, which each action's `enabled` has checked.
const View& view(const App& app) { return app.document()->connection->view(); }
PanelSet& panels(const App& app) { return *app.document()->panels; }
Settings& settings(const App& app) { return app.settings; }

bool always(const App& /*app*/) { return true; }
bool is_open(const App& app) { return app.document() != nullptr; }
bool runs(const App& app) { return is_open(app) && can_move(view(app)); }
bool plays(const App& app) { return runs(app) && view(app).playable; }
bool rewinds(const App& app) { return runs(app) && view(app).rewinds; }
bool has_states(const App& app) { return runs(app) && !state_file(app, 1).empty(); }
bool has_line(const App& app) {
  return runs(app) && selected_instruction(app.document()->selection, view(app));
}

/// An empty path is "off".
std::string with_file(std::string_view command, const std::filesystem::path& path) {
  return fmt::format("{} {}", command, path.empty() ? "off" : quote_argument(path.string()));
}

void save_to(App& app, const std::filesystem::path& path) {
  app.send(request::call(with_file("save-state", path), save_state, path));
}

void load_from(App& app, const std::filesystem::path& path) {
  app.send(request::call(with_file("load-state", path), load_state, path));
}

template <bool kInstructions>
Request logging_to(const std::filesystem::path& path) {
  return request::call(with_file("log", path) + (kInstructions ? " instructions" : ""), log_to,
                       path, kInstructions, false);
}

template <Outputs::InputFile kWhich>
Request recording_to(const std::filesystem::path& path) {
  const char* command = kWhich == Outputs::InputFile::Keys ? "record-keys" : "record";
  return request::call(with_file(command, path), record_to, path, kWhich);
}

/// A kind of output file, which is written until the user turns it off.
struct Output {
  std::string OutputPaths::*path;
  Request (*request)(const std::filesystem::path& path);
  std::string_view title, file_name;
};
constexpr std::string_view kLogTitle = "Log to a .jsonl, .csv, .txt or Perfetto .json file";
constexpr Output kLog{&OutputPaths::log, logging_to<false>, kLogTitle, "procs.jsonl"};
constexpr Output kFullLog{&OutputPaths::log, logging_to<true>, kLogTitle, "procs.jsonl"};
constexpr Output kRecording{&OutputPaths::recording, recording_to<Outputs::InputFile::Recording>,
                            "Record this run", "run.rec"};
constexpr Output kKeys{&OutputPaths::keys, recording_to<Outputs::InputFile::Keys>,
                       "Record the buttons", "run.keys"};

template <const Output& kOutput>
bool writing(const App& app) {
  return is_open(app) && !(view(app).outputs.*kOutput.path).empty();
}

template <const Output& kOutput>
void toggle_output(App& app) {
  if (writing<kOutput>(app)) return app.send(kOutput.request({}));
  app.requests.file = {
      .title = std::string(kOutput.title),
      .save_as = std::string(kOutput.file_name),
      .chosen = [&app](const std::filesystem::path& path) { app.send(kOutput.request(path)); }};
}

template <bool Settings::*kSwitch>
void flip(App& app) {
  settings(app).*kSwitch = !(settings(app).*kSwitch);
}

template <bool Settings::*kSwitch>
bool is_on(const App& app) {
  return settings(app).*kSwitch;
}

void zoom(App& app, float tenths) {
  float& value = settings(app).zoom;
  value = std::clamp((std::round(value * 10) + tenths) / 10, Settings::kSmallestZoom,
                     Settings::kLargestZoom);
}

void on_line(App& app, void (*move)(const PanelContext&, Address)) {
  const PanelContext context = app.context();
  move(context, selected_instruction(context.selection, context.view));
}

constexpr std::array<std::string_view, 3> kPatchExtensions = {".ups", ".bps", ".ips"};
constexpr std::array<std::string_view, 2> kSymbolExtensions = {".sym", ".map"};

bool has_extension(const std::filesystem::path& path,
                   std::span<const std::string_view> extensions) {
  return std::ranges::count(extensions, lower_case(path.extension().string())) != 0;
}

bool has_game(const App& app) {
  return is_open(app) && !app.document()->connection->is_saved_log();
}

/// Adds a patch or, for any other extension, a symbol file. Both can move the engine's addresses,
/// so the game is opened again.
void add_companion(App& app, const std::filesystem::path& path) {
  Companions companions = app.document()->companions;
  if (has_extension(path, kPatchExtensions)) {
    companions.patch = path.string();
  } else {
    std::erase(companions.symbols, path.string());
    companions.symbols.push_back(path.string());
  }
  app.ask_to_open(app.document()->connection->target(), std::move(companions));
}

void browse_for_companion(App& app) {
  app.requests.file = {
      .title = "Add a symbol file, an ELF or a patch to this game",
      .chosen = [&app](const std::filesystem::path& path) { add_companion(app, path); }};
}

bool has_companions(const App& app) {
  return has_game(app) && app.document()->companions != Companions();
}

void forget_companions(App& app) {
  app.settings.companions.erase(app.document()->name);
  app.ask_to_open(app.document()->connection->target(), Companions());
}

constexpr Action kActions[] = {
    {"File", "Open…", "Ctrl+O", always, browse_for_target},
    {"File", "Add symbols or a patch…", "", has_game, browse_for_companion},
    {"File", "Forget added files", "", has_companions, forget_companions},
    {"File", "About this game", "", has_game, [](App& app) { app.dialog = Dialog::Info; }},
    {"File", "Reload", "F4", is_open, reload},
    {"File", "Reload and replay", "Shift+F4", can_replay,
     [](App& app) { app.send(typed("rebuild frame")); }},
    {"File", "Close", "Ctrl+W", is_open, [](App& app) { app.close(); }},
    {"File", "Quit", "Ctrl+Q", always, [](App& app) { app.quit = true; }},

    {"Debug", "Breakpoint on this line", "F9", has_line,
     [](App& app) { on_line(app, toggle_breakpoint); }},
    {"Debug", "Run to this line", "Ctrl+F10", has_line, [](App& app) { on_line(app, run_to); }},
    {"Debug", "Console", "F12", is_open, [](App& app) { panels(app).reveal(PanelId::Console); }},

    {"Game", "Reset", "Ctrl+R", plays,
     [](App& app) { app.send(request::call("reset", reset_game)); }},
    {"Game", "Save state", "F6", has_states,
     [](App& app) { save_to(app, state_file(app, app.state_slot)); }},
    {"Game", "Load state", "F7", has_states,
     [](App& app) { load_from(app, state_file(app, app.state_slot)); }},
    {"Game", "Load the last opened state", "",
     [](const App& app) { return rewinds(app) && !app.document()->companions.state.empty(); },
     [](App& app) { load_from(app, app.document()->companions.state); }},
    {"Game", "Controls…", "", always, [](App& app) { app.dialog = Dialog::Controls; }},
    {"Game", "Sound", "Ctrl+M", always, flip<&Settings::sound>, is_on<&Settings::sound>},

    {"Record", "Log lifetimes…", "Ctrl+L", runs, toggle_log, writing<kLog>},
    {"Record", "Log with instructions…", "",
     [](const App& app) { return runs(app) && !writing<kLog>(app); }, toggle_output<kFullLog>},
    {"Record", "Record the run…", "", rewinds, toggle_output<kRecording>, writing<kRecording>},
    {"Record", "Record a key file…", "", plays, toggle_output<kKeys>, writing<kKeys>},

    {"View", "Game only", "F1", plays,
     [](App& app) { panels(app).toggle_maximised(PanelId::Game); },
     [](const App& app) { return is_open(app) && panels(app).is_maximised(PanelId::Game); }},
    {"View", "Whole pixels", "", always, flip<&Settings::integer_scaling>,
     is_on<&Settings::integer_scaling>},
    {"View", "Larger text", "Ctrl+=", always, [](App& app) { zoom(app, 1); }},
    {"View", "Smaller text", "Ctrl+-", always, [](App& app) { zoom(app, -1); }},
    {"View", "Reset the layout", "", always, [](App& app) { settings(app).splits.clear(); }},
    {"View", "Float above the emulator", "Ctrl+T",
     [](const App& app) { return is_open(app) && !view(app).playable; }, flip<&Settings::floating>,
     is_on<&Settings::floating>},

    {"Help", "Keys and tips", "F2", always, [](App& app) { app.dialog = Dialog::Help; }},
};

}  // namespace

std::span<const Action> actions() { return kActions; }

void handle_key(App& app, const UserInput::Press& press) {
  for (const Action& action : kActions) {
    if (!press.repeat && parse_chord(action.key) == press.chord && action.enabled(app)) {
      action.run(app);
    }
  }
  if (!is_open(app)) return;
  for (const Job* job : panels(app).choices()) {
    if (parse_chord(job->key) == press.chord) panels(app).choose(*job);
  }
  if (!runs(app)) return;
  for (const MoveButton& move : move_buttons()) {
    if (parse_chord(move.key) != press.chord) continue;
    // A held key repeats the step, but only after the last step has finished.
    const bool caught_up = app.document()->connection->idle();
    if (!press.repeat || (caught_up && !is_run_or_pause(move))) {
      app.send(move.request(app.context()));
    }
  }
}

void open_file(App& app, const std::string& path) {
  const bool state = file_type(path) == FileType::MgbaState;
  const bool companion =
      has_extension(path, kPatchExtensions) || has_extension(path, kSymbolExtensions);
  if (state && rewinds(app)) {
    app.keep_state(path);
    load_from(app, path);
  } else if (companion && has_game(app)) {
    add_companion(app, path);
  } else if (state || companion) {
    app.requests.notices.push_back(
        {path + " goes with a game. Open its ROM first, and then this file.", true});
  } else {
    app.ask_to_open(path);
  }
}

void browse_for_target(App& app) {
  std::vector<std::string> extensions = target_extensions();
  extensions.insert(extensions.end(), kPatchExtensions.begin(), kPatchExtensions.end());
  extensions.insert(extensions.end(), kSymbolExtensions.begin(), kSymbolExtensions.end());
  extensions.emplace_back(".ss*");
  app.requests.file = {
      .title = "Open a ROM, a disc, a RAM dump, a log, a savestate, symbols or a patch",
      .extensions = std::move(extensions),
      .chosen = [&app](const std::filesystem::path& path) { open_file(app, path.string()); },
      .is_name =
          [&app](const std::string& name) {
            return lower_case(name).starts_with("demo:") || app.launcher().is_external(name);
          }};
}

bool can_replay(const App& app) {
  return app.view() != nullptr && app.view()->rewinds && !app.document()->old_run;
}

void reload(App& app) {
  App::Document& document = *app.document();
  document.rebuild.dismiss();
  app.open(std::string(document.connection->target()), document.companions);
}

void toggle_log(App& app) { toggle_output<kLog>(app); }

std::filesystem::path state_file(const App& app, int slot) {
  std::filesystem::path path = app.document()->connection->opened().state_stem;
  if (!path.empty()) path += fmt::format(".ss{}", slot);
  return path;
}

}  // namespace procscope::ui
