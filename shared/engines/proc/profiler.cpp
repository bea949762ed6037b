#include "engines/proc/profiler.h"

#include <algorithm>

namespace procscope {

namespace {

/// Several times what a whole game needs. Only a crashed game reaches kMostEntries or kMostTurns.
constexpr std::size_t kMostEntries = 8192;
constexpr std::size_t kMostTurns = 512;

constexpr std::size_t kMostLagFrames = 256;
constexpr std::size_t kMostShares = 3;
/// If a frame ends less than this many cycles after a turn, the engine was between two turns.
constexpr std::uint64_t kBetweenTurns = 1000;

}  // namespace

Address routine_called_at(const Guest& guest, Address at) {
  const auto instruction = decode_instruction(guest, at);
  const Effect effect = instruction ? instruction->effect() : Effect::None;
  if (effect != Effect::Call && effect != Effect::While && effect != Effect::GotoIf) return {};
  return guest.profile.code_address(instruction->pointer(OperandKind::Routine));
}

std::uint32_t Profiler::Ledger::call(Address address) {
  if (!address) return kNone;
  auto found = std::ranges::lower_bound(indices_, std::pair(address, 0U));
  if (found == indices_.end() || found->first != address) {
    if (entries_.size() == kMostEntries) return kNone;
    found = indices_.emplace(found, address, entries_.size());
    entries_.push_back({.cost = {.address = address}});
  }
  ++entries_[found->second].cost.calls;
  return found->second;
}

void Profiler::Ledger::charge_own(std::uint32_t index, std::uint64_t amount, Frame frame) {
  if (index == kNone) return;
  Entry& entry = entries_[index];
  if (std::exchange(entry.frame, frame) != frame) entry.in_frame = 0;
  entry.in_frame += amount;
  entry.cost.own += amount;
  if (entry.in_frame > entry.cost.worst) {
    entry.cost.worst = entry.in_frame;
    entry.cost.worst_frame = frame;
  }
}

void Profiler::Ledger::charge_inclusive(std::uint32_t index, std::uint64_t amount) {
  if (index != kNone) entries_[index].cost.inclusive += amount;
}

std::vector<Cost> Profiler::Ledger::slowest_first() const {
  std::vector<Cost> costs;
  costs.reserve(indices_.size());
  for (const auto& [address, index] : indices_) costs.push_back(entries_[index].cost);
  std::ranges::stable_sort(costs, std::greater(), &Cost::own);
  return costs;
}

Profiler::Profiler(std::uint64_t cycles_per_frame) : cycles_per_frame_(cycles_per_frame) {}

EventMask Profiler::events() const {
  const EventMask counted = {EventKind::Start, EventKind::Instruction, EventKind::FrameEnd,
                             EventKind::Reset, EventKind::Gap};
  return cycles_per_frame_ != 0 ? counted | Tracker::kTurnEvents : counted;
}

void Profiler::observe(const Event& event, const Guest& guest, const Tracker& tracker) {
  switch (event.kind) {
    case EventKind::Instruction:
    case EventKind::Callback:
    case EventKind::InterruptEnter: charge(event); return open(event, guest, tracker);
    case EventKind::Return:
    case EventKind::InterruptReturn: charge(event); return close(event);
    case EventKind::FrameEnd: charge(event); return end_frame(event);
    case EventKind::Reset:
    case EventKind::Gap:
      // The open turns will never return.
      charge(event);
      turns_.clear();
      last_return_.reset();
      was_in_time_ = false;
      return;
    default: return;
  }
}

CostReport Profiler::report() const {
  return {.in_cycles = cycles_per_frame_ != 0,
          .cycles_per_frame = cycles_per_frame_,
          .frames = frames_,
          .scripts = scripts_.slowest_first(),
          .callbacks = callbacks_.slowest_first(),
          .lag_frame_count = lag_frame_count_,
          .lag_frames = lag_frames_ ? *lag_frames_ : std::vector<LagFrame>()};
}

std::size_t Profiler::size_in_bytes() const {
  const std::size_t entries = scripts_.entries().size() + callbacks_.entries().size();
  return sizeof(*this) + entries * (sizeof(Ledger::Entry) + 2 * sizeof(Address));
}

/// Charges the time since the last event to the innermost turn, and to the turns around it.
void Profiler::charge(const Event& event) {
  const std::uint64_t amount = event.clock - std::exchange(charged_, event.clock);
  if (turns_.empty()) return;
  scripts_.charge_own(turns_.back().script, amount, event.frame);
  callbacks_.charge_own(turns_.back().callback, amount, event.frame);

  for (auto turn = turns_.rbegin(); turn != turns_.rend() && !turn->interrupt; ++turn) {
    // Count a script or callback once if it is nested in itself, as in its own end callback.
    const auto is_innermost = [&](std::uint32_t OpenTurn::*index) {
      return std::ranges::find(turns_.rbegin(), turn, *turn.*index, index) == turn;
    };
    if (is_innermost(&OpenTurn::script)) scripts_.charge_inclusive(turn->script, amount);
    if (is_innermost(&OpenTurn::callback)) callbacks_.charge_inclusive(turn->callback, amount);
  }
}

void Profiler::open(const Event& event, const Guest& guest, const Tracker& tracker) {
  OpenTurn turn{.interrupt = event.kind == EventKind::InterruptEnter};
  if (!turn.interrupt) {
    const Lifetime* lifetime = tracker.last_in(event.proc);
    turn.script = scripts_.call(lifetime != nullptr ? lifetime->script : Address());
    turn.callback = callbacks_.call(event.kind == EventKind::Callback
                                        ? event.address
                                        : routine_called_at(guest, event.address));
  }
  if (cycles_per_frame_ == 0) {
    for (const auto& [ledger, index] :
         {std::pair(&scripts_, turn.script), {&callbacks_, turn.callback}}) {
      ledger->charge_own(index, 1, event.frame);
      ledger->charge_inclusive(index, 1);
    }
    return;
  }
  if (turns_.size() == kMostTurns) turns_.erase(turns_.begin());
  turns_.push_back(turn);
}

void Profiler::close(const Event& event) {
  if (event.kind == EventKind::InterruptReturn) {
    const auto found =
        std::ranges::find(turns_.rbegin(), turns_.rend(), true, &OpenTurn::interrupt);
    if (found != turns_.rend()) turns_.erase(std::prev(found.base()), turns_.end());
  } else if (!turns_.empty() && !turns_.back().interrupt) {
    turns_.pop_back();
    if (turns_.empty()) last_return_ = event.clock;
  }
}

void Profiler::end_frame(const Event& event) {
  ++frames_;
  const auto last_return = std::exchange(last_return_, {});
  const bool in_turn = !turns_.empty() && !turns_.front().interrupt;
  const bool overran = in_turn || (last_return && event.clock - *last_return < kBetweenTurns);
  if (overran) add_lag_frame(event.frame);
  // No proc ran in this frame, so the work after the previous frame's procs took too long.
  if (!overran && !last_return && was_in_time_) add_lag_frame(event.frame - 1);
  was_in_time_ = !overran && last_return;
}

void Profiler::add_lag_frame(Frame frame) {
  LagFrame lag{frame};
  for (const Ledger::Entry& entry : scripts_.entries()) {
    if (entry.frame == frame && entry.in_frame != 0)
      lag.scripts.push_back({entry.cost.address, entry.in_frame});
  }
  std::ranges::stable_sort(lag.scripts, std::greater(), &LagFrame::Share::own);
  lag.scripts.resize(std::min(lag.scripts.size(), kMostShares));

  std::vector<LagFrame> recent;
  if (lag_frames_) {
    const bool full = lag_frames_->size() == kMostLagFrames;
    recent.assign(lag_frames_->begin() + (full ? 1 : 0), lag_frames_->end());
  }
  recent.push_back(std::move(lag));
  lag_frames_ = std::make_shared<const std::vector<LagFrame>>(std::move(recent));
  ++lag_frame_count_;
}

}  // namespace procscope
