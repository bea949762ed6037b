#include "history/playback.h"

#include <algorithm>
#include <utility>

namespace procscope {

Playback::Playback(std::unique_ptr<Target> target, std::shared_ptr<const SymbolTable> symbols,
                   DebugInfo debug_info, Analyses analyses)
    : target_(std::move(target)),
      memory_(&target_->memory()),
      profile_(std::make_shared<Profile>(target_->profile())),
      symbols_(std::move(symbols)),
      debug_info_(std::move(debug_info)),
      capabilities_(target_->capabilities()),
      analyses_(analyses),
      seen_{Tracker(*profile_, capabilities_.events, capabilities_.ticks_per_second),
            Findings(*profile_, capabilities_.events), Profiler(capabilities_.cycles_per_frame)} {
  apply_interest();
}

void Playback::set_interest(const Interest& interest) {
  watchers_interest_ = interest;
  apply_interest();
}

void Playback::set_extra_events(EventMask kinds) {
  extra_events_ = kinds;
  apply_interest();
}

void Playback::set_analyses(Analyses analyses) {
  analyses_ = analyses;
  apply_interest();
}

void Playback::apply_interest() {
  using enum EventKind;
  finding_events_ = analyses_.findings ? seen_.findings.events() : EventMask();
  cost_events_ = analyses_.costs ? seen_.profiler.events() : EventMask();

  Interest interest = watchers_interest_;
  if (analyses_.findings) interest.stops |= seen_.findings.events_with_memory();
  interest.events |=
      interest.stops | Tracker::kLifetimeEvents | finding_events_ | cost_events_ | extra_events_;
  if (capabilities_.events.covers(Tracker::kTurnEvents)) interest.events |= Tracker::kTurnEvents;
  interest.events |= capabilities_.events & EventTrail::kEvents;
  if (analyses_.details) interest.events |= {Instruction, Lock, ApDraw};

  if (interest == interest_) return;
  target_->set_interest(interest);
  interest_ = std::move(interest);
}

void Playback::inspect() {
  seen_.findings.inspect(guest(),
                         capabilities_.runs ? std::optional(position_.frame) : std::nullopt);
}

void Playback::load_state(const Bytes& file) {
  target_->states()->import_state(file);
  note_loaded_state();
}

void Playback::note_loaded_state() {
  seen_.findings.set_caveat(
      target_->states()->state_is_of_another_build()
          ? "This may be false: the savestate that was loaded is from another build of the ROM."
          : "");
}

void Playback::begin_frame(const FrameInput& input, bool draw, bool sound) {
  Player& player = *target_->player();
  if (input.reset) player.reset();
  player.set_buttons(input.buttons);
  player.set_video(draw);
  player.set_audio(sound);
  frame_begun_ = true;
}

bool Playback::on_event(const Event& event) {
  const Guest guest = this->guest();
  seen_.tracker.apply(event, guest, records_);
  seen_.event_scripts.observe(event, guest, seen_.tracker);
  seen_.findings.clear_touched();
  if (finding_events_.has(event.kind)) seen_.findings.observe(event, guest, seen_.tracker);
  if (cost_events_.has(event.kind)) seen_.profiler.observe(event, guest, seen_.tracker);
  if (event.kind == EventKind::Instruction && analyses_.details) seen_.hits.add(event.address);
  // If the guest is not `driven`, its memory has already changed when its events arrive.
  if (event.kind == EventKind::Start && !event.existing && analyses_.details &&
      capabilities_.driven) {
    seen_.leftovers.note_start(guest, event.proc, seen_.tracker.last_id());
  }
  had_gap_ |= event.kind == EventKind::Gap;
  // After a reset, the game has no pointers left from a savestate.
  if (event.kind == EventKind::Reset) seen_.findings.set_caveat("");

  position_ = Position::after(event);
  if (!records_.empty() || extra_events_.has(event.kind)) {
    observed(event, records_);
    records_.clear();
  }
  const bool wanted = *watcher_ && (*watcher_)(event);
  return wanted || (end_ && !position_.starts_frame() && position_ >= *end_);
}

void Playback::apply(const Poke& poke) {
  Cpu& cpu = *target_->cpu();
  if (!poke.cpu_register) return cpu.write_memory(poke.address, poke.bytes);
  const Memory value(std::endian::little, {{Address(), poke.bytes}});
  cpu.write_register(*poke.cpu_register, value.u32(Address()).value_or(0));
}

void Playback::pass_pokes() {
  const auto all = pokes();
  next_poke_ = static_cast<std::size_t>(
      std::ranges::upper_bound(all, position_, {}, &Poke::position) - all.begin());
}

void Playback::apply_due_pokes() {
  const auto all = pokes();
  while (next_poke_ < all.size() && all[next_poke_].position <= position_) {
    const Poke& poke = all[next_poke_++];
    apply(poke);
    poked(poke);
  }
}

RunResult Playback::pump(const Watcher& watcher, std::optional<Position> end) {
  if (const auto all = pokes(); next_poke_ < all.size()) {
    end = std::min(end.value_or(all[next_poke_].position), all[next_poke_].position);
  }
  const Frame frame = position_.frame;
  watcher_ = &watcher;
  end_ = end;
  Cpu* cpu = target_->cpu();
  if (cpu != nullptr) cpu->stop_at(end && end->frame == frame ? end : std::nullopt);
  const RunResult result = target_->run(*this);
  if (cpu != nullptr) position_ = cpu->stopped_at().value_or(position_);
  if (position_.frame != frame) frame_begun_ = false;
  apply_due_pokes();

  if (std::exchange(had_gap_, false) && target_->capabilities().events != capabilities_.events) {
    capabilities_ = target_->capabilities();
    seen_.findings.choose_rules(*profile_, capabilities_.events);
    apply_interest();
  }
  return result;
}

void Playback::restore(const Keyframes& keyframes, Frame keyframe) {
  target_->states()->restore(keyframes.checkpoint(keyframe));
  seen_ = keyframes.observation(keyframe);
  position_ = Position::start_of(keyframe);
  frame_begun_ = false;
  // A keyframe may have been taken before the pokes at the start of its frame. Applying them twice
  // does no harm.
  const auto all = pokes();
  next_poke_ = static_cast<std::size_t>(
      std::ranges::lower_bound(all, position_, {}, &Poke::position) - all.begin());
  apply_due_pokes();
}

}  // namespace procscope
