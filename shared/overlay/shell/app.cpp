#include "overlay/shell/app.h"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "commands/breaks.h"
#include "commands/commands.h"
#include "commands/rebuild.h"
#include "guest/error.h"
#include "guest/text.h"
#include "overlay/widgets/japanese_font.h"

namespace procscope::ui {
namespace {

/// How long to run for a screenshot without --frames: enough for a game to show something.
constexpr Frame kScreenshotFrames = 300;

/// A name for the target that is the same from any working folder. It is the key for the recent
/// files and the breakpoints.
std::string lasting_name(const std::string& target) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(target, error)) return target;
  return std::filesystem::absolute(target, error).lexically_normal().string();
}

Companions lasting_names(Companions companions) {
  for (std::string& file : companions.symbols) file = lasting_name(file);
  companions.patch = lasting_name(companions.patch);
  return companions;
}

/// Removes each remembered file that no longer exists, and tells the user.
Companions without_missing(Companions companions, std::vector<Notice>& notices) {
  const auto missing = [&](const std::string& file) {
    std::error_code error;
    if (file.empty() || std::filesystem::exists(file, error)) return false;
    notices.push_back({file + " is gone, so the game opens without it.", true});
    return true;
  };
  std::erase_if(companions.symbols, missing);
  if (missing(companions.patch)) companions.patch.clear();
  return companions;
}

}  // namespace

App::App(Launcher& launcher, const WindowOptions& options, Settings& settings,
         std::function<void()> wake)
    : settings(settings),
      launcher_(launcher),
      options_(options),
      opener_(launcher, {.live = true, .wake = std::move(wake), .audio = [this](auto samples) {
                           sound_.play(samples);
                         }}) {
  if (!options.target.empty()) opener_.open(options.target, options.companions);
}

void App::ask_to_open(const std::string& target, std::optional<Companions> companions) {
  if (!companions) {
    const auto kept = settings.companions.find(lasting_name(target));
    companions = kept != settings.companions.end() ? without_missing(kept->second, requests.notices)
                                                   : Companions();
  }
  if (view() == nullptr || view()->closed || view()->newest_frame == 0)
    return open(target, *std::move(companions));
  replacement = {target, *std::move(companions)};
  dialog = Dialog::Replace;
}

void App::keep_state(const std::filesystem::path& path) {
  document_->companions.state = lasting_name(path.string());
  settings.companions[document_->name].state = document_->companions.state;
}

void App::open(const std::string& target, Companions companions) {
  failure_.clear();
  if (document_ && document_->connection->session() != nullptr) {
    Connection& connection = *document_->connection;
    // An emulator accepts one debugger at a time, and would stay frozen if the old session paused
    // it.
    if (launcher_.is_external(connection.target())) {
      close();
    } else if (!connection.view().stop || !connection.idle()) {
      connection.send(request::pause());
      pausing_ = true;
    }
  }
  opener_.open(target, std::move(companions));
}

void App::disconnect() {
  if (!document_) return;
  if (auto error = document_->connection->disconnect()) {
    spdlog::error("{}", *error);
    requests.notices.push_back({*std::move(error), true});
  }
}

void App::close() {
  opener_.cancel();
  disconnect();
  document_.reset();
  pausing_ = false;
  requests.calls.clear();
}

PanelContext App::context() {
  const Connection& connection = *document_->connection;
  return {connection.view(),
          connection.view().guest(),
          connection.timeline(),
          document_->selection,
          requests,
          now_,
          connection.searching(),
          list_step};
}

void App::send_requests() {
  if (Document* open = document()) {
    for (Request& call : requests.calls) open->connection->send(std::move(call));
    if (const Job* job =
            requests.explain.empty() ? nullptr : job_explaining(*view(), requests.explain)) {
      open->panels->choose(*job);
    }
    for (const PanelId panel : requests.reveal) open->panels->reveal(panel);
  }
  requests.calls.clear();
  requests.reveal.clear();
  requests.explain = {};
}

