#include "overlay/widgets/question.h"

#include <utility>

namespace procscope::ui {

void Question::ask(const PanelContext& context, Request request) {
  mailbox_ = std::make_shared<Mailbox>();
  request.reply_to = [mailbox = mailbox_](Reply reply) {
    const std::lock_guard lock(mailbox->mutex);
    mailbox->reply = std::make_shared<const Reply>(std::move(reply));
  };
  context.send(std::move(request));
}

std::shared_ptr<const Reply> Question::at_each_stop(const PanelContext& context, Request request) {
  const std::optional<Stop>& stop = context.view.stop;
  const auto now = stop ? std::optional(stop->position) : std::nullopt;
  // One question at a time, so that a held key does not pile them up.
  if (now && now != asked_at_ && (!mailbox_ || reply(context))) {
    asked_at_ = now;
    ask(context, request::if_stopped(std::move(request)));
  }
  if (!now) asked_at_.reset();
  return now && now == asked_at_ ? reply(context) : nullptr;
}

std::shared_ptr<const Reply> Question::reply(const PanelContext& context) const {
  if (!mailbox_) return nullptr;
  const std::lock_guard lock(mailbox_->mutex);
  context.requests.animating |= mailbox_->reply == nullptr;
  return mailbox_->reply;
}

}  // namespace procscope::ui
