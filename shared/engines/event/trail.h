#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engines/event/dispatch.h"
#include "engines/event/raws.h"
#include "trace/tracker.h"

namespace procscope {

/// The history of event scripts, which memory does not show. A copyable value, like the Tracker.
class EventTrail {
 public:
  static constexpr EventMask kEvents = {kEventScriptStep, kEventScriptResult};
  static constexpr std::size_t kMostStays = 1024;

  /// An instruction that ended a turn, or failed. The stay lasts until the script begins its next
  /// instruction.
  struct Stay {
    LifetimeId id = 0;
    Address script, at;
    Frame first = 0;
    /// The frame in which the script went on or ended; nothing until then.
    std::optional<Frame> end;
    bool failed = false;
  };

  /// Call it after the Tracker has applied the event. It is quick for other engines' events.
  void observe(const Event& event, const Guest& guest, const Tracker& tracker) {
    if (kEvents.has(event.kind) || open_ != 0) follow(event, guest, tracker);
  }

  /// The oldest first, and at most kMostStays.
  const std::vector<Stay>& stays() const { return stays_; }
  /// Where this proc's script is staying, or null.
  const Stay* stay_of(LifetimeId id) const;
  /// The instruction that is being carried out, or null.
  Address running() const { return running_; }
  /// The engine of the last instruction, or null.
  const EventEngine* engine() const { return engine_ ? &*engine_ : nullptr; }

  /// The user's names for instructions.
  std::span<const EventCode> raws() const;
  /// Null if the user has none.
  const Raws* raws_read() const { return raws_.get(); }
  void set_raws(std::shared_ptr<const Raws> raws) { raws_ = std::move(raws); }

  /// For an instruction that it has observed, as in "REMU 0x5" and "REMU".
  std::string describe(const Guest& guest, Address at) const;
  std::string mnemonic(const Guest& guest, Address at) const;

  std::size_t size_in_bytes() const { return stays_.capacity() * sizeof(Stay); }

 private:
  void follow(const Event& event, const Guest& guest, const Tracker& tracker);
  /// Ends the stay of one proc, or with id 0 those of all.
  void leave(LifetimeId id, Frame frame);

  std::shared_ptr<const Raws> raws_;
  Address proc_script_;
  std::optional<EventEngine> engine_;
  Address running_, running_script_;
  std::vector<Stay> stays_;
  /// How many of `stays_` have no end yet.
  std::size_t open_ = 0;
};

}  // namespace procscope
