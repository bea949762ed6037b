#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "dolphin-scripts/dolphin.h"
#include "dolphin-scripts/live/guest_ram.h"
#include "dolphin-scripts/live/live_target.h"
#include "formats/file_types.h"
#include "guest/text.h"
#include "platform/files.h"
#include "platform/process.h"

namespace procscope {

namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto kLongestStart = 60s;
constexpr auto kLongestWithNoId = 3s;
/// From boot to a proc engine that is set up.
constexpr auto kLongestSetUp = 10s;
/// The user's own settings may run the console's BIOS first, with its animation and its questions.
constexpr auto kLongestSetUpWithBios = 60s;

/// A new user folder would ask questions, and nobody is there to answer them.
constexpr std::string_view kPrivateSettings = R"([Analytics]
Enabled = False
PermissionAsked = True
[AutoUpdate]
UpdateTrack =
[DSP]
Backend = No Audio Output
[Interface]
UsePanicHandlers = False
)";

bool has_private_folder(const DolphinLaunch& launch) {
  return launch.headless || !launch.image.empty();
}

fs::path dolphin_program(bool headless) {
  const auto chosen = platform::environment("PROCSCOPE_DOLPHIN");
  const std::string name = platform::dolphin_program_name(headless);
  if (const auto program = platform::find_program(chosen.value_or(name))) return *program;
  if (chosen) {
    throw Error(
        fmt::format("PROCSCOPE_DOLPHIN is {}, which is not a program.", printable(*chosen)));
  }
  throw Error(
      fmt::format("cannot find {}. Install Dolphin or name it in PROCSCOPE_DOLPHIN; or start "
                  "the game in Dolphin yourself, and give procscope `dolphin`.",
                  name));
}

class ScratchFolder {
 public:
  ScratchFolder() : path_(platform::make_private_folder()) {}
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  fs::path operator/(const fs::path& name) const { return path_ / name; }

 private:
  fs::path path_;
};

class StartedDolphin {
 public:
  explicit StartedDolphin(const DolphinLaunch& launch) {
    const fs::path program = dolphin_program(launch.headless);
    const bool has_gui = !lower_case(program.stem().string()).ends_with("nogui");
    const bool is_private = has_private_folder(launch);
    const fs::path game = launch.image.empty() ? launch.game : folder_ / launch.game.filename();
    if (!launch.image.empty()) platform::save_file(game, launch.image);

    std::vector<std::string> command = {program.string(), "-e", fs::absolute(game).string()};
    const auto add = [&](std::initializer_list<std::string> words) {
      command.insert(command.end(), words);
    };
    if (is_private) {
      fs::create_directories(folder_ / "user/Config");
      platform::save_file(folder_ / "user/Config/Dolphin.ini", as_bytes(kPrivateSettings));
      add({"-u", (folder_ / "user").string()});
    }
    // Escape stops the game, and Dolphin may react to an Escape that was meant for another window.
    if (has_gui) add({"--batch", "-C", "Dolphin.Interface.ConfirmStop=True"});
    if (launch.headless) add({"-v", "Null"});
    if (launch.headless && !has_gui) add({"-p", "headless"});
    if (launch.unthrottled) add({"-C", "Dolphin.Core.EmulationSpeed=0"});
    child_ = platform::start_child(command, folder_ / "output", !is_private);
  }

  platform::Child& child() { return *child_; }

  /// The first line that Dolphin printed, which is where it reports a failure.
  std::string complaint() const {
    std::ifstream output(folder_ / "output");
    std::string line;
    std::getline(output >> std::ws, line);
    return line.empty() ? "" : fmt::format(", saying \"{}\"", printable(trim(line).substr(0, 200)));
  }

 private:
  ScratchFolder folder_;
  std::unique_ptr<platform::Child> child_;
};

/// Returns the emulator's pid once the game has an id, or has booted without an id. Returns nullopt
/// if there is no game. It polls often, because all that the game does before the attach is missed.
std::optional<int> await_boot(const platform::Child& dolphin) {
  std::optional<int> pid;
  std::shared_ptr<platform::SharedRam> shared;
  for (auto deadline = Clock::now() + kLongestStart; Clock::now() < deadline;) {
    if (!shared || !shared->in_use()) {
      if (!dolphin.running()) return std::nullopt;
      pid = dolphin.emulator();
      shared = pid ? platform::open_shared_ram(*pid, kDolphinRamSize, false) : nullptr;
    }
    const Memory memory = shared ? Memory(std::endian::big, {GuestRam(shared).region()}) : Memory();
    const bool has_id = has_booted(memory) && !game_id(memory).empty();
    if (has_booted(memory)) deadline = std::min(deadline, Clock::now() + kLongestWithNoId);
    platform::sleep_for(shared ? 3ms : 10ms);
    if (has_id) break;
  }
  return pid;
}

}  // namespace

std::unique_ptr<Target> start_dolphin(const DolphinLaunch& launch, const TargetOptions& options) {
  const std::string name = printable(launch.game.string());
  if (std::error_code error; launch.image.empty() && !fs::is_regular_file(launch.game, error)) {
    throw Error(fmt::format("{}: there is no such game file.", name));
  }
  const auto dolphin = std::make_shared<StartedDolphin>(launch);
  std::optional<int> pid;
  for (std::optional<Clock::time_point> deadline;; platform::sleep_for(20ms)) {
    try {
      if (!deadline) {
        pid = await_boot(dolphin->child());
        deadline =
            Clock::now() + (has_private_folder(launch) ? kLongestSetUp : kLongestSetUpWithBios);
      }
      if (!pid) {
        throw Error(fmt::format(
            "{}: Dolphin began no game in {} seconds{}. See whether Dolphin runs it by itself.",
            name, kLongestStart.count(), dolphin->complaint()));
      }
      return open_live_target(*pid, launch.read_only, options, dolphin);
    } catch (const DolphinNotReady& error) {
      if (Clock::now() > deadline) throw Error(fmt::format("{}: {}", name, error.what()));
    } catch (const Error&) {
      if (dolphin->child().running()) throw;
    }
    if (!dolphin->child().running()) {
      throw Error(
          fmt::format("{}: Dolphin exited before the game began{}. See whether Dolphin "
                      "runs it by itself.",
                      name, dolphin->complaint()));
    }
  }
}

bool is_dolphin_game(const fs::path& path) { return file_type(path) == FileType::Disc; }

}  // namespace procscope
