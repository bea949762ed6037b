#include "history/outputs.h"

#include <utility>

#include "guest/error.h"
#include "history/failure.h"

namespace procscope {

namespace {

constexpr std::size_t kRecordCacheSize = 2048;

Record with_ids_raised(Record record, LifetimeId offset) {
  const auto raise = [offset](LifetimeId& id) { id += id != 0 ? offset : 0; };
  std::visit(
      [&](auto& what) {
        if constexpr (requires { what.id; }) raise(what.id);
        if constexpr (requires { what.parent; }) raise(what.parent);
        if constexpr (requires { what.by; }) raise(what.by);
      },
      record.what);
  return record;
}

}  // namespace

template <typename Sink, typename Write>
void Outputs::attempt(std::unique_ptr<Sink>& sink, Write write) {
  if (!sink) return;
  try {
    write(*sink);
  } catch (const std::exception& error) {
    failure_ = failure_text(error);
    sink.reset();
  }
}

void Outputs::set_log(std::unique_ptr<RecordSink> sink, bool instructions, bool event_scripts) {
  const auto old = std::exchange(log_, std::move(sink));
  instructions_ = instructions;
  event_scripts_ = event_scripts;
  id_offset_ = 0;
  record_cache_.assign(instructions ? kRecordCacheSize : 0, {});
  if (old) old->close();
}

void Outputs::set_input_file(InputFile which, std::unique_ptr<InputSink> sink) {
  const auto old = std::exchange(inputs_[static_cast<std::size_t>(which)], std::move(sink));
  if (old) old->close();
}

void Outputs::close() {
  const auto close = [](auto& sink) { sink.close(); };
  attempt(log_, close);
  for (auto& input : inputs_) attempt(input, close);
  log_.reset();
  inputs_ = {};
  raise();
}

void Outputs::write(const Record& record) {
  if (listener_ != nullptr) listener_->on_record(record);
  log(record);
}

void Outputs::log(const Record& record) {
  attempt(log_, [&](RecordSink& sink) {
    if (id_offset_ == 0) return sink.write(record);
    sink.write(with_ids_raised(record, id_offset_));
  });
}

void Outputs::log(EventScriptLine line) {
  line.id += line.id != 0 ? id_offset_ : 0;
  attempt(log_, [&](RecordSink& sink) { dynamic_cast<EventScriptSink&>(sink).write(line); });
}

void Outputs::log_instruction(const Event& event, const Guest& guest, const Tracker& tracker) {
  const auto instruction = decode_instruction(guest, event.address);
  CachedRecord& cached = record_cache_[event.address.value() / 4 % kRecordCacheSize];
  if (!instruction || cached.at != event.address || cached.words != instruction->words) {
    cached = {event.address, instruction.value_or(Instruction()).words,
              tracker.executed(event, guest)};
  } else {
    tracker.executed_again(event, cached.record);
  }
  log(cached.record);
}

void Outputs::write_input(Frame frame, const FrameInput& input) {
  for (auto& file : inputs_) attempt(file, [&](InputSink& sink) { sink.write(frame, input); });
}

void Outputs::write_poke(const Poke& poke) {
  for (auto& file : inputs_) attempt(file, [&](InputSink& sink) { sink.write_poke(poke); });
}

void Outputs::advance(Frame frame) {
  attempt(log_, [&](RecordSink& sink) { sink.advance(frame); });
}

void Outputs::idle(Frame frame) {
  advance(frame);
  for (auto& file : inputs_) attempt(file, [](InputSink& sink) { sink.idle(); });
}

void Outputs::branch(Frame frame, Tracker abandoned, const Tracker& kept, const Guest& guest) {
  if (listener_ != nullptr) listener_->on_rewound(frame);

  std::vector<Record> records;
  abandoned.lose_track("the run went back and took another way", guest, records);
  for (const Record& record : records) log(record);
  id_offset_ += abandoned.last_id();
  for (const Record& record : kept.existing(guest)) log(record);
}

void Outputs::raise() {
  if (failure_) throw Error(*std::exchange(failure_, std::nullopt));
}

}  // namespace procscope