void App::update(double now) {
  now_ = now;
  poll_opener();
  if (document_) poll_connection();

  const View* view = document_ ? &document_->connection->view() : nullptr;
  const bool audible = view != nullptr && view->playable && !view->stop && !unattended();
  sound_.set_volume(audible && settings.sound ? settings.volume : 0);
}

void App::poll_opener() {
  // Pausing stores the battery save, which the next game may be about to read.
  if (pausing_) return;
  try {
    if (auto connection = opener_.poll(now_)) adopt(std::move(connection));
    if (unattended() && !opener_.obstacle().empty()) throw Error(opener_.obstacle());
  } catch (const Error& error) {
    if (unattended()) throw;
    spdlog::error("{}", error.what());
    first_target_ = false;
    if (document() != nullptr) {
      requests.notices.push_back({error.what(), true});
    } else {
      failure_ = error.what();
    }
  }
}

void App::adopt(std::unique_ptr<Connection> connection) {
  const Selection selection = document_ ? document_->selection : Selection();
  disconnect();
  const RebuildWatch rebuild(connection->opened().files);
  const std::string name = lasting_name(connection->target());
  document_ = std::make_unique<Document>(
      Document{std::move(connection), name, rebuild, lasting_names(opener_.companions())});
  if (document_->companions != Companions()) settings.companions[name] = document_->companions;
  if (!launcher_.is_external(name)) settings.add_recent(name);
  if (opener_.old_run()) return begin_replay(selection);

  stage_ = document_->connection->is_saved_log() ? Stage::Done : Stage::Preparing;
  opening_lines_.clear();
  opening_frames_.reset();
  moved_ = false;
  last_stop_.reset();
  if (const auto kept = settings.breakpoints.find(name);
      kept != settings.breakpoints.end() && !unattended()) {
    // Only "break" commands are run from the settings file, so that it cannot run anything else.
    std::ranges::copy_if(kept->second, std::back_inserter(opening_lines_),
                         [](const std::string& line) { return line.starts_with("break "); });
  }
  if (std::exchange(first_target_, false)) {
    for (const std::string& line : options_.commands) {
      if (line.starts_with("break ")) std::erase(opening_lines_, line);
      opening_lines_.push_back(line);
    }
    opening_frames_ = options_.frames;
  }
}

void App::begin_replay(const Selection& selection) {
  document_->old_run = opener_.old_run();
  document_->old_selection = selection;
  document_->connection->send(replay_request(document_->old_run));
  moved_ = true;
  last_stop_.reset();
}

void App::end_replay(const Reply& reply, const PanelContext& context) {
  const auto old = std::exchange(document_->old_run, nullptr);
  if (!reply.ok()) return;
  context.select_counterparts(*old->view, document_->old_selection);
  document_->parting = reply.text.substr(0, reply.text.find('\n'));
  // The first difference and the stop take a line each. Any more lines are notes for the user to
  // read.
  if (std::ranges::count(reply.text, '\n') > 2) context.reveal(PanelId::Console);
}

void App::poll_connection() {
  Connection& connection = *document_->connection;
  const std::vector<Updates::Answer> answers = connection.poll();
  if (connection.idle() || std::ranges::count(answers, "pause", &Updates::Answer::label) != 0) {
    pausing_ = false;
  }
  const View& view = connection.view();
  if (!document_->panels) {
    if (!connection.is_saved_log() && view.profile->id.empty()) return;
    document_->panels = std::make_unique<PanelSet>(view, settings, connection.transcript());
    japanese_ = japanese_ || needs_japanese_font(view.description) ||
                std::ranges::any_of(view.symbols->all(), needs_japanese_font, &Symbol::name);
  }
  for (const Proc& proc : view.snapshot.procs) {
    japanese_ = japanese_ || (proc.name && needs_japanese_font(printable(*proc.name)));
  }

  const PanelContext current = context();
  follow_stop(current);
  for (const Updates::Answer& answer : answers) react(answer, current);
  if (document_->old_run || (opener_.old_run() && !opener_.target().empty())) return;
  if (stage_ != Stage::Done && connection.idle()) go_on_starting();
  if (stage_ != Stage::Preparing && connection.session() != nullptr) keep_breakpoints();

  if (view.closed && connection.session() != nullptr &&
      launcher_.is_external(connection.target()) && !unattended()) {
    disconnect();
    opener_.open(connection.target(), document_->companions);
  }
}

