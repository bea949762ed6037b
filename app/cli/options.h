#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "decode/guest.h"

namespace procscope {

/// The command line. An empty string is an option that was not given.
struct Options {
  /// Returns the exit status. Throws Error.
  int (*subcommand)(const Options&) = nullptr;

  std::string target;
  std::optional<Frame> frames;
  bool json = false;
  bool verbose = false;
  std::vector<std::string> symbols;
  std::string keys, game, raws, febuilder;
  std::string state, save, patch, bios, replay, record;
  bool read_only = false;
  bool headless = false;
  std::uint64_t history_mebibytes = 256;

  // The window.
  std::string screenshot, size;
  std::vector<std::string> commands;
  // gdb, and the window
  std::optional<std::uint16_t> gdb_port;
  // info
  bool toml = false;
  // log and export
  std::string output;
  bool instructions = false, event_scripts = false;
  // disasm, why and export
  std::string what;
  bool ap = false, event = false;
  bool macros = false;
  std::string syntax = "c";
  // export
  std::optional<std::uint16_t> tile_base;
  std::string sheet;
  // check
  bool strict = false;
  bool deep = false;
  std::vector<std::string> ignore;
};

/// The files that the command line names to be read.
std::vector<std::filesystem::path> input_files(const Options& options);

/// Returns nullopt if it has printed the text for --help or --version. Throws Error.
std::optional<Options> parse_options(int argc, const char* const* argv);

}  // namespace procscope
