#include "app/cli/options.h"

#include <CLI/CLI.hpp>
#include <filesystem>

#include "app/cli/subcommands.h"
#include "formats/output_guard.h"
#include "guest/error.h"
#include "guest/text.h"

namespace procscope {

namespace {

constexpr const char* kTargets = R"(Targets:
  hack.gba, .elf, .zip        run in the embedded mGBA
  dolphin, dolphin:PID        attach to a running Dolphin
  game.iso, .rvz, .dol        start Dolphin on it, then attach
  mgba, mgba:PORT             stock mGBA, running the script that "procscope lua" prints
  mem1.raw, GFEE01.s01        a RAM dump or savestate of Dolphin's
  demo:gba, demo:gc           the built-in demos; demo:gba/KIND commits the bug KIND
  FILE.jsonl                  a saved log, in the window's timeline

Exit status: 0 done; 1 check found an error; 2 the call or its input is wrong.)";

void add_file(CLI::App& app, const char* name, std::string& value, const char* help) {
  app.add_option(name, value, help)->type_name("FILE");
}

/// The option takes one value each time that it is given, so TARGET is never taken as its value.
CLI::Option* add_repeatable(CLI::App& app, const char* name, std::vector<std::string>& values,
                            const char* help) {
  return app.add_option(name, values, help)->allow_extra_args(false);
}

void add_common(CLI::App& app, Options& options) {
  const auto set_frames = [&options](const std::string& text) {
    options.frames = parse_number(text);
    if (!options.frames || *options.frames > UINT32_MAX) {
      throw CLI::ValidationError("--frames", "\"" + text + "\" is not a number of frames");
    }
  };
  app.add_option_function<std::string>("--frames", set_frames, "How many video frames to run")
      ->type_name("N");
  app.add_flag("--json", options.json, "Print JSON");
  add_repeatable(app, "--symbols", options.symbols, "A symbol file in any format; repeatable")
      ->type_name("FILE");
  app.add_option("--raws", options.raws, "Event Assembler's Language Raws")->type_name("FOLDER");
  app.add_option("--febuilder", options.febuilder,
                 "FEBuilderGBA's folder, for its names; remembered")
      ->type_name("FOLDER");
  add_file(app, "--keys", options.keys, "Scripted input");
  app.add_option("--game", options.game, "A built-in profile, or your own")
      ->type_name("ID|FILE.toml");
  add_file(app, "--state", options.state, "Start from a savestate of mGBA's");
  add_file(app, "--save", options.save, "Start with this battery save");
  add_file(app, "--patch", options.patch, "Apply a UPS, BPS or IPS patch in memory");
  add_file(app, "--bios", options.bios, "A dump of the GBA's BIOS");
  add_file(app, "--replay", options.replay, "Play a recording again");
  app.add_flag("--read-only", options.read_only, "Install no hooks in Dolphin");
  app.add_flag("--headless", options.headless, "Start Dolphin without its own window");
  app.add_flag("-v,--verbose", options.verbose, "Print diagnostics");
}

void add_history(CLI::App& app, Options& options) {
  app.add_option("--history", options.history_mebibytes, "Memory for going back, in MiB (256)")
      ->type_name("MIB")
      ->check(CLI::Range(4, 65536).description(""));
}

void add_port(CLI::App& app, const char* name, Options& options, const char* help) {
  const auto set_port = [&options](std::uint16_t port) { options.gdb_port = port; };
  app.add_option_function<std::uint16_t>(name, set_port, help)->type_name("PORT");
}

void add_export_options(CLI::App& app, Options& options) {
  app.add_option("WHAT", options.what, "An AP slot's number, or a definition's symbol or address")
      ->required();
  app.add_option("-o,--output", options.output, "The PNG to write")->type_name("FILE")->required();
  const auto set_tile_base = [&options](const std::string& text) {
    const auto number = parse_number(text);
    if (!number || *number > UINT16_MAX) {
      throw CLI::ValidationError("--tile-base",
                                 "\"" + text + "\" is not a 16-bit number, such as 0xC880");
    }
    options.tile_base = static_cast<std::uint16_t>(*number);
  };
  app.add_option_function<std::string>("--tile-base", set_tile_base,
                                       "The first tile and the palette, in place of the slot's")
      ->type_name("N");
  app.add_option("--sheet", options.sheet, "The graphics to stream from, in place of the slot's")
      ->type_name("WHERE");
}

/// `stats` reads a log, so it has none of the options for a game.
void add_stats(CLI::App& app, Options& options) {
  CLI::App& stats = *app.add_subcommand("stats", "A log's lifetimes, summed up by script");
  stats.callback([&options] { options.subcommand = subcommands::stats; });
  stats.add_option("LOG", options.target, "A .jsonl log")->required();
  stats.add_option("PROC", options.what, "List the lives of this name, symbol, script or #id");
  stats.add_flag("--json", options.json, "Print JSON");
  add_repeatable(stats, "--symbols", options.symbols,
                 "Names for addresses that have none in the log")
      ->type_name("FILE");
}

void add_subcommands(CLI::App& app, Options& options) {
  const auto add = [&](const char* name, const char* help, auto* run) -> CLI::App& {
    CLI::App& sub = *app.add_subcommand(name, help);
    sub.callback([&options, run] { options.subcommand = run; });
    if (run == subcommands::lua) return sub;
    sub.add_option("TARGET", options.target, "The game; see below")->required();
    add_common(sub, options);
    return sub;
  };
  const auto add_record = [&](CLI::App& sub) {
    add_file(sub, "--record", options.record, "Keep the run in a file for --replay");
  };

  add("info", "The game, its engine's addresses, symbols and capabilities", subcommands::info)
      .add_flag("--toml", options.toml, "Print the addresses as a profile for --game");
  add("show", "The proc trees and AP slots, once", subcommands::show);
  add("why", "What a proc waits for, or which procs most others wait on", subcommands::why)
      .add_option("PROC", options.what, "A name, a symbol or a slot's address");

  CLI::App& log = add("log", "Write proc lifetimes to a file", subcommands::log);
  log.add_option("-o,--output", options.output,
                 ".jsonl, .csv, .txt, or .json for Perfetto; - is stdout")
      ->type_name("FILE")
      ->required();
  log.add_flag("--instructions", options.instructions, "Log every instruction too");
  log.add_flag("--event-scripts", options.event_scripts, "Log the instructions of event scripts");
  add_record(log);
  add_stats(app, options);

  add_history(add("debug", "The console, on a terminal or from standard input", subcommands::debug),
              options);

  CLI::App& gdb = add("gdb", "Serve GDB, on standard input and output", subcommands::gdb);
  add_port(gdb, "--port", options, "Listen on this port of this computer instead");
  add_history(gdb, options);

  CLI::App& disasm = add("disasm", "A script or an AP definition, as source", subcommands::disasm);
  disasm.add_option("WHAT", options.what, "A symbol, an address or a proc's name")->required();
  disasm.add_flag("--ap", options.ap, "WHAT is an AP definition");
  disasm.add_flag("--event", options.event, "WHAT is an event script")->excludes("--ap");
  disasm.add_flag("--macros", options.macros, "First print the macros that a script is written in");
  disasm
      .add_option("--syntax", options.syntax, "C macros (FE8's, FE6's or FE7's) or Event Assembler")
      ->transform(CLI::IsMember({"c", "ea", "fe6", "fe7"}, CLI::ignore_case));

  add_export_options(add("export", "An AP's frames, as an indexed PNG", subcommands::export_frames),
                     options);

  CLI::App& check = add("check", "Look for bugs; for a hack's CI", subcommands::check);
  check.add_flag("--strict", options.strict, "Fail on a warning too");
  check.add_flag("--deep", options.deep,
                 "Follow every instruction, for clobbered registers; slower");
  add_repeatable(check, "--ignore", options.ignore, "Leave out a kind of finding; repeatable")
      ->type_name("KIND[:SYMBOL]");
  add_record(check);

  add("profile", "Where the time goes, by script and callback", subcommands::profile);
  add("lua", "Print the script that stock mGBA needs", subcommands::lua);
}

/// A wrong file name, as from Tab completion, must not overwrite a key file or a recording.
void refuse_to_overwrite_input(const Options& options) {
  for (const std::string& output : {options.output, options.record, options.screenshot}) {
    guard_inputs(output, input_files(options));
  }
  if (same_file(options.output, options.record)) {
    throw Error(options.record +
                " is named for both -o and --record. Give each a file of its own.");
  }
  // Check the recording's path now: opening the log empties the log, so a later error would lose
  // it.
  if (!options.record.empty()) guard_output(options.record, OutputKind::Recording);
}

}  // namespace

