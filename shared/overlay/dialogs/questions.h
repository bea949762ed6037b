#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace procscope::ui {

/// Returns the answer once there is one. `yes` and `no` say whether the key for that answer was
/// pressed.
std::optional<bool> draw_question(std::string_view title, std::string_view words, const char* verb,
                                  bool yes, bool no);

/// Shows lines of text in columns. Returns whether it is still open.
bool draw_report(std::string_view title, const std::string& lines, bool escape);

}  // namespace procscope::ui
