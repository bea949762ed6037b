#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "decode/guest.h"

namespace procscope {

enum class EndReason : std::uint8_t { Script, Parent, Ended, Reset, Unknown };
std::string_view to_string(EndReason reason);

struct ProcStarted {
  LifetimeId id = 0;
  Address address;
  Address script;
  /// Raw bytes.
  std::optional<std::string> name, symbol;
  LifetimeId parent = 0;
  std::optional<std::uint32_t> tree;
  Address caller;
  bool existing = false;
  /// The proc that was running.
  LifetimeId by = 0;
  /// The script's own instruction that started it; null if native code did.
  Address instruction;
  /// `caller` and `instruction` as in "Routine+0x10", where a symbol names them.
  std::optional<std::string> caller_symbol, instruction_symbol;
};

struct ProcExecuted {
  LifetimeId id = 0;
  Address at;
  std::string text;
};

struct ProcEnded {
  LifetimeId id = 0;
  std::optional<std::string> name;
  Frame frames = 0;
  EndReason reason = EndReason::Unknown;
  /// The proc that was running.
  LifetimeId by = 0;
  Address caller;
  /// As in ProcStarted.
  Address instruction;
  std::optional<std::string> caller_symbol, instruction_symbol;
};

struct ApStarted {
  std::uint32_t slot = 0;
  Address definition;
  LifetimeId by = 0;
  /// The definition's symbol.
  std::optional<std::string> symbol;
};

struct ApEnded {
  std::uint32_t slot = 0;
  Address definition;
  LifetimeId by = 0;
  std::optional<std::string> symbol;
};

/// Events were lost. Every lifetime then ends for an unknown reason, and each proc that is found
/// alive starts again with `existing` set. If the run went back in time, the frames and seconds of
/// the following records go back too.
struct Gap {
  std::string why;
  /// Whether the records from here on are exact. Set only if that can differ from the log's header.
  std::optional<bool> exact = std::nullopt;
};

/// A line of a log: what an Event means for lifetimes. It can be understood without guest memory.
struct Record {
  Frame frame = 0;
  /// Emulated time since frame 0 began.
  double seconds = 0;
  std::variant<ProcStarted, ProcExecuted, ProcEnded, ApStarted, ApEnded, Gap> what;
};

/// What a log says of itself before its first record.
struct LogHeader {
  std::string game;
  bool exact = false;
};

class RecordSink {
 public:
  virtual ~RecordSink() = default;
  /// May throw Error, as on a full disk; what was written before stays whole.
  virtual void write(const Record& record) = 0;
  /// The frames before `frame` are over. Called at the end of every frame and while the game is
  /// stopped, so that a sink can flush its file at regular times.
  virtual void advance(Frame /*frame*/) {}
  /// Nothing more will come. Unlike the destructor, it throws if the last write fails.
  virtual void close() {}
};

}  // namespace procscope
