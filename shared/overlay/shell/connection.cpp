#include "overlay/shell/connection.h"

#include <fmt/core.h>

#include <utility>

#include "commands/output/reply.h"
#include "formats/file_types.h"
#include "formats/log_reader.h"
#include "formats/log_symbols.h"
#include "guest/text.h"
#include "overlay/widgets/lifetime_text.h"

namespace procscope::ui {
namespace {

std::shared_ptr<View> empty_view() {
  auto view = std::make_shared<View>();
  view->capabilities.runs = false;
  view->profile = std::make_shared<Profile>();
  view->symbols = std::make_shared<SymbolTable>();
  return view;
}

bool is_seek(std::string_view label) { return label.starts_with("goto "); }

}  // namespace

bool is_saved_log(const std::string& target) { return file_type(target) == FileType::SavedLog; }

Connection::Connection(std::string target, Launcher::Opened opened)
    : target_(std::move(target)), opened_(std::move(opened)), view_(empty_view()) {}

Connection::Connection(const std::filesystem::path& log, const SymbolTable& symbols)
    : target_(log.string()), saved_log_(true) {
  LogSymbols names(timeline_, symbols);
  const LogSummary summary = read_log(log, names);
  timeline_.close();

  auto profile = std::make_shared<Profile>();
  profile->id = printable(summary.header.game);
  const auto view = empty_view();
  view->profile = std::move(profile);
  view->symbols = std::make_shared<SymbolTable>(names.table());
  view->capabilities.exact = summary.header.exact;
  view->description =
      fmt::format("{}, a log of {}{}", printable(log.filename().string()),
                  counted(summary.length, "frame"), summary.cut_short ? " that was cut short" : "");
  if (timeline_.partial()) view->description += ". " + what_was_dropped(timeline_);
  view_ = view;
}

void Connection::send(Request request) {
  if (session() == nullptr) {
    transcript_.add(Transcript::Kind::Failure, "There is no game to send that to.");
    return;
  }
  if (request.reply_to) return session()->send(std::move(request));
  if (is_seek(request.label) && std::exchange(seeking_, true)) {
    next_seek_ = std::move(request);
    return;
  }
  next_seek_.reset();
  transcript_.add(Transcript::Kind::Command, printable(request.label));
  ++unanswered_;
  session()->send(std::move(request));
}

std::vector<Updates::Answer> Connection::poll() {
  if (session() == nullptr) return {};
  Updates updates = session()->take();
  if (updates.view || updates.searching) searching_ = updates.searching;
  if (updates.view) view_ = std::move(updates.view);
  for (const auto& update : updates.records) {
    if (const auto* record = std::get_if<Record>(&update)) {
      timeline_.write(*record);
    } else {
      timeline_.rewind(std::get<Rewound>(update).frame);
    }
  }
  timeline_.advance(view_->newest_frame);

  for (const Updates::Answer& answer : updates.answers) note(answer);
  if (!seeking_ && next_seek_) send(*std::exchange(next_seek_, std::nullopt));
  return std::move(updates.answers);
}

std::optional<std::string> Connection::disconnect() {
  const std::unique_ptr<Session> session = std::move(opened_.session);
  searching_.reset();
  return session ? session->close() : std::nullopt;
}

void Connection::note(const Updates::Answer& answer) {
  if (!answer.label.empty()) --unanswered_;
  if (is_seek(answer.label)) seeking_ = false;
  transcript_.add(answer.reply.ok() ? Transcript::Kind::Answer : Transcript::Kind::Failure,
                  reply_text(answer.reply));
}

}  // namespace procscope::ui
