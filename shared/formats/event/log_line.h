#pragma once

#include <string>

#include "decode/guest.h"

namespace procscope {

/// A log's line for an instruction of an event script. It is no Record, since that type is
/// released, and a new alternative would break its users' visitors.
struct EventScriptLine {
  Frame frame = 0;
  double seconds = 0;
  /// The event proc's.
  LifetimeId id = 0;
  Address at;
  std::string text;
};

/// What a RecordSink also is if it takes such lines, as every log file does.
class EventScriptSink {
 public:
  virtual ~EventScriptSink() = default;
  /// May throw Error, as RecordSink::write() does.
  virtual void write(const EventScriptLine& line) = 0;
};

}  // namespace procscope
