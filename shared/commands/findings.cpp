#include <algorithm>

#include "commands/handlers.h"
#include "commands/output/json.h"
#include "commands/reports.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

std::string findings_text(std::span<const Finding> findings) {
  std::string text;
  std::size_t number = 0;
  for (const Finding& finding : findings) {
    text += fmt::format("{}. {} {}", ++number, to_string(finding.severity), finding.kind);
    if (finding.frame) text += fmt::format(", frame {}", *finding.frame);
    if (finding.count > 1) text += ", " + counted(finding.count, "time");
    text += "\n   " + finding.message + '\n';
  }
  return text;
}

Json findings_json(std::span<const Finding> findings) {
  return array_of(findings, [](const Finding& finding) -> Json {
    return {{"kind", finding.kind},
            {"severity", to_string(finding.severity)},
            {"frame", json_of(finding.frame)},
            {"count", finding.count},
            {"proc", json_of(finding.proc)},
            {"script", json_of(finding.script)},
            {"caller", json_of(finding.caller)},
            {"message", finding.message}};
  });
}

}  // namespace

handlers::Result handlers::findings(Debugger& debugger, Arguments& arguments) {
  arguments.finish();
  const auto view = debugger.view();
  return result(view->findings.empty() ? "No findings.\n" : findings_text(view->findings),
                {{"findings", findings_json(view->findings)}});
}

Reply check_report(Frame frames, std::span<const Finding> findings, std::size_t ignored) {
  const auto errors =
      static_cast<std::size_t>(std::ranges::count(findings, Severity::Error, &Finding::severity));
  return report(fmt::format("{}{} and {} in {}{}.\n", findings_text(findings),
                            counted(errors, "error"), counted(findings.size() - errors, "warning"),
                            frames != 0 ? counted(frames, "frame") : "one snapshot",
                            ignored != 0 ? fmt::format("; {} ignored", ignored) : ""),
                {{"frames", frames}, {"findings", findings_json(findings)}});
}

}  // namespace procscope
