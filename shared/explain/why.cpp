#include "explain/why.h"

#include <algorithm>

#include "engines/battle/state.h"
#include "engines/proc/wording.h"
#include "explain/battle/why.h"
#include "explain/event/waits.h"
#include "explain/native/alarms.h"
#include "explain/native/hang.h"
#include "explain/readings.h"
#include "explain/stall.h"
#include "guest/format.h"
#include "target/gba.h"

namespace procscope {

namespace {

/// The crash or hang that will happen before the main loop's next pass, if any.
std::optional<ExplainedFinding> look_ahead(Run& run) {
  Scratch& scratch = run.scratch();
  const Position now = run.position();
  scratch.go_to(now);
  Cpu& cpu = *scratch.target().cpu();
  const Frame since = cpu.last_main_loop();
  const Address pc = cpu.registers().pc();
  const std::string_view junk = gba::kBios.contains(pc) ? "" : non_code_at(scratch.memory(), pc);
  if (!junk.empty()) {
    return native_finding(
        kCrash, now, stack_at(run, now),
        fmt::format("The CPU is at {}, which is {}. What sent it there was before "
                    "this run began: play to here from an earlier savestate.",
                    pc, junk));
  }

  const Frame end = std::max(since + kHangFrames, now.frame + 2) + 1;
  std::vector<Alarm> alarms;
  cpu.set_alarms(true, {});
  // The current pass of the main loop may be the one that never ends.
  const Frame must_pass = std::max(since, now.next_frame());
  while (cpu.last_main_loop() <= must_pass && scratch.position().frame < end) {
    scratch.run_to(Position::start_of(scratch.position().frame + 1));
    std::ranges::move(cpu.take_alarms(), std::back_inserter(alarms));
  }
  cpu.set_alarms(false, {});
  const Frame last_round = cpu.last_main_loop();
  if (last_round > must_pass) return std::nullopt;

  constexpr std::size_t kMostAlarms = 8;
  for (const Alarm& alarm : std::span(alarms).first(std::min(alarms.size(), kMostAlarms))) {
    if (alarm.kind == Alarm::Kind::Fatal) return explain_assert(run, alarm);
    if (alarm.kind == Alarm::Kind::StrayWrite) continue;
    if (auto crash = explain_crash(run, alarm); !crash.empty()) return std::move(crash.front());
  }
  return explain_hang(run, last_round, end);
}

void check_alive(Why& why, Run& run, std::span<const ExplainedFinding> findings) {
  const Frame main_loop = run.target().cpu()->last_main_loop();
  for (const ExplainedFinding& finding : findings) {
    const bool happened = finding.position <= run.position();
    if (!is_fatal(finding.kind) || !happened || (why.failure && why.dead)) continue;
    why.dead = main_loop <= finding.position.frame;
    if (why.dead || finding.kind == kCrash) why.failure = finding;
  }
  if (auto ahead = why.dead ? std::nullopt : look_ahead(run)) {
    why.failure = std::move(ahead);
    why.dead = true;
  }
  if (!why.failure) return;

  const ExplainedFinding& failure = *why.failure;
  const Frame frame = failure.frame.value_or(0);
  std::string verdict = "The game hangs.";
  if (failure.kind != kHang) {
    verdict = !why.dead ? fmt::format("The game crashed in frame {}, and has started over.", frame)
              : failure.position > run.position()
                  ? fmt::format("The game is about to crash, in frame {}.", frame)
                  : fmt::format("The game has crashed, in frame {}.", frame);
  }
  why.sentences.push_back(verdict + " " + failure.message);
  why.source = failure.source;
  if (failure.cause) {
    const ExplainedFinding& cause = findings[*failure.cause];
    why.sentences.push_back(fmt::format("That follows from the {} in frame {}: {}", cause.kind,
                                        cause.frame.value_or(0), cause.message));
    why.source = cause.source;
  }
}

/// The same for a game whose CPU we cannot see.
void check_stall(Why& why, const Run& run) {
  why.failure = hang_from_stall(run);
  why.dead = why.failure.has_value();
  if (why.dead) {
    why.sentences.push_back("The game hangs. " + why.failure->message);
    why.source = why.failure->source;
  } else if (auto sentence = describe_stall(run)) {
    why.sentences.push_back(*std::move(sentence));
  }
}

std::string value_text(std::uint32_t value) {
  return value > 9 ? fmt::format("0x{:X}", value) : std::to_string(value);
}

void note_source(Why& why, const std::optional<Blame>& writer) {
  if (!why.source && writer && !writer->stack.empty()) why.source = writer->stack.front().source;
}

void describe_tree(Why& why, const WaitContext& context, const StoppedTree& stopped) {
  if (is_stopped_by_cutscene(context, stopped.tree)) {
    return why.sentences.push_back(fmt::format(
        "Tree {} stands still until the event script ends, as it should.", stopped.tree));
  }
  std::string text =
      fmt::format("Tree {} is not being run, so its procs stand still.", stopped.tree);
  if (const auto& lock = stopped.lock) {
    text += fmt::format(" The main loop skips it while {} is not 0, and that is {}.", lock->name,
                        value_text(lock->value));
    if (lock->writer)
      text += fmt::format(" {}, and nothing has undone that.", lock->writer->sentence);
    note_source(why, lock->writer);
  }
  why.sentences.push_back(std::move(text));
}

/// Explains the proc at the root of a wait from its native code: who locked it, or what it reads.
void describe_root(Why& why, Run& run, const WaitContext& context, const Proc& root) {
  // describe_battle() says more than the variables that its proc reads.
  if (root.address == find_battle_proc(context.guest) && decode_battle(context.guest)) return;
  const Hold hold = hold_of(context.guest, context.snapshot, root);
  const Lifetime* lifetime = context.tracker != nullptr ? context.tracker->find(root.id) : nullptr;
  if (hold.kind == Hold::Kind::Locked && lifetime != nullptr && lifetime->locked) {
    const Address caller = lifetime->locked->caller;
    const auto source = run.program().debug_info.line_at(caller);
    if (source)
      why.sentences.push_back("The lock was taken at " + run.program().describe_code(caller) + ".");
    if (!why.source) why.source = source;
  }
  const bool calls_routine = hold.kind == Hold::Kind::Condition || hold.kind == Hold::Kind::Repeat;
  if (is_event_proc_script(context.guest, root.script)) return;
  if (!calls_routine || !run.has_cpu_history()) return;

  const RoutineReads reads = variables_read_by(run, root);
  why.readings = reads.variables;
  const std::string name = mention(context.guest, root);
  if (reads.buttons)
    why.sentences.push_back(name + " reads the buttons, so it may be waiting for the player.");
  for (const Reading& reading : why.readings) {
    why.sentences.push_back(
        fmt::format("{} reads {}, which is {}. {}.", name, reading.name, value_text(reading.value),
                    reading.writer ? reading.writer->sentence
                    : run.position().frame > kReadingsReach
                        ? "Nothing has written it in the last minute; \"blame\" searches further"
                        : "Nothing has written it in this run"));
    note_source(why, reading.writer);
  }
}

}  // namespace

Why explain_why(Run& run, std::span<const ExplainedFinding> findings, const WaitContext& context,
                const Proc* proc) {
  Why answer;
  if (proc != nullptr) answer.wait = why(context, *proc);
  if (run.has_cpu_history()) {
    check_alive(answer, run, findings);
  } else {
    check_stall(answer, run);
  }
  const auto add = [&](const std::vector<std::string>& more) {
    answer.sentences.insert(answer.sentences.end(), more.begin(), more.end());
  };
  if (answer.dead && !answer.failure->cause)
    add(explain_dead_event_scripts(run, context, answer.failure->frame.value_or(0)));
  if (const Proc* awaited = describe_battle(answer, context)) {
    describe_root(answer, run, context, *awaited);
  }
  if (answer.dead) return answer;

  const Snapshot& snapshot = context.snapshot;
  if (run.has_cpu_history()) answer.stopped_trees = stopped_trees(run, snapshot);
  const auto is_stopped = [&](const Proc& one) {
    return std::ranges::any_of(
        answer.stopped_trees, [&](const StoppedTree& stopped) { return stopped.tree == one.tree; });
  };
  const Proc* root = proc != nullptr ? snapshot.proc_at(answer.wait->chain.back()) : nullptr;
  if (proc == nullptr ||
      (is_stopped(*root) && is_stopped_by_cutscene(context, root->tree.value_or(0))))
    add(event_script_sentences(context));
  for (const StoppedTree& stopped : answer.stopped_trees) {
    if (proc == nullptr || stopped.tree == proc->tree || stopped.tree == root->tree) {
      describe_tree(answer, context, stopped);
    }
  }

  if (proc != nullptr) {
    answer.sentences.push_back(answer.wait->sentence);
    if (!is_stopped(*root)) describe_root(answer, run, context, *root);
    return answer;
  }
  answer.bottlenecks = bottlenecks(context);
  for (const Bottleneck& bottleneck : answer.bottlenecks) {
    const Proc& holder = *snapshot.proc_at(bottleneck.proc);
    if (is_stopped(holder) || is_event_proc_script(context.guest, holder.script)) continue;
    answer.sentences.push_back(bottleneck.sentence);
    // Explaining a root needs a slow search of the past, so do only the first: it has the most
    // waiters.
    if (std::exchange(root, &holder) == nullptr) describe_root(answer, run, context, holder);
  }
  if (answer.sentences.empty()) answer.sentences.emplace_back("No proc waits on another.");
  return answer;
}

}  // namespace procscope
