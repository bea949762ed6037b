#include "commands/play.h"

#include <fmt/core.h>

#include "commands/handlers.h"
#include "debug/event/goals.h"
#include "guest/error.h"
#include "guest/file.h"
#include "guest/text.h"
#include "platform/files.h"

namespace procscope {

namespace {

using handlers::Result;

constexpr std::uint64_t kStateLimit = 512 * kMebibyte;

InputFeed& input_of(Debugger& debugger) {
  if (debugger.run().target().player() == nullptr || debugger.run().target().states() == nullptr) {
    throw Error("Only a cartridge in the embedded mGBA is played from here. Use the emulator.");
  }
  return debugger.run().input();
}

/// The console has no shell to expand "~/", so that is done here.
std::filesystem::path with_home(const std::string& path) {
  const std::string home = platform::home_folder().string();
  return !home.empty() && path.starts_with("~/") ? home + path.substr(1) : path;
}

/// Empty for "off".
std::filesystem::path file_or_off(Arguments& arguments) {
  if (arguments.accept("off")) return {};
  const std::string path = arguments.word("a file, or \"off\"");
  if (path.empty() || path == "-") arguments.fail("Give a file's name");
  return with_home(path);
}

Result record_input(Debugger& debugger, Arguments& arguments, Outputs::InputFile which) {
  const std::filesystem::path path = file_or_off(arguments);
  arguments.finish();
  return record_to(debugger, path, which);
}

}  // namespace

Reply reset_game(Debugger& debugger) {
  input_of(debugger).reset();
  return message("The game resets at the start of the next frame.");
}

Reply save_state(Debugger& debugger, const std::filesystem::path& path) {
  input_of(debugger);
  debugger.files().guard(path, OutputKind::Savestate);
  write_output(path, OutputKind::Savestate, debugger.run().target().states()->export_state());
  return message(fmt::format("Saved {}.", printable(path.string())));
}

Result load_state(Debugger& debugger, const std::filesystem::path& path) {
  InputFeed& input = input_of(debugger);
  Bytes state = read_file(path, "savestate", kStateLimit);
  const bool playing = debugger.playing();
  debugger.interrupt();
  input.load_state(std::move(state));
  if (playing) {
    debugger.resume(std::nullopt);
    return message(fmt::format("Loading {}.", printable(path.string())));
  }
  // A state is loaded as a frame starts, and that frame draws its picture.
  debugger.resume(debugger.run().position().starts_frame() ? 1 : 2);
  return std::nullopt;
}

Reply log_to(Debugger& debugger, const std::filesystem::path& path, bool instructions,
             bool event_scripts) {
  if (instructions) debugger.require_hooks();
  if (event_scripts) require_event_hooks(debugger.run());
  debugger.files().set_log(path, instructions, event_scripts);
  if (path.empty()) return message("Stopped logging.");
  return message(fmt::format("Logging to {} from frame {}.", printable(path.string()),
                             debugger.run().frontier().frame));
}

Reply record_to(Debugger& debugger, const std::filesystem::path& path, Outputs::InputFile which) {
  debugger.files().set_input_file(which, path);
  if (path.empty()) return message("Stopped recording.");
  return message(fmt::format("Recording to {}, from frame 0.", printable(path.string())));
}

Result handlers::press(Debugger& debugger, Arguments& arguments) {
  std::string names = arguments.word("buttons, as in A+Up, or \"none\"");
  while (!arguments.empty()) names += ' ' + arguments.word("a button");
  const Buttons buttons = parse_buttons(names);
  input_of(debugger).press(buttons);
  return message(fmt::format("Holding {} from the next frame.", describe_buttons(buttons)));
}

Result handlers::reset(Debugger& debugger, Arguments& arguments) {
  arguments.finish();
  return reset_game(debugger);
}

Result handlers::save_state(Debugger& debugger, Arguments& arguments) {
  const std::filesystem::path path = with_home(arguments.word("a file"));
  arguments.finish();
  input_of(debugger);
  if (!lower_case(path.extension().string()).starts_with(".ss")) {
    arguments.fail("A savestate's name ends in .ss1 to .ss9, as mGBA's do");
  }
  return procscope::save_state(debugger, path);
}

Result handlers::load_state(Debugger& debugger, Arguments& arguments) {
  const std::filesystem::path path = with_home(arguments.word("a file"));
  arguments.finish();
  return procscope::load_state(debugger, path);
}

Result handlers::log(Debugger& debugger, Arguments& arguments) {
  const std::filesystem::path path = file_or_off(arguments);
  const bool instructions = !path.empty() && arguments.accept("instructions");
  const bool event_scripts = !path.empty() && arguments.accept("event-scripts");
  arguments.finish();
  return log_to(debugger, path, instructions, event_scripts);
}

Result handlers::record(Debugger& debugger, Arguments& arguments) {
  return record_input(debugger, arguments, Outputs::InputFile::Recording);
}

Result handlers::record_keys(Debugger& debugger, Arguments& arguments) {
  return record_input(debugger, arguments, Outputs::InputFile::Keys);
}

}  // namespace procscope
