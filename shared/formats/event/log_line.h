#pragma once

#include <string>

#include "decode/guest.h"

namespace procscope {

/// A log line for an instruction of an event script. It is not a Record, because Record is released
/// API, and a new alternative would break its users' std::visit() calls.
struct EventScriptLine {
  Frame frame = 0;
  double seconds = 0;
  /// The id of the event proc.
  LifetimeId id = 0;
  Address at;
  std::string text;
};

/// A second interface for a RecordSink that accepts such lines, as every log file does.
class EventScriptSink {
 public:
  virtual ~EventScriptSink() = default;
  /// May throw Error, as RecordSink::write() does.
  virtual void write(const EventScriptLine& line) = 0;
};

}  // namespace procscope
