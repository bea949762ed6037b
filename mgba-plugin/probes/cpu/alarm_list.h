#pragma once

#include <array>
#include <set>
#include <utility>
#include <vector>

#include "target/cpu.h"

namespace procscope::mgba {

/// Keeps alarms until they are taken, and keeps a crashed game from making too many.
class AlarmList {
 public:
  void add(Alarm alarm);
  std::vector<Alarm> take();
  /// Lets an alarm that has been raised before be raised again.
  void allow_repeats();

 private:
  static constexpr std::size_t kKinds = static_cast<std::size_t>(Alarm::Kind::Fatal) + 1;

  struct Count {
    Frame frame = 0;
    std::size_t alarms = 0;
  };

  std::vector<Alarm> waiting_;
  /// Both arrays are indexed by Alarm::Kind.
  std::array<std::set<Address>, kKinds> raised_;
  std::array<Count, kKinds> counts_;
};

}  // namespace procscope::mgba
