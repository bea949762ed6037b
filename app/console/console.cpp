#include <spdlog/spdlog.h>

#include "app/cli/subcommands.h"
#include "app/console/prompt.h"
#include "app/game.h"
#include "app/signals.h"
#include "app/terminal.h"
#include "commands/commands.h"
#include "commands/output/reply.h"
#include "debug/session.h"
#include "guest/error.h"
#include "guest/text.h"

namespace procscope::subcommands {

namespace {

/// Sends one line at a time, and keeps the newest view.
class Conversation {
 public:
  explicit Conversation(Session& session) : session_(session), view_(session.take().view) {}

  const View& view() const { return *view_; }

  Reply ask(std::string line) {
    session_.send(typed(std::move(line)));
    Progress progress(std::nullopt);
    std::optional<Reply> reply;
    while (!reply) {
      Updates updates = session_.wait_for_answer();
      if (updates.view) view_ = std::move(updates.view);
      if (updates.searching) progress.update(*updates.searching);
      for (Updates::Answer& answer : updates.answers) {
        if (answer.label.empty()) {
          spdlog::log(answer.reply.ok() ? spdlog::level::warn : spdlog::level::err, "{}",
                      trim(reply_text(answer.reply)));
        } else {
          reply = std::move(answer.reply);
        }
      }
    }
    return *std::move(reply);
  }

 private:
  Session& session_;
  std::shared_ptr<const View> view_;
};

/// Brings the game to where the console begins.
Reply begin(Conversation& conversation, const Options& options) {
  const Capabilities can = conversation.view().capabilities;
  if (options.frames && can.runs) return conversation.ask(fmt::format("frame {}", *options.frames));
  return conversation.ask(can.exact && !can.driven ? "step" : "where");
}

}  // namespace

int debug(const Options& options) {
  Session session(debug_game(open_game(options, Use::Console), options), {});
  {
    const InterruptSession interrupts(session);
    Conversation conversation(session);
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
  }
  if (const auto problem = session.close()) throw Error(*problem);
  return 0;
}

}  // namespace procscope::subcommands
