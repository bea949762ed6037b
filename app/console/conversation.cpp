#include "app/console/conversation.h"

#include <spdlog/spdlog.h>

#include "app/game.h"
#include "app/terminal.h"
#include "commands/commands.h"
#include "commands/output/reply.h"
#include "commands/rebuild.h"
#include "guest/text.h"
#include "history/failure.h"

namespace procscope {

Conversation::Conversation(const Options& options) : options_(options) {
  begin(debug_game(open_game(options, Use::Console), options));
}

void Conversation::begin(std::unique_ptr<Debugger> debugger) {
  session_ = std::make_unique<Session>(std::move(debugger), SessionOptions());
  interrupts_.emplace(*session_);
  view_ = session_->take().view;
}

void Conversation::close() {
  interrupts_.reset();
  if (const auto problem = session_->close()) throw Error(*problem);
}

Reply Conversation::ask(std::string line) {
  Reply reply = await(typed(std::move(line)));
  if (reply.carry_over) return rebuild(reply.carry_over);
  return reply;
}

Reply Conversation::await(Request request, std::optional<Frame> frames) {
  session_->send(std::move(request));
  Progress progress(frames);
  std::optional<Reply> reply;
  while (!reply) {
    Updates updates = session_->wait_for_answer();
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

Reply Conversation::rebuild(std::shared_ptr<const CarryOver> old) {
  std::unique_ptr<Debugger> debugger;
  try {
    debugger = debug_game(open_game(options_, Use::Console, old.get()), options_);
  } catch (const std::exception& error) {
    return {Reply::Kind::Failure,
            std::string(failure_text(error)) + " The old build is still open."};
  }
  try {
    close();
  } catch (const Error& error) {
    spdlog::error("{}", printable(error.what()));
  }
  begin(std::move(debugger));
  const Frame frames = old->frame;
  return await(replay_request(std::move(old)), frames);
}

}  // namespace procscope
