#pragma once

#include <string>

#include "commands/output/json.h"

namespace procscope {

Json finding_json(const ExplainedFinding& finding);
/// The source line at fault, and the first few calls that led to it, indented.
std::string code_text(const View& view, const std::optional<SourceLine>& source,
                      const Stack& stack);

}  // namespace procscope
