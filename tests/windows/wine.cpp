#include "tests/windows/wine.h"

#include <algorithm>

#include "guest/error.h"

namespace procscope::test {

namespace fs = std::filesystem;

const Wine& Wine::get() {
  static const Wine wine;
  return wine;
}

Wine::Wine() {
  restart();
  check({"wine", "wineboot", "--init"});
  check({"wine", "winecfg", "-v", "win10"});
  for (const auto& file : fs::directory_iterator(windows_build_path(""))) {
    if (!file.path().string().ends_with("-windows-x64.zip")) continue;
    check({"cmake", "-E", "chdir", folder_.path(), "cmake", "-E", "tar", "xf", file.path()});
    unpacked_ = folder_.path() / file.path().stem();
  }
  if (unpacked_.empty()) throw Error("there is no zip; run tools/test windows");
}

Wine::~Wine() { stop(); }

void Wine::stop() const {
  for (const char* option : {"--kill", "--wait"}) {
    Process server({"wineserver", option}, environment());
    eventually([&] { return server.exited(); });
  }
}

void Wine::restart() const {
  stop();
  // The server would otherwise stop and start again between programs.
  check({"wineserver", "--persistent=60"});
}

fs::path Wine::application_data() const {
  for (const auto& user : fs::directory_iterator(prefix_ / "drive_c/users")) {
    if (user.path().filename() != "Public") return user.path() / "AppData/Roaming";
  }
  throw Error("the prefix has no user");
}

std::vector<std::string> Wine::environment() const {
  return {"WINEPREFIX=" + prefix_.path().string(),
          "HOME=" + folder_.path().string(),
          "WINEDEBUG=-all",
          "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
          "LC_ALL=C.UTF-8",
          "DISPLAY",
          "WAYLAND_DISPLAY"};
}

std::vector<std::string> Wine::command(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), {"wine", unpacked_ / "procscope.exe"});
  return arguments;
}

Outcome Wine::run(std::vector<std::string> arguments, std::string_view input) const {
  Process process(command(std::move(arguments)), environment());
  process.write(input);
  return process.finish();
}

std::string Wine::check(const std::vector<std::string>& command) const {
  const Outcome outcome = Process(command, environment()).finish(5 * kPatience);
  if (outcome.status != 0) throw Error(command.back() + " failed: " + outcome.out + outcome.err);
  return outcome.out;
}

fs::path windows_build_path(std::string_view relative) {
  return source_path("build-windows") / relative;
}

std::string windows_path(const fs::path& path) {
  std::string text = "Z:" + path.string();
  std::ranges::replace(text, '/', '\\');
  return text;
}

}  // namespace procscope::test