void App::follow_stop(const PanelContext& context) {
  const std::optional<Stop>& stop = context.view.stop;
  const auto position = stop ? std::optional(stop->position) : std::nullopt;
  if (std::exchange(last_stop_, position) == position || !stop) return;
  if (const Proc* proc = context.view.snapshot.proc_at(stop->proc)) context.select_proc(*proc);
  context.selection.code = {};
  if (stop->kind == StopKind::Crash) {
    requests.explain = kCrash;
    context.reveal(PanelId::Findings);
  }
}

void App::react(const Updates::Answer& answer, const PanelContext& context) {
  const Reply& reply = answer.reply;
  const bool seen = document_->panels->shows(PanelId::Console) && !answer.label.empty();

  if (reply.quits) quit = true;
  if (reply.carry_over) {
    document_->rebuild.dismiss();
    opener_.open(document_->connection->target(), document_->companions, reply.carry_over);
  }
  if (document_->old_run && answer.label == kReplayLabel) end_replay(reply, context);
  if (reply.kind == Reply::Kind::Stopped) {
    moved_ = true;
    if (!seen && reply.view->stop && reply.view->stop->kind == StopKind::Timeout) {
      requests.notices.push_back({fmt::format(
          "Gave up on \"{}\": it has not happened yet. The Inspector says what a proc waits for.",
          answer.label)});
    }
  } else if (reply.kind == Reply::Kind::Result) {
    if (const Proc* proc = context.view.snapshot.proc_at(reply.proc)) context.select_proc(*proc);
    if (reply.ap_slot) context.select_ap(*reply.ap_slot);
    if (reply.code) context.selection.code = reply.code;
    if (reply.data) context.selection.data = reply.data;
  } else if (unattended()) {
    if (!reply.ok()) throw Error(reply.text);
  } else if (!seen && !reply.text.empty()) {
    requests.notices.push_back({reply.text, reply.kind != Reply::Kind::Message});
  }
}

void App::go_on_starting() {
  Connection& connection = *document_->connection;
  if (!opening_lines_.empty()) {
    connection.send(typed(std::move(opening_lines_.front())));
    opening_lines_.pop_front();
    return;
  }
  if (!opening_frames_ && unattended() && !moved_) opening_frames_ = kScreenshotFrames;
  const bool runs = stage_ == Stage::Preparing && connection.view().capabilities.runs;
  if (runs && opening_frames_.value_or(0) != 0) {
    connection.send(request::resume(opening_frames_));
    stage_ = Stage::Running;
    return;
  }
  if (runs && !opening_frames_ && !moved_) connection.send(request::resume());
  stage_ = Stage::Done;
}

void App::keep_breakpoints() {
  const Connection& connection = *document_->connection;
  std::vector<std::string> lines;
  for (const Breakpoint& breakpoint : connection.view().breakpoints) {
    if (breakpoint.temporary) continue;
    std::string line = to_command(breakpoint);
    if (!line.empty() && std::ranges::count(lines, line) == 0) lines.push_back(std::move(line));
  }
  if (lines.empty()) {
    settings.breakpoints.erase(document_->name);
  } else {
    settings.breakpoints[document_->name] = std::move(lines);
  }
}

bool App::look_around() {
  const auto state = [&] {
    return std::tuple(document_.get(), document(), opener_.target(), opener_.obstacle(),
                      document_ && document_->rebuild.rebuilt());
  };
  const auto before = state();
  if (document_) document_->rebuild.check();
  poll_opener();
  return state() != before;
}

void App::play(const UserInput& input, bool keyboard) {
  Session* session = document_ ? document_->connection->session() : nullptr;
  if (session == nullptr || !document_->connection->view().playable) return;
  const View& view = document_->connection->view();
  controls_.update(settings.bindings, input, keyboard, view.stop ? std::nullopt : view.frame);
  session->hold(controls_.buttons());
  session->set_fast_forward(controls_.fast_forward());
}

}  // namespace procscope::ui
