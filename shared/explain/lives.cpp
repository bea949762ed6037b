#include "explain/lives.h"

#include <algorithm>
#include <set>

#include "guest/text.h"

namespace procscope {

namespace {

std::optional<std::string> text_at(const std::unordered_map<Address, std::string>& texts,
                                   Address address) {
  const auto found = texts.find(address);
  return found != texts.end() ? std::optional(found->second) : std::nullopt;
}

void keep_first(std::unordered_map<Address, std::string>& texts, Address address,
                const std::optional<std::string>& text) {
  if (text && !text->empty()) texts.try_emplace(address, *text, 0, kNameLimit);
}

}  // namespace

std::optional<std::string> LifeNames::name(Address script) const { return text_at(procs, script); }

std::optional<std::string> LifeNames::symbol(Address address) const {
  return text_at(symbols, address);
}

std::string LifeNames::label(Address script) const {
  return printable(name(script).value_or(symbol(script).value_or(to_string(script))));
}

std::string LifeNames::describe(const Doer& doer) const {
  if (!doer.place) return doer.script ? label(doer.script) : "unknown code";
  const std::string place = printable(symbol(doer.place).value_or(to_string(doer.place)));
  return doer.script ? label(doer.script) + ", at " + place : place;
}

void LifeReader::write(const Record& record) {
  if (const auto* started = std::get_if<ProcStarted>(&record.what)) {
    start(record.frame, *started);
  } else if (const auto* ended = std::get_if<ProcEnded>(&record.what)) {
    end(record.frame, *ended);
  } else if (std::holds_alternative<Gap>(record.what)) {
    ++gaps_;
    gap_frame_ = record.frame;
  }
}

void LifeReader::close() {
  for (const auto& [id, life] : std::exchange(alive_, {})) sink_(life);
}

void LifeReader::start(Frame frame, const ProcStarted& started) {
  if (started.id == 0) return;
  keep_first(names_.procs, started.script, started.name);
  keep_first(names_.symbols, started.script, started.symbol);
  alive_.try_emplace(started.id, Life{.id = started.id,
                                      .script = started.script,
                                      .start = frame,
                                      .existing = started.existing,
                                      .starter = doer_of(started)});
}

void LifeReader::end(Frame frame, const ProcEnded& ended) {
  const auto found = alive_.find(ended.id);
  if (found == alive_.end()) return;
  Life& life = found->second;
  life.end = frame;
  life.lost = ended.reason == EndReason::Unknown && gap_frame_ == frame;
  life.ender = doer_of(ended);
  life.ender.reason = ended.reason;
  sink_(life);
  just_ended_[ends_++ % just_ended_.size()] = {life.id, life.script};
  alive_.erase(found);
}

template <typename ProcRecord>
Doer LifeReader::doer_of(const ProcRecord& record) {
  const Address place = record.instruction ? record.instruction : record.caller;
  keep_first(names_.symbols, place,
             record.instruction ? record.instruction_symbol : record.caller_symbol);
  return {script_of(record.by), place};
}

Address LifeReader::script_of(LifetimeId id) const {
  if (id == 0) return {};
  if (const auto found = alive_.find(id); found != alive_.end()) return found->second.script;
  for (const auto& [ended, script] : just_ended_) {
    if (ended == id) return script;
  }
  return {};
}

LifeNames read_lives(const Timeline& timeline, const SymbolTable& symbols, const LifeSink& sink) {
  std::set<Frame> gaps;
  for (const Timeline::Break& gap : timeline.gaps()) gaps.insert(gap.frame);
  std::set<Address> addresses;
  const auto doer = [&](LifetimeId by, Address instruction, Address caller, EndReason reason) {
    const Span* span = timeline.find(by);
    const Address place = instruction ? instruction : caller;
    addresses.insert(place);
    return Doer{span != nullptr ? span->script : Address(), place, reason};
  };

  LifeNames names;
  for (const Track* track : timeline.proc_tracks(0, Span::kOpen)) {
    if (track->kind != Track::Kind::Proc) continue;
    names.procs.try_emplace(Address(track->key), track->label);
    for (const Span& span : track->spans) {
      Life life{.id = span.id,
                .script = span.script,
                .start = timeline.game_frame(span.start_frame()),
                .existing = span.existing,
                .starter = doer(span.started_by, span.start_instruction, span.start_caller,
                                EndReason::Unknown)};
      if (!span.alive()) {
        life.end = timeline.game_frame(span.end_frame());
        life.lost = span.reason == EndReason::Unknown && gaps.contains(span.end_frame());
        life.ender = doer(span.by, span.end_instruction, span.end_caller, span.reason);
      }
      sink(life);
    }
  }
  for (const Address address : addresses) {
    if (symbols.containing(address) != nullptr) names.symbols[address] = symbols.describe(address);
  }
  return names;
}

}  // namespace procscope
