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
  /// The wrong values left by the last routine found. Its callers only pass them on, and are not
  /// blamed.
  std::array<std::optional<std::uint32_t>, 16> blamed_;
};

}  // namespace procscope
