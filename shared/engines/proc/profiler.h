#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "trace/tracker.h"

namespace procscope {

/// The native routine that the instruction at `at` calls at once; null if it calls none.
Address routine_called_at(const Guest& guest, Address at);

/// What one script, or one callback, has cost.
struct Cost {
  /// The script, or the callback's routine.
  Address address;
  /// Without the procs nested in it, and with them. Neither counts interrupts.
  std::uint64_t own = 0, inclusive = 0;
  /// For a script, the number of its instructions and callbacks that ran.
  std::uint64_t calls = 0;
  /// The frame in which its own cost was highest, and that cost.
  Frame worst_frame = 0;
  std::uint64_t worst = 0;
};

/// A frame whose work did not fit in it.
struct LagFrame {
  struct Share {
    Address script;
    std::uint64_t own = 0;
  };
  Frame frame = 0;
  /// The few scripts that took the most time in it, slowest first.
  std::vector<Share> scripts;
};

struct CostReport {
  /// Costs are emulated cycles, or with no cycle clock they count script instructions.
  bool in_cycles = false;
  std::uint64_t cycles_per_frame = 0;
  Frame frames = 0;
  /// Sorted by own cost, highest first.
  std::vector<Cost> scripts, callbacks;
  std::uint64_t lag_frame_count = 0;
  /// The most recent ones, oldest first.
  std::vector<LagFrame> lag_frames;
};

/// Adds up where the time goes. A plain value, like the Tracker.
class Profiler {
 public:
  Profiler() = default;
  /// `cycles_per_frame` is 0 if the Target's clock does not count cycles.
  explicit Profiler(std::uint64_t cycles_per_frame);

  EventMask events() const;
  /// Call it after the Tracker has applied the event.
  void observe(const Event& event, const Guest& guest, const Tracker& tracker);
  CostReport report() const;
  std::size_t size_in_bytes() const;

 private:
  /// Costs by address. An entry keeps its index, so an open turn can hold on to it.
  class Ledger {
   public:
    struct Entry {
      Cost cost;
      /// The last frame in which it cost anything, and how much.
      Frame frame = 0;
      std::uint64_t in_frame = 0;
    };
    static constexpr std::uint32_t kNone = UINT32_MAX;

    /// Counts a call. Returns kNone for a null address, or if the ledger is full.
    std::uint32_t call(Address address);
    void charge_own(std::uint32_t index, std::uint64_t amount, Frame frame);
    void charge_inclusive(std::uint32_t index, std::uint64_t amount);
    const std::vector<Entry>& entries() const { return entries_; }
    std::vector<Cost> slowest_first() const;

   private:
    std::vector<Entry> entries_;
    /// Sorted.
    std::vector<std::pair<Address, std::uint32_t>> indices_;
  };

  struct OpenTurn {
    bool interrupt = false;
    std::uint32_t script = Ledger::kNone, callback = Ledger::kNone;
  };

  void charge(const Event& event);
  void open(const Event& event, const Guest& guest, const Tracker& tracker);
  void close(const Event& event);
  void end_frame(const Event& event);
  void add_lag_frame(Frame frame);

  std::uint64_t cycles_per_frame_ = 0;
  Frame frames_ = 0;
  Ledger scripts_, callbacks_;
  /// Outermost first.
  std::vector<OpenTurn> turns_;
  /// The clock value up to which the open turns have been charged.
  std::uint64_t charged_ = 0;
  /// When a turn outside all interrupts last ended, if one has in this frame.
  std::optional<std::uint64_t> last_return_;
  /// The last frame ran procs, and they were done in time.
  bool was_in_time_ = false;
  std::uint64_t lag_frame_count_ = 0;
  /// Copies share it, since it seldom changes.
  std::shared_ptr<const std::vector<LagFrame>> lag_frames_;
};

}  // namespace procscope
