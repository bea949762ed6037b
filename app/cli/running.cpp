// The subcommands that follow a whole run.

#include <fmt/core.h>

#include <algorithm>

#include "app/cli/batch.h"
#include "app/cli/subcommands.h"
#include "app/terminal.h"
#include "commands/reports.h"
#include "debug/event/goals.h"
#include "decode/script.h"
#include "engines/proc/selector.h"
#include "explain/causes.h"
#include "explain/diagnosis.h"
#include "formats/log_file.h"
#include "guest/error.h"
#include "guest/text.h"

namespace procscope::subcommands {

namespace {

constexpr Frame kUsualFrames = 3600;

/// One --ignore option.
struct Exemption {
  std::string kind;
  /// The name of the script or of the calling routine. Empty matches all.
  std::string symbol;

  explicit Exemption(const std::string& text) : kind(lower_case(text.substr(0, text.find(':')))) {
    if (kind.size() < text.size()) symbol = text.substr(kind.size() + 1);
    std::string kinds;
    for (const FindingKind& known : all_finding_kinds()) {
      if (known.name == kind) return;
      kinds += fmt::format("{}{}", kinds.empty() ? "" : ", ", known.name);
    }
    throw Error(fmt::format("--ignore: there is no finding \"{}\". There are: {}.", kind, kinds));
  }

  bool covers(const Finding& finding, const Guest& guest) const {
    if (finding.kind != kind) return false;
    const Selector selector(symbol, guest);
    return symbol.empty() || parse_address(symbol) == finding.caller ||
           selector.selects_inside(guest, finding.caller) ||
           selector.selects(guest, finding.script) ||
           selector.selects_name(guest, script_name(guest, finding.script));
  }
};

void require_hooks(const Target& target, std::string_view what) {
  if (target.capabilities().exact) return;
  throw Error(fmt::format(
      "{} needs hooks, which a cartridge has, and a running Dolphin without --read-only.", what));
}

}  // namespace

int log(const Options& options) {
  Game game = open_game(options, Use::Batch);
  // A Dolphin that is only paused gets its hooks when it is resumed.
  const bool may_turn_exact = !options.read_only && game.target->capabilities().runs &&
                              lower_case(options.target).starts_with("dolphin");
  if (options.instructions && !may_turn_exact) require_hooks(*game.target, "--instructions");

  const auto frames = frames_to_run(options, game, std::nullopt);
  Run run(std::move(game.target), std::move(game.run));
  if (options.event_scripts) require_event_hooks(run);
  run.start_log(open_log(options.output, {run.guest().profile.id, run.capabilities().exact}),
                options.instructions, options.event_scripts);
  run_batch(run, frames, options);
  return 0;
}

int check(const Options& options) {
  const std::vector<Exemption> exemptions(options.ignore.begin(), options.ignore.end());
  Game game = open_game(options, Use::Batch);
  const auto frames = frames_to_run(options, game, kUsualFrames);
  if (options.deep && game.target->cpu() == nullptr) {
    throw Error("--deep follows the CPU, so it needs a cartridge.");
  }
  Run run = diagnosable_run(std::move(game));
  Diagnosis diagnosis(run, options.deep);
  const auto is_ignored = [&](const Finding& finding) {
    return std::ranges::any_of(exemptions, [&](const Exemption& exemption) {
      return exemption.covers(finding, run.guest());
    });
  };
  if (run.seen().tracker.alive_count() != 0) run.inspect();
  bool dead = false;
  run_batch(run, frames, options, [&] {
    for (const Finding& finding : diagnosis.update()) {
      dead = dead || (is_fatal(finding.kind) && !is_ignored(finding));
    }
    return !dead;
  });
  // The rules report damage only after seeing it twice, so damage from the last few frames has not
  // been reported yet.
  if (run.capabilities().driven && run.seen().tracker.turns().empty() &&
      !decode_snapshot(run.guest()).damage.empty()) {
    run.inspect();
  }
  run.set_progress({});
  diagnosis.update();

  View view = view_of(run);
  view.findings = diagnosis.findings();
  const std::size_t ignored = remove_findings(view.findings, is_ignored);
  print(check_report(view, ignored), options.json);
  if (!dead) require_finished(run, frames);
  const auto fails = [&](const Finding& finding) {
    return options.strict || finding.severity == Severity::Error;
  };
  return std::ranges::any_of(view.findings, fails) ? 1 : 0;
}

int profile(const Options& options) {
  Game game = open_game(options, Use::Batch);
  require_hooks(*game.target, "Profiling");
  const auto frames = frames_to_run(options, game, kUsualFrames);
  game.run.analyses.costs = true;
  Run run(std::move(game.target), std::move(game.run));
  run_batch(run, frames, options);
  print(profile_report(view_of(run)), options.json);
  require_finished(run, frames);
  return 0;
}

}  // namespace procscope::subcommands
