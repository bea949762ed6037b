#include "tests/analysis/stage.h"

namespace procscope::test {

namespace {

constexpr std::uint64_t kCyclesPerFrame = 280896;

std::vector<std::string> summarise(const Findings& findings) {
  std::vector<std::string> lines;
  for (const Finding& finding : findings.all()) {
    lines.push_back(std::string(to_string(finding.severity)) + " " + std::string(finding.kind));
    if (finding.frame) lines.back() += " in frame " + std::to_string(*finding.frame);
  }
  return lines;
}

}  // namespace

Stage::Stage(std::string_view game, EventMask events)
    : FakeGuest(game),
      available(events),
      tracker(profile, events, 60),
      findings(profile, events),
      profiler(events.has(EventKind::Return) ? kCyclesPerFrame : 0) {}

void Stage::send(Event event) {
  if (!(findings.events() | (profiler.events() & available)).has(event.kind)) return;
  event.frame = frame;
  event.clock = clock;
  std::vector<Record> records;
  tracker.apply(event, guest(), records);
  findings.observe(event, guest(), tracker);
  profiler.observe(event, guest(), tracker);
}

void Stage::pass(Frame frames) {
  for (const Frame end = frame + frames; frame < end; ++frame) {
    clock = (frame + 1) * kCyclesPerFrame;
    send({.kind = EventKind::FrameEnd});
  }
}

Address Stage::begin(Address script, Address parent) {
  send({.kind = EventKind::StartCall, .address = script, .value = parent.value()});
  const Address proc = start(script, parent);
  send({.kind = EventKind::Start, .proc = proc, .address = script, .value = parent.value()});
  return proc;
}

void Stage::finish(Address proc) {
  send({.kind = EventKind::EndCall, .proc = proc});
  end(proc);
  send({.kind = EventKind::End, .proc = proc});
}

void Stage::dispatch(Address proc, std::uint32_t offset) {
  const Address at = profile.proc.script.pointer(memory, proc) + offset;
  set(proc, profile.proc.cursor, at.value());
  send({.kind = EventKind::Instruction, .proc = proc, .address = at});
  send({.kind = EventKind::Return});
}

Address Stage::block(Address parent, Address script) {
  const Address child = begin(script, parent);
  set(child, profile.proc.flags, profile.proc.blocking_flag);
  set(parent, profile.proc.lock,
      static_cast<std::uint32_t>(profile.proc.lock.read(memory, parent) + 1));
  return child;
}

Address Stage::idle_script(std::string_view symbol) {
  return script({op(profile.thumb ? "BLOCK" : "Block")}, symbol);
}

Snapshot Stage::snapshot() const {
  Snapshot now = decode_snapshot(guest());
  tracker.annotate(now, guest());
  return now;
}

std::vector<std::string> Stage::found() const { return summarise(findings); }

std::vector<std::string> Stage::inspected() const {
  Findings fresh(profile, {EventKind::Attached});
  fresh.inspect(guest(), std::nullopt);
  return summarise(fresh);
}

}  // namespace procscope::test
