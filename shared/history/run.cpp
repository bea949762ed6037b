#include "history/run.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "guest/text.h"

namespace procscope {

namespace {

constexpr Frame kChecksumSpacing = 120;
/// About five seconds of waiting for an emulator that sends no events, as when it is paused.
constexpr int kAttachTries = 50;

}  // namespace

Run::Run(std::unique_ptr<Target> target, RunOptions options)
    : Playback(std::move(target), options.symbols, options.debug_info, options.analyses),
      options_(std::move(options)),
      input_(options_.replay ? options_.replay->input : InputLog(), options_.keys,
             options_.history != 0) {
  set_raws(options_.raws);
  if (options_.replay) start_replay(*options_.replay);
  if (States* states = this->target().states()) {
    origin_ = {states->rom_checksum(), states->emulator_version(), states->checkpoint().machine};
    if (options_.history != 0) {
      keyframes_ = std::make_unique<Keyframes>(options_.history, options_.keyframe_spacing);
    }
    note_loaded_state();
  }

  bool attached = false;
  const Watcher until_attached = [&](const Event& event) {
    attached |= event.kind == EventKind::Attached;
    return attached;
  };
  for (int i = 0; i < kAttachTries && !attached && !closed_; ++i) advance(until_attached);
  beginning_ = position();
}

void Run::start_replay(const Recording& recording) {
  States* states = target().states();
  if (states == nullptr) {
    throw Error("Only a cartridge in the embedded mGBA can replay a recording.");
  }
  if (states->rom_checksum() != recording.origin.rom_checksum) {
    throw Error(fmt::format(
        "The recording was made with another ROM (CRC-32 {:08X}; this one's is {:08X}). Open it "
        "with the build that it was made on.",
        recording.origin.rom_checksum, states->rom_checksum()));
  }
  states->restore({.machine = recording.origin.first_state});
}

void Run::observed(const Event& event, std::span<Record> records) {
  if (keyframes_) {
    for (const Record& record : records) story_.observe(record);
  }
  if (is_replaying()) return;
  for (Record& record : records) {
    auto* gap = std::get_if<Gap>(&record.what);
    if (gap != nullptr && !capabilities().driven) gap->exact = target().capabilities().exact;
    outputs_.write(record);
  }
  if (event.kind == EventKind::Instruction && outputs_.logs_instructions()) {
    outputs_.log_instruction(event, guest(), seen().tracker);
  }
  if (begins_event_instruction(event) && outputs_.logs_event_scripts()) {
    const Lifetime* proc = seen().tracker.last_in(event.proc);
    outputs_.log({event.frame, static_cast<double>(event.clock) / capabilities().ticks_per_second,
                  proc != nullptr ? proc->id : 0, event.address,
                  seen().event_scripts.describe(guest(), event.address)});
  }
}

void Run::poked(const Poke& poke) {
  if (!is_replaying()) outputs_.write_poke(poke);
}

void Run::poke(Poke poke) {
  poke.position = position();
  apply(poke);
  give_up_future();
  target().player()->set_replaying(false);
  poked(poke);
  input_.commit(std::move(poke));
  pass_pokes();
  outputs_.raise();
}

void Run::give_up_future() {
  played_before_ = std::min(played_before_, position().frame);
  if (!in_past()) return;
  story_.cut();
  outputs_.branch(position().next_frame(), newest_observation_->tracker, seen().tracker, guest());
  keyframes_->cut(position().frame);
  newest_observation_.reset();
  frontier_ = position();
}

RunResult Run::advance(const Watcher& watcher) {
  if (closed_) return RunResult::Closed;
  give_input(options_.video, options_.audio);
  const RunResult result = pump(watcher);
  closed_ = result == RunResult::Closed;
  move_frontier();
  outputs_.raise();
  return result;
}

void Run::move_frontier() {
  if (in_past() && position() < frontier_) return;
  newest_observation_.reset();
  frontier_ = position();
  outputs_.advance(frontier_.frame);
}

void Run::give_input(bool draw, bool sound) {
  if (!needs_input()) return;
  const Frame frame = position().frame;
  if (keyframes_ && keyframes_->wants(frame)) {
    keyframes_->add(frame, target().states()->checkpoint(), seen());
  }

  const bool replayed = frame < input_.log().size() && !input_.has_new_input();
  target().player()->set_replaying(replayed && frame < std::max(frontier_.frame, played_before_));
  const FrameInput input = replayed ? input_.log().at(frame) : new_input();
  if (replayed) {
    verify_checksum(input);
    if (input.state) load_state(*input.state);
  }
  if (!in_past()) outputs_.write_input(frame, input);
  begin_frame(input, draw, sound);
}

FrameInput Run::new_input() {
  const Frame frame = position().frame;
  FrameInput input = input_.take(frame);
  const bool kept = keyframes_ || outputs_.has(Outputs::InputFile::Recording);
  if (kept && frame != 0 && frame % kChecksumSpacing == 0) {
    input.checksum = target().states()->checksum();
  }
  // A state that is refused must leave the recorded future as it is, so this comes first.
  try {
    if (input.state) load_state(*input.state);
  } catch (const Error& error) {
    throw Error(fmt::format("Nothing was loaded: {}", error.what()));
  }

  give_up_future();
  input_.commit(frame, input);
  return input;
}

void Run::verify_checksum(const FrameInput& input) {
  if (!input.checksum || drifted_ || *input.checksum == target().states()->checksum()) return;
  drifted_ = true;
  const std::string& then =
      options_.replay ? options_.replay->origin.emulator_version : origin_.emulator_version;
  throw Error(fmt::format(
      "The replay has drifted: at frame {} the game's memory is not what was recorded. {}",
      position().frame,
      then != origin_.emulator_version ? fmt::format("It was recorded on {}, and this is {}.",
                                                     printable(then), origin_.emulator_version)
                                       : "Was it recorded with another --bios?"));
}

void Run::idle() {
  if (!closed_) target().keep_alive();
  outputs_.idle(frontier_.frame);
  outputs_.raise();
}

void Run::close() {
  // The save comes first, because closing a file may throw.
  if (Player* player = target().player()) player->store_battery();
  outputs_.close();
}

void Run::start_log(std::unique_ptr<RecordSink> sink, bool instructions, bool event_scripts) {
  outputs_.set_log(std::move(sink), instructions, event_scripts);
  for (const Record& record : newest().tracker.existing(guest())) outputs_.log(record);
  EventMask logged;
  if (outputs_.logs_instructions()) logged |= {EventKind::Instruction};
  if (outputs_.logs_event_scripts()) logged |= {kEventScriptStep};
  set_extra_events(logged);
  outputs_.raise();
}

void Run::start_input_file(Outputs::InputFile which, std::unique_ptr<InputSink> sink) {
  const Frame frames = std::min(frontier_.next_frame(), input_.log().size());
  Frame written = 0;
  const auto write_up_to = [&](Frame end) {
    for (; written < end; ++written) sink->write(written, input_.log().at(written));
  };
  for (const Poke& poke : pokes()) {
    if (!sink || poke.position > frontier_) break;
    write_up_to(poke.position.next_frame());
    sink->write_poke(poke);
  }
  if (sink) write_up_to(frames);
  outputs_.set_input_file(which, std::move(sink));
}

void Run::replay_to(Position end, bool draw) {
  while (position() < end) {
    give_input(draw, false);
    pump({}, end);
    move_frontier();
  }
}

void Run::seek(Position position) {
  const Position end = std::clamp(position, beginning_, frontier_);
  input_.drop_new_input();
  // The picture is that of the frame before, so that frame has to be run too.
  const Frame first_drawn = end.frame - (options_.video && end.frame != 0 ? 1 : 0);
  const Frame keyframe = keyframes_->at_or_before(first_drawn);
  if (this->position() > Position::start_of(first_drawn) || this->position().frame < keyframe) {
    if (!in_past()) newest_observation_ = seen();
    restore(*keyframes_, keyframe);
    story_.go_back(keyframe);
  }
  while (this->position().frame < first_drawn) {
    const bool go_on = report_progress(this->position().frame);
    replay_to(Position::start_of(this->position().frame + 1), !go_on && options_.video);
    if (!go_on) throw Interrupted();
  }
  replay_to(end, options_.video);
  move_frontier();
}

void Run::set_symbols(std::shared_ptr<const SymbolTable> symbols) {
  options_.symbols = symbols;
  use_symbols(std::move(symbols));
  scratch_.reset();
}

Scratch& Run::scratch() {
  if (!scratch_) scratch_ = std::make_unique<Scratch>(*this);
  return *scratch_;
}

}  // namespace procscope
