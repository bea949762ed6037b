#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/event/log_line.h"
#include "formats/input.h"
#include "trace/tracker.h"

namespace procscope {

/// Receives each record of a run once, and is told when a recorded future is discarded.
class RunListener {
 public:
  virtual ~RunListener() = default;
  virtual void on_record(const Record& record) = 0;
  /// What was recorded from `frame` on never happened.
  virtual void on_rewound(Frame frame) = 0;
};

/// The files that a run is written to. Writing never throws, because emulator code may be on the
/// call stack. A file that fails is dropped, and raise() reports the failure later.
class Outputs {
 public:
  enum class InputFile : std::uint8_t { Recording, Keys };

  /// A null sink closes the file that was open. These throw Error if that fails.
  void set_log(std::unique_ptr<RecordSink> sink, bool instructions, bool event_scripts = false);
  void set_input_file(InputFile which, std::unique_ptr<InputSink> sink);
  void close();
  void set_listener(RunListener* listener) { listener_ = listener; }

  bool has_log() const { return log_ != nullptr; }
  bool logs_instructions() const { return log_ && instructions_; }
  bool logs_event_scripts() const { return log_ && event_scripts_; }
  bool has(InputFile which) const { return inputs_[static_cast<std::size_t>(which)] != nullptr; }

  /// To the log and the listener.
  void write(const Record& record);
  /// To the log alone.
  void log(const Record& record);
  void log(EventScriptLine line);
  void log_instruction(const Event& event, const Guest& guest, const Tracker& tracker);
  void write_input(Frame frame, const FrameInput& input);
  void write_poke(const Poke& poke);
  /// The frames before `frame` are over.
  void advance(Frame frame);
  void idle(Frame frame);

  /// The run discards the future that ended with `abandoned`, and continues from `kept`. Lines
  /// cannot be removed from a log, so the log gets a gap, and new ids from there on.
  void branch(Frame frame, Tracker abandoned, const Tracker& kept, const Guest& guest);

  /// Throws the Error of a file that has failed since the last call.
  void raise();

 private:
  /// A game dispatches the same few instructions over and over, and formatting one is slow.
  struct CachedRecord {
    Address at;
    std::array<std::uint32_t, 4> words{};
    Record record;
  };

  template <typename Sink, typename Write>
  void attempt(std::unique_ptr<Sink>& sink, Write write);

  std::unique_ptr<RecordSink> log_;
  bool instructions_ = false, event_scripts_ = false;
  LifetimeId id_offset_ = 0;
  std::vector<CachedRecord> record_cache_;
  std::array<std::unique_ptr<InputSink>, 2> inputs_;
  RunListener* listener_ = nullptr;
  std::optional<std::string> failure_;
};

}  // namespace procscope