std::vector<std::filesystem::path> input_files(const Options& options) {
  std::vector<std::filesystem::path> files(options.symbols.begin(), options.symbols.end());
  files.insert(files.end(), {options.target, options.keys, options.game, options.state,
                             options.save, options.patch, options.bios, options.replay});
  return files;
}

std::optional<Options> parse_options(int argc, const char* const* argv) {
  Options options{.subcommand = subcommands::window};
  CLI::App app("A live debugger for Fire Emblem's procs and APs. With no subcommand, the window.",
               "procscope");
  app.footer(kTargets);
  // On Windows, a path that begins with a slash would be taken for an option.
  app.allow_windows_style_options(false);
  app.set_version_flag("--version", "procscope " PROCSCOPE_VERSION);
  app.require_subcommand(0, 1);
  const CLI::Option* target = app.add_option("TARGET", options.target, "The game; see below");
  add_common(app, options);
  add_history(app, options);
  add_port(app, "--gdb", options, "Let GDB connect to the window's game, on this port");
  add_file(app, "--screenshot", options.screenshot,
           "Write the window as a PNG after --frames, and exit");
  app.add_option("--size", options.size, "The window's size, as in 1280x720")->type_name("WxH");
  add_repeatable(app, "--command", options.commands, "A console command to start with; repeatable");
  add_subcommands(app, options);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) {
      app.exit(error);
      return std::nullopt;
    }
    throw Error(std::string(error.what()) + ". See procscope --help.");
  }
  if (!target->empty() && options.subcommand != subcommands::window) {
    throw Error("The subcommand comes before the target. See procscope --help.");
  }
  refuse_to_overwrite_input(options);
  return options;
}

}  // namespace procscope
