#include "commands/commands.h"
#include "commands/handlers.h"
#include "commands/output/json.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

handlers::Result handlers::help(Debugger& /*debugger*/, Arguments& arguments) {
  const Command* only = arguments.empty() ? nullptr : &arguments.command();
  std::string text;
  Json rows = Json::array();
  for (const Command& command : commands()) {
    if (only != nullptr && only != &command) continue;
    const std::string form = fmt::format("{} {}", command.name, command.usage);
    text += fmt::format("{:<18}{}{}", form, form.size() < 18 ? "" : '\n' + std::string(18, ' '),
                        command.help);
    text += command.alias.empty() ? "\n" : fmt::format(" ({})\n", command.alias);
    rows.push_back({{"name", command.name}, {"usage", command.usage}, {"help", command.help}});
  }
  return result(text, {{"commands", rows}});
}

handlers::Result handlers::quit(Debugger& /*debugger*/, Arguments& arguments) {
  arguments.finish();
  return Reply{.quits = true};
}

}  // namespace procscope
