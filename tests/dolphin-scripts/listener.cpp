#include "tests/dolphin-scripts/listener.h"

#include <algorithm>

#include "guest/format.h"

namespace procscope::test {

Listener::Listener(const Dolphin& dolphin, bool read_only, const TargetOptions& options)
    : Listener(attach_dolphin(dolphin.pid(), read_only, options)) {}

Listener::Listener(std::unique_ptr<Target> opened) : target(std::move(opened)) {
  target->set_interest(interest);
}

bool Listener::on_event(const Event& event) {
  events.push_back(event);
  return event.kind == stop_at_;
}

bool Listener::run_until(const std::function<bool()>& done) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (!done()) {
    if (target->run(*this) == RunResult::Closed) return false;
    if (std::chrono::steady_clock::now() > deadline) throw Error("ran the Target in vain");
  }
  return true;
}

Event Listener::run_to(EventKind kind, EventMask stops) {
  interest.stops = stops;
  target->set_interest(interest);
  stop_at_ = kind;
  const std::size_t before = events.size();
  const bool open = run_until([&] { return events.size() > before && events.back().kind == kind; });
  stop_at_.reset();
  if (!open) throw Error("the Target closed");
  return events.back();
}

void Listener::run_to_exact_attach() {
  do {
    run_to(EventKind::Attached);
  } while (!target->capabilities().exact);
  events.clear();
}

void Listener::run_frames(std::uint32_t count) {
  while (count-- > 0) run_to(EventKind::FrameEnd);
}

std::vector<Event> Listener::of_kind(EventKind kind) const {
  std::vector<Event> found;
  std::ranges::copy_if(events, std::back_inserter(found),
                       [&](const Event& event) { return event.kind == kind; });
  return found;
}

std::vector<std::string> story_of(const std::vector<GcRecordEntry>& record, bool with_frames) {
  std::vector<std::string> lines;
  for (const GcRecordEntry& entry : record) {
    const Address proc(entry.proc), value(entry.value), other(entry.other), caller(entry.caller);
    std::string line = with_frames ? fmt::format("{}: ", entry.frame - record.front().frame) : "";
    if (entry.kind == kGcRecordStart) {
      line += fmt::format("start {} of {} under {} from {}", proc, value, other, caller);
    } else if (entry.kind == kGcRecordExec) {
      line += fmt::format("exec {} at {}", proc, value);
    } else if (entry.kind == kGcRecordEnd) {
      line += fmt::format("end {} with {} by {} from {}", proc, value, other, caller);
    } else {
      line += "reset";
    }
    lines.push_back(line);
  }
  return lines;
}

std::vector<std::string> story_of(const std::vector<Event>& events, bool with_frames) {
  std::vector<GcRecordEntry> record;
  Event call;
  for (const Event& event : events) {
    const auto add = [&](std::uint32_t kind, Address value, Address other, Address caller) {
      record.push_back({kind, static_cast<std::uint32_t>(event.frame), event.proc.value(),
                        value.value(), other.value(), caller.value()});
    };
    switch (event.kind) {
      case EventKind::Start:
        add(kGcRecordStart, event.address, Address(event.value), event.caller);
        break;
      case EventKind::Instruction: add(kGcRecordExec, event.address, {}, {}); break;
      case EventKind::EndCall: call = event; break;
      case EventKind::End: add(kGcRecordEnd, call.proc, call.by, call.caller); break;
      case EventKind::Reset: add(kGcRecordReset, {}, {}, {}); break;
      default: break;
    }
  }
  return story_of(record, with_frames);
}

std::string difference(const std::vector<std::string>& told,
                       const std::vector<std::string>& true_story) {
  const auto [ours, theirs] = std::ranges::mismatch(told, true_story);
  if (ours == told.end() && theirs == true_story.end()) return "";
  return fmt::format("line {} is \"{}\", but the game says \"{}\"", ours - told.begin(),
                     ours == told.end() ? "" : *ours, theirs == true_story.end() ? "" : *theirs);
}

std::set<Address> alive_by_record(const Dolphin& dolphin) {
  std::set<Address> alive;
  for (const GcRecordEntry& entry : dolphin.record(0, dolphin.record_count())) {
    if (entry.kind == kGcRecordReset) alive.clear();
    if (entry.kind == kGcRecordStart) alive.emplace(entry.proc);
    if (entry.kind == kGcRecordEnd) alive.erase(Address(entry.proc));
  }
  return alive;
}

}  // namespace procscope::test
