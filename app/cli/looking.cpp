// The subcommands that look at one moment.

#include <fmt/core.h>

#include <algorithm>

#include "app/cli/batch.h"
#include "app/cli/subcommands.h"
#include "app/terminal.h"
#include "commands/arguments.h"
#include "commands/commands.h"
#include "commands/event/events.h"
#include "commands/reports.h"
#include "decode/disassembly.h"
#include "decode/profile_file.h"
#include "decode/script.h"
#include "decode/source_text.h"
#include "explain/diagnosis.h"
#include "explain/stall.h"
#include "guest/error.h"
#include "guest/format.h"
#include "mgba-plugin/stock/stock.h"

namespace procscope::subcommands {

namespace {

/// RAM that the game has not filled is zeros, which would be listed as a script of ENDs.
void refuse_empty_ram(const View& view, Address address) {
  const auto bytes = view.memory.bytes(address, 16);
  const auto holds_it = [&](const AddressRange& range) { return range.contains(address); };
  if (bytes.empty() || std::ranges::any_of(bytes, [](std::uint8_t byte) { return byte != 0; }) ||
      std::ranges::none_of(view.profile->ram, holds_it) ||
      std::ranges::count(view.snapshot.procs, address, &Proc::script) != 0) {
    return;
  }
  throw Error(fmt::format(
      "{} is in RAM, and is not there yet: that memory holds only zeros{}. Look at a later moment, "
      "with --frames or a savestate.",
      view.symbols->describe(address), view.frame ? fmt::format(" in frame {}", *view.frame) : ""));
}

}  // namespace

namespace {

std::string source_of(const Guest& guest, Address address, const Options& options) {
  const Syntax syntax = options.syntax == "ea" ? Syntax::EventAssembler : Syntax::C;
  if (options.ap) return disassemble_ap(guest, address, syntax).text;

  const bool older = options.syntax == "fe6" || options.syntax == "fe7";
  const Dialect dialect = older ? Dialect::Fe6 : Dialect::Fe8;
  const Disassembly script = disassemble_script_in(dialect, guest, address, syntax);
  if (!options.macros) return script.text;
  const std::string names = script.outside_names.empty() ? "" : script.outside_names + '\n';
  return script_macros_in(dialect, guest.profile, syntax) + '\n' + names + script.text;
}

}  // namespace

int info(const Options& options) {
  Game game = open_game(options, Use::Batch);
  if (options.toml) {
    print(profile_to_toml(game.target->profile()));
    return 0;
  }
  game.run.history = RunOptions::kDefaultHistory;
  const View view = view_of(Run(std::move(game.target), std::move(game.run)));
  print(info_report(view, game.symbol_files), options.json);
  return 0;
}

int show(const Options& options) {
  const View view = look_at(open_game(options, Use::Look), options);
  print(show_report(view), options.json);
  return 0;
}

int why(const Options& options) {
  // With a savestate, the user wants the moment that it holds, so by default no frames are run.
  Options moment = options;
  if (!options.state.empty()) moment.frames = options.frames.value_or(0);
  Game game = open_game(options, Use::Look);
  const auto frames = frames_to_look_after(moment, game);
  game.run.analyses.details = true;
  Run run = diagnosable_run(std::move(game));
  Diagnosis diagnosis(run);
  const View view = look_at(run, frames, options, [&] {
    diagnosis.update();
    return true;
  });
  wait_for_sign_of_life(run);

  Arguments words(quote_argument(options.what));
  const Proc* proc = options.what.empty() ? nullptr : &words.proc(view);
  const Guest guest = view.guest();
  print(why_report(view, explain_why(run, diagnosis.findings(), view.waits(guest), proc)),
        options.json);
  return 0;
}

int disasm(const Options& options) {
  Game game = open_game(options, Use::Look);
  std::optional<Address> address = resolve_address(*game.run.symbols, options.what);
  Options moment = options;
  if (address) moment.frames = options.frames.value_or(0);
  const View view = look_at(std::move(game), moment);

  for (const Proc& proc : view.snapshot.procs) {
    if (!address && !options.ap && !options.event &&
        selects(view.guest(), options.what, proc.script, proc.name)) {
      address = proc.script;
    }
  }
  if (!address) {
    throw Error(fmt::format(
        "\"{}\" is no symbol, and no live proc's name. Give an address, or pass --symbols FILE.",
        options.what));
  }
  refuse_empty_ram(view, *address);
  const std::string text = options.event ? event_script_source(view, *address)
                                         : source_of(view.guest(), *address, options);
  print(disassembly_report(whole_address(view.memory, *address), text), options.json);
  return 0;
}

int lua(const Options& /*options*/) {
  print(stock_mgba_script());
  return 0;
}

}  // namespace procscope::subcommands
