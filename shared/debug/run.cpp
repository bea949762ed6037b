#include "debug/run.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "guest/error.h"
#include "guest/text.h"

namespace procscope {

namespace {

constexpr Frame kChecksumSpacing = 120;
/// About five seconds of an emulator that says nothing, as when it is paused.
constexpr int kAttachTries = 50;

}  // namespace

Run::Run(std::unique_ptr<Target> target, RunOptions options)
    : target_(std::move(target)),
      options_(std::move(options)),
      profile_(std::make_shared<Profile>(target_->profile())),
      capabilities_(target_->capabilities()),
      seen_{Tracker(*profile_, capabilities_.events, capabilities_.ticks_per_second),
            Findings(*profile_, capabilities_.events), Profiler(capabilities_.cycles_per_frame)},
      input_(options_.replay ? options_.replay->input : InputLog(), options_.keys,
             options_.history != 0) {
  if (options_.replay) start_replay(*options_.replay);
  if (States* states = target_->states()) {
    origin_ = {states->rom_checksum(), states->emulator_version(), states->checkpoint().machine};
    if (options_.history != 0) keyframes_ = std::make_unique<Keyframes>(options_.history);
    note_loaded_state();
  }
  apply_interest();

  bool attached = false;
  const Watcher until_attached = [&](const Event& event, const Finding*) {
    attached |= event.kind == EventKind::Attached;
    return attached;
  };
  for (int i = 0; i < kAttachTries && !attached && !closed_; ++i) advance(until_attached);
  beginning_ = position_;
}

void Run::start_replay(const Recording& recording) {
  States* states = target_->states();
  if (states == nullptr)
    throw Error("Only a cartridge in the embedded mGBA can replay a recording.");
  if (states->rom_checksum() != recording.origin.rom_checksum) {
    throw Error(fmt::format(
        "The recording was made with another ROM (CRC-32 {:08X}; this one's is {:08X}). Open it "
        "with the build that it was made on.",
        recording.origin.rom_checksum, states->rom_checksum()));
  }
  states->restore({.machine = recording.origin.first_state});
}

void Run::note_loaded_state() {
  seen_.findings.set_caveat(
      target_->states()->state_is_of_another_build()
          ? "This may be false: the savestate that was loaded is from another build of the ROM."
          : "");
}

Position Run::position_after(const Event& event) {
  if (event.kind == EventKind::FrameEnd) return {event.frame + 1, 0};
  return {event.frame, event.clock + 1};
}

void Run::set_interest(const Interest& interest) {
  extra_interest_ = interest;
  apply_interest();
}

void Run::apply_interest() {
  using enum EventKind;
  finding_events_ = options_.findings ? seen_.findings.events() : EventMask();
  cost_events_ = options_.costs ? seen_.profiler.events() : EventMask();

  Interest interest = extra_interest_;
  if (options_.findings) interest.stops |= seen_.findings.events_with_memory();
  interest.events |= interest.stops | Tracker::kLifetimeEvents | finding_events_ | cost_events_;
  if (capabilities_.events.covers(Tracker::kTurnEvents)) interest.events |= Tracker::kTurnEvents;
  if (options_.details) interest.events |= {Instruction, Lock, ApDraw};
  if (outputs_.logs_instructions()) interest.events |= {Instruction};

  if (interest == interest_) return;
  target_->set_interest(interest);
  interest_ = std::move(interest);
}

bool Run::on_event(const Event& event) {
  const Guest guest = this->guest();
  seen_.tracker.apply(event, guest, records_);
  const Finding* finding = finding_events_.has(event.kind)
                               ? seen_.findings.observe(event, guest, seen_.tracker)
                               : nullptr;
  if (cost_events_.has(event.kind)) seen_.profiler.observe(event, guest, seen_.tracker);
  const bool instruction = event.kind == EventKind::Instruction;
  if (instruction && options_.details) seen_.hits.add(event.address);
  had_gap_ |= event.kind == EventKind::Gap;
  // A game that starts over keeps no pointer from a savestate.
  if (event.kind == EventKind::Reset) seen_.findings.set_caveat("");

  position_ = position_after(event);
  if (!at_frontier_ || position_ > frontier_) {
    for (Record& record : records_) {
      auto* gap = std::get_if<Gap>(&record.what);
      if (gap != nullptr && !capabilities_.driven) gap->exact = target_->capabilities().exact;
      outputs_.write(record);
    }
    if (instruction && outputs_.logs_instructions()) {
      outputs_.log_instruction(event, guest, seen_.tracker);
    }
  }
  records_.clear();
  return *watcher_ && (*watcher_)(event, finding);
}

RunResult Run::advance(const Watcher& watcher) {
  if (closed_) return RunResult::Closed;
  begin_frame(options_.video, options_.audio);
  const RunResult result = pump(watcher);
  outputs_.raise();
  return result;
}

void Run::begin_frame(bool draw, bool sound) {
  Player* player = target_->player();
  if (frame_begun_ || player == nullptr) return;
  const Frame frame = position_.frame;
  if (keyframes_ && keyframes_->wants(frame)) {
    keyframes_->add(frame, target_->states()->checkpoint(), seen_);
  }

  const bool replayed = frame < input_.log().size() && !input_.has_new_input();
  player->set_replaying(replayed && frame < frontier_.frame);
  const FrameInput input = replayed ? input_.log().at(frame) : new_input();
  if (replayed) {
    verify_checksum(input);
    if (input.state) target_->states()->import_state(*input.state);
  }
  if (input.state) note_loaded_state();
  if (!at_frontier_) outputs_.write_input(frame, input);

  if (input.reset) player->reset();
  player->set_buttons(input.buttons);
  player->set_video(draw);
  player->set_audio(sound);
  frame_begun_ = true;
}

FrameInput Run::new_input() {
  const Frame frame = position_.frame;
  States* states = target_->states();
  FrameInput input = input_.take(frame);
  const bool kept = keyframes_ || outputs_.has(Outputs::InputFile::Recording);
  if (kept && frame != 0 && frame % kChecksumSpacing == 0) input.checksum = states->checksum();
  // A state that is refused must leave the recorded future as it is, so this comes first.
  try {
    if (input.state) states->import_state(*input.state);
  } catch (const Error& error) {
    throw Error(fmt::format("Nothing was loaded: {}", error.what()));
  }

  if (at_frontier_) {
    outputs_.branch(frame, at_frontier_->tracker, seen_.tracker, guest());
    keyframes_->cut(frame);
    at_frontier_.reset();
    frontier_ = position_;
  }
  input_.commit(frame, input);
  return input;
}

void Run::verify_checksum(const FrameInput& input) {
  if (!input.checksum || drifted_ || *input.checksum == target_->states()->checksum()) return;
  drifted_ = true;
  const std::string& then =
      options_.replay ? options_.replay->origin.emulator_version : origin_.emulator_version;
  throw Error(fmt::format(
      "The replay has drifted: at frame {} the game's memory is not what was recorded. {}",
      position_.frame,
      then != origin_.emulator_version ? fmt::format("It was recorded on {}, and this is {}.",
                                                     printable(then), origin_.emulator_version)
                                       : "Was it recorded with another --bios?"));
}

RunResult Run::pump(const Watcher& watcher) {
  watcher_ = &watcher;
  const Frame frame = position_.frame;
  const RunResult result = target_->run(*this);
  closed_ = result == RunResult::Closed;
  if (position_.frame != frame) frame_begun_ = false;

  if (!at_frontier_ || position_ >= frontier_) {
    at_frontier_.reset();
    frontier_ = position_;
    outputs_.advance(position_.frame);
  }
  if (std::exchange(had_gap_, false) && target_->capabilities().events != capabilities_.events) {
    capabilities_ = target_->capabilities();
    seen_.findings.choose_rules(*profile_, capabilities_.events);
    apply_interest();
  }
  return result;
}

void Run::idle() {
  if (!closed_) target_->keep_alive();
  outputs_.idle(frontier_.frame);
  outputs_.raise();
}

void Run::close() {
  // The save comes first, because closing a file may throw.
  if (Player* player = target_->player()) player->store_battery();
  outputs_.close();
}

void Run::start_log(std::unique_ptr<RecordSink> sink, bool instructions) {
  outputs_.set_log(std::move(sink), instructions);
  for (const Record& record : furthest().tracker.existing(guest())) outputs_.log(record);
  apply_interest();
  outputs_.raise();
}

void Run::start_input_file(Outputs::InputFile which, std::unique_ptr<InputSink> sink) {
  const Frame begun = frontier_.frame + (frontier_.tick != 0 ? 1 : 0);
  for (Frame frame = 0; sink && frame < std::min(begun, input_.log().size()); ++frame) {
    sink->write(frame, input_.log().at(frame));
  }
  outputs_.set_input_file(which, std::move(sink));
}

void Run::inspect() {
  seen_.findings.inspect(guest(),
                         capabilities_.runs ? std::optional(position_.frame) : std::nullopt);
}

void Run::restore(Frame keyframe) {
  if (!at_frontier_) at_frontier_ = seen_;
  target_->states()->restore(keyframes_->checkpoint(keyframe));
  seen_ = keyframes_->observation(keyframe);
  position_ = {keyframe, 0};
  frame_begun_ = false;
}

void Run::replay_to(Position end, bool draw, const Watcher& watcher) {
  input_.drop_new_input();
  const Watcher until_end = [&](const Event& event, const Finding* finding) {
    if (watcher) watcher(event, finding);
    return event.kind != EventKind::FrameEnd && position_ >= end;
  };
  while (position_ < end) {
    begin_frame(draw && position_.frame + 1 >= end.frame, false);
    pump(until_end);
  }
}

void Run::seek(Position position) {
  while (!approach(position)) continue;
}

bool Run::approach(Position position) {
  position = std::clamp(position, beginning_, frontier_);
  // The picture is that of the frame before, so that frame has to be run too.
  const Frame first = position.frame - (options_.video && position.frame != 0 ? 1 : 0);
  const Frame keyframe = keyframes_->at_or_before(first);
  if (position_ > Position{first, 0} || position_.frame < keyframe) restore(keyframe);
  if (position_.frame < first) {
    replay_to({position_.frame + 1, 0}, false, {});
    return false;
  }
  replay_to(position, options_.video, {});
  if (position_ >= frontier_) at_frontier_.reset();
  return true;
}

void Run::survey(Frame keyframe, Position end, const Watcher& watcher) {
  restore(keyframe);
  replay_to(std::min(end, frontier_), false, watcher);
}

View Run::view() const {
  View view{.description = target_->description(),
            .capabilities = capabilities_,
            .playable = target_->player() != nullptr,
            .rewinds = keyframes_ != nullptr,
            .memory = target_->capture(),
            .profile = profile_,
            .symbols = options_.symbols,
            .closed = closed_ && capabilities_.runs,
            .past = at_frontier_.has_value(),
            .newest_frame =
                std::max(frontier_.frame, input_.log().size() - (input_.log().size() != 0 ? 1 : 0)),
            .tracker = seen_.tracker,
            .hits = seen_.hits,
            .findings = findings(),
            .costs = seen_.profiler.report()};
  if (capabilities_.runs) view.frame = position_.frame;
  if (options_.video && view.playable) view.picture = target_->player()->picture();
  view.snapshot = decode_snapshot(view.guest());
  seen_.tracker.annotate(view.snapshot, view.guest());
  return view;
}

}  // namespace procscope
