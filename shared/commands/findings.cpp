#include "commands/findings.h"

#include <algorithm>

#include "commands/handlers.h"
#include "commands/native/calls.h"
#include "commands/reports.h"
#include "engines/proc/wording.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

/// A finding that follows from another is summarised under its cause. It keeps its number.
std::string findings_text(const View& view, std::span<const ExplainedFinding> findings) {
  std::string text;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const ExplainedFinding& finding = findings[i];
    if (finding.cause) continue;
    text += fmt::format("{}. {} {}", i + 1, to_string(finding.severity), finding.kind);
    if (finding.frame) text += fmt::format(", frame {}", *finding.frame);
    if (finding.count > 1) text += ", " + counted(finding.count, "time");
    text += "\n   " + finding.message + '\n' + code_text(view, finding.source, finding.stack);

    std::size_t count = 0;
    std::vector<std::string> kinds;
    for (const ExplainedFinding& other : findings) {
      if (other.cause != i) continue;
      ++count;
      if (std::ranges::count(kinds, other.kind) == 0) kinds.emplace_back(other.kind);
    }
    if (count != 0)
      text +=
          fmt::format("   It leads to {}: {}.\n", counted(count, "more finding"), listed(kinds));
  }
  return text;
}

}  // namespace

std::string code_text(const View& view, const std::optional<SourceLine>& source,
                      const Stack& stack) {
  constexpr std::size_t kMostCalls = 6;
  return (source ? "   " + source_text(view, *source) + '\n' : "") +
         (stack.size() > 1 ? stack_text(stack, "   ", kMostCalls) : "");
}

Json finding_json(const ExplainedFinding& finding) {
  return {{"kind", finding.kind},
          {"severity", to_string(finding.severity)},
          {"frame", json_of(finding.frame)},
          {"count", finding.count},
          {"proc", json_of(finding.proc)},
          {"script", json_of(finding.script)},
          {"caller", json_of(finding.caller)},
          {"message", finding.message},
          {"source", source_json(finding.source)},
          {"stack", stack_json(finding.stack)},
          {"cause", json_of(finding.cause)}};
}

handlers::Result handlers::findings(Debugger& debugger, Arguments& arguments) {
  arguments.finish();
  const auto view = debugger.view();
  return result(view->findings.empty() ? "No findings.\n" : findings_text(*view, view->findings),
                {{"findings", array_of(view->findings, finding_json)}});
}

Reply check_report(const View& view, std::size_t ignored) {
  const auto count = [&](Severity severity) {
    return static_cast<std::size_t>(std::ranges::count_if(view.findings, [&](const auto& finding) {
      return finding.severity == severity && !finding.cause;
    }));
  };
  const Frame frames = view.frame.value_or(0);
  return report(fmt::format("{}{} and {} in {}{}.\n", findings_text(view, view.findings),
                            counted(count(Severity::Error), "error"),
                            counted(count(Severity::Warning), "warning"),
                            frames != 0 ? counted(frames, "frame") : "one snapshot",
                            ignored != 0 ? fmt::format("; {} ignored", ignored) : ""),
                {{"frames", frames}, {"findings", array_of(view.findings, finding_json)}});
}

}  // namespace procscope
