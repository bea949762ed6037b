#pragma once

#include "engines/proc/rule.h"

namespace procscope {

/// Then its `script` is an event script, and its `caller` an instruction of that.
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
