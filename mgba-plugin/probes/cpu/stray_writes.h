#pragma once

#include <optional>
#include <vector>

#include "mgba-plugin/probes/cpu/alarm_list.h"
#include "mgba-plugin/probes/proc/proc_rules.h"

namespace procscope::mgba {

/// Raises an alarm at a store that the engines would not make to their own data.
class StrayWrites {
 public:
  /// A store that may be correct, depending on what follows: a proc's start, or a restart of the
  /// game.
  struct Suspect {
    Alarm alarm;
    /// The empty slot that the store filled. Nullopt if the store cleared something that was in
    /// use.
    std::optional<std::uint32_t> filled_slot;
    /// How many interrupts were under way.
    std::size_t interrupts = 0;
  };
  using State = std::vector<Suspect>;

  StrayWrites(const Machine& machine, const Profile& profile, Taps& taps, const Writers& writers,
              const ProcRules& procs, const EventQueue& events, AlarmList& alarms);

  void set(bool on);
  const State& state() const { return suspects_; }
  void restore(const State& state) { suspects_ = state; }

  /// Call this before ProcRules::stored().
  void stored(const Access& store);
  /// Call this where a turn begins or ends. The engine finishes a start or a reset before that.
  void between_turns() {
    if (!suspects_.empty()) judge_suspects(false);
  }
  void end_frame() { judge_suspects(true); }
  /// The game is starting over, so it was right to clear its memory.
  void restarted();

 private:
  void stored_script(std::uint32_t slot, const Access& store, Address script);
  bool is_link(Address word) const;
  bool by_cpu_as_word(const Access& store) const;
  void suspect(const Access& store, std::optional<std::uint32_t> filled_slot = {});
  void judge_suspects(bool only_old);

  const Machine& machine_;
  const Profile& profile_;
  Taps& taps_;
  const Writers& writers_;
  const ProcRules& procs_;
  const EventQueue& events_;
  AlarmList& alarms_;

  /// Empty if they are not known.
  AddressRange free_list_, free_top_, roots_;
  bool on_ = false;
  State suspects_;
};

}  // namespace procscope::mgba
