#pragma once

#include <span>
#include <string_view>

#include "overlay/shell/layout.h"

namespace procscope::ui {

/// One kind of work, and the layout that suits it.
struct Job {
  std::string_view name, key;
  bool (*offered)(const View& view);
  Layout (*layout)();
  /// The kinds of finding that the job explains, with wildcards. If several jobs match, the last is
  /// opened.
  std::vector<std::string_view> findings;
};

std::span<const Job> jobs();
/// The jobs that are available for `view`. The first is the default. A saved log has none.
std::vector<const Job*> jobs_for(const View& view);
/// Null if no job that is offered explains that kind.
const Job* job_explaining(const View& view, std::string_view finding_kind);

/// For a window that has half a screen, whatever the job. It has every panel.
Layout narrow_layout();
Layout saved_log_layout();

/// `layout` without the panels that do not apply to `view`.
Layout fitted_to(const View& view, Layout layout);

}  // namespace procscope::ui
