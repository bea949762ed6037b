#pragma once

#include <vector>

#include "explain/explained_finding.h"

namespace procscope {

/// Finds routines that return with r4 to r11 or sp changed. Callers rely on those being preserved.
class ClobberRecorder : public StackRecorder {
 public:
  using StackRecorder::StackRecorder;

  /// The findings since the last call. A routine that does it again is in the next result too.
  std::vector<ExplainedFinding> take();

 private:
  void returned(const CallFrame& frame, const Registers& registers) override;

  std::vector<ExplainedFinding> found_;
  /// For each register, the last wrong value, and the call that left it. The calls that began
  /// before that one only pass the value on, and are not blamed.
  struct Blamed {
    std::uint32_t value = 0;
    Position called_at;
  };
  std::array<Blamed, 16> blamed_{};
};

}  // namespace procscope
