#include "overlay/shell/window.h"

#include <fmt/core.h>

#include <thread>

#include "app/cli/gdb.h"
#include "app/cli/subcommands.h"
#include "app/demos.h"
#include "app/game.h"
#include "app/gdb/server.h"
#include "app/signals.h"
#include "app/symbol_set.h"
#include "dolphin-scripts/dolphin.h"
#include "explain/explained_finding.h"
#include "platform/terminal.h"

namespace procscope::subcommands {

namespace {

class GameLauncher : public Launcher {
 public:
  explicit GameLauncher(Options options) : options_(std::move(options)) {
    if (!options_.gdb_port) return;
    gdb_thread_ = std::thread(
        [this, listener = listen_for_gdb(*options_.gdb_port)] { gdb_.serve_all(*listener, true); });
  }
  ~GameLauncher() override {
    closing_ = true;
    if (gdb_thread_.joinable()) gdb_thread_.join();
  }

  Opened open(const std::string& target, const Companions& companions,
              SessionOptions session) override {
    return open_after(nullptr, target, companions, std::move(session));
  }

  Opened open_rebuilt(const std::string& target, const Companions& companions,
                      SessionOptions session, const CarryOver& old) override {
    return open_after(&old, target, companions, std::move(session));
  }

  std::shared_ptr<const SymbolTable> log_symbols(const std::string& log) const override {
    return log == options_.target ? SymbolSet(options_.symbols).table()
                                  : Launcher::log_symbols(log);
  }

  bool is_external(const std::string& target) const override { return is_running_emulator(target); }

  std::vector<Choice> running() const override {
    std::vector<Choice> choices;
    for (const RunningDolphin& dolphin : find_dolphins()) {
      std::string state = dolphin.has_game ? dolphin.game_id : "no game yet";
      if (!dolphin.problem.empty()) state = dolphin.problem;
      choices.push_back({fmt::format("dolphin:{}", dolphin.pid),
                         fmt::format("Dolphin (process {}) {}", dolphin.pid, state)});
    }
    return choices;
  }

  std::vector<Choice> demos() const override {
    std::vector<Choice> choices = {{"demo:gba", "A small GBA game to play, with procs and APs"},
                                   {"demo:gc", "A GameCube program with FE9's procs, in Dolphin"},
                                   {"demo:gba/null-call", "Bug: the game crashes"},
                                   {"demo:gba/code-loop", "Bug: the game freezes"},
                                   {"demo:gba/softlock", "Bug: the game waits for ever"}};
    for (const FindingKind& kind : all_finding_kinds()) {
      const std::string target = fmt::format("demo:gba/{}", kind.name);
      if (std::ranges::count(demo_files(), target + ".elf", &EmbeddedFile::name) == 0) continue;
      choices.push_back({target, fmt::format("Bug: {}", kind.summary)});
    }
    return choices;
  }

 private:
  Opened open_after(const CarryOver* old, const std::string& target, const Companions& companions,
                    SessionOptions session) {
    // Options such as --state and --keys apply only to the game that the command line names.
    Options options{.target = target,
                    .read_only = options_.read_only,
                    .headless = options_.headless,
                    .history_mebibytes = options_.history_mebibytes};
    if (target == options_.target) options = options_;
    options.symbols = companions.symbols;
    options.patch = companions.patch;

    Game game = open_game(options, Use::Window, old);
    game.run.video = true;
    game.run.audio = session.audio != nullptr;
    Opened opened{.files = game.files, .symbol_files = game.symbol_files};
    std::error_code error;
    if (game.target->states() != nullptr && std::filesystem::is_regular_file(target, error)) {
      opened.state_stem = std::filesystem::path(target).replace_extension();
    }
    session.closing = [this](const Session& closed) { gdb_.detach(closed); };
    opened.session =
        std::make_unique<Session>(debug_game(std::move(game), options), std::move(session));
    gdb_.attach(*opened.session);
    return opened;
  }

  Options options_;
  std::atomic<bool> closing_ = false;
  procscope::gdb::Server gdb_{closing_};
  std::thread gdb_thread_;
};

}  // namespace

int window(const Options& options) {
  if (options.screenshot.empty()) platform::close_own_terminal();
  GameLauncher launcher(options);
  run_window(launcher, {.target = options.target,
                        .companions = {options.symbols, options.patch},
                        .frames = options.frames,
                        .screenshot = options.screenshot,
                        .size = options.size,
                        .commands = options.commands,
                        .quit = &quit_requested()});
  return 0;
}

}  // namespace procscope::subcommands
