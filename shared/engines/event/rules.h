#pragma once

#include "engines/proc/rule.h"

namespace procscope {

/// In such a finding, `script` is an event script, and `caller` is one of its instructions.
inline bool is_event_script_finding(const Finding& finding) {
  return finding.kind.starts_with("event-");
}

std::unique_ptr<Rule> event_error_rule();
std::unique_ptr<Rule> event_missing_label_rule();
std::unique_ptr<Rule> event_no_end_rule();
std::unique_ptr<Rule> event_loop_rule();
std::unique_ptr<Rule> event_overflow_rule();
std::unique_ptr<Rule> event_bad_instruction_rule();

}  // namespace procscope
