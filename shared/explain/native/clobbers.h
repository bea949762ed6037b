#pragma once

#include <vector>

#include "explain/explained_finding.h"

namespace procscope {

/// Finds the routines that return with r4 to r11 or sp changed, which their callers rely on.
class ClobberRecorder : public StackRecorder {
 public:
  using StackRecorder::StackRecorder;

  /// Those since the last call. A routine comes again each time that it does it.
  std::vector<ExplainedFinding> take();

 private:
  void returned(const CallFrame& frame, const Registers& registers) override;

  std::vector<ExplainedFinding> found_;
  /// The wrong values of the last routine found. Its callers pass them on, and are innocent.
  std::array<std::optional<std::uint32_t>, 16> blamed_;
};

}  // namespace procscope
