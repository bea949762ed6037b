#include "commands/reports/stats.h"

#include <fmt/core.h>

#include "app/cli/subcommands.h"
#include "app/signals.h"
#include "app/symbol_set.h"
#include "app/terminal.h"
#include "formats/file_types.h"
#include "guest/error.h"

namespace procscope::subcommands {

int stats(const Options& options) {
  if (file_type(options.target) != FileType::SavedLog) {
    throw Error(fmt::format(
        "{}: stats reads a .jsonl log. \"procscope log TARGET -o run.jsonl\" makes one.",
        options.target));
  }
  print_stats({options.target, options.what, options.json, &quit_requested()},
              *SymbolSet(options.symbols).table(), [](std::string_view text) { print(text); });
  return 0;
}

}  // namespace procscope::subcommands
