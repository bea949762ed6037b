#include <fmt/core.h>

#include "app/cli/subcommands.h"
#include "app/console/conversation.h"
#include "app/console/prompt.h"
#include "app/signals.h"
#include "app/terminal.h"
#include "commands/commands.h"
#include "commands/output/reply.h"
#include "guest/error.h"
#include "guest/text.h"

namespace procscope::subcommands {

namespace {

/// Runs the game to the position at which the console starts.
Reply begin(Conversation& conversation, const Options& options) {
  const Capabilities can = conversation.view().capabilities;
  if (options.frames && can.runs) return conversation.ask(fmt::format("frame {}", *options.frames));
  return conversation.ask(can.exact && !can.driven ? "step" : "where");
}

}  // namespace

int debug(const Options& options) {
  Conversation conversation(options);
  const bool on_terminal =
      platform::is_terminal(stdin) && platform::is_terminal(stdout) && !options.json;
  const Reply first = begin(conversation, options);
  if (!first.ok()) throw Error(first.text);
  if (on_terminal) {
    print(fmt::format("{}. \"help\" lists the commands.\n{}",
                      printable(conversation.view().description), reply_text(first)));
  }

  Prompt prompt(on_terminal,
                [&](std::string_view line) { return complete(conversation.view(), line); });
  while (!quit_requested()) {
    const auto input = prompt.read();
    if (!input) break;
    const std::string line(trim(*input));
    if (line.empty() || line.starts_with('#')) continue;

    const Reply reply = conversation.ask(line);
    print(reply, options.json);
    if (reply.quits) break;
  }
  conversation.close();
  return 0;
}

}  // namespace procscope::subcommands
