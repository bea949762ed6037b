#pragma once

#include <memory>
#include <optional>
#include <string>

#include "formats/event/log_line.h"
#include "formats/logs/text_buffer.h"
#include "guest/text.h"
#include "trace/record.h"

namespace procscope {

/// The version of the .jsonl format that is written, and the newest that is read.
constexpr std::uint64_t kLogSchema = 1;

/// Turns records into whole lines of one format. It keeps nothing of a lifetime past its end.
class LogFormat {
 public:
  virtual ~LogFormat() = default;
  virtual void begin(const LogHeader& header, TextBuffer& out) = 0;
  virtual void add(const Record& record, TextBuffer& out) = 0;
  /// By default, the line is written like an ordinary instruction of its proc.
  virtual void add_event_script(const EventScriptLine& line, TextBuffer& out) {
    add({line.frame, line.seconds, ProcExecuted{line.id, line.at, line.text}}, out);
  }
  virtual void finish(TextBuffer& /*out*/) {}
};

std::unique_ptr<LogFormat> make_jsonl_format();
std::unique_ptr<LogFormat> make_csv_format();
std::unique_ptr<LogFormat> make_text_format();
std::unique_ptr<LogFormat> make_perfetto_format();

/// What people are shown for a lifetime: its name, else its symbol, else its script. Printable.
std::string lifetime_label(const ProcStarted& start);

/// Likewise for where a start or an end came from: the script's instruction, else the caller.
template <typename ProcRecord>
std::optional<std::string> place_label(const ProcRecord& record) {
  const Address place = record.instruction ? record.instruction : record.caller;
  const auto& symbol = record.instruction ? record.instruction_symbol : record.caller_symbol;
  if (!place) return std::nullopt;
  return symbol ? printable(*symbol) : to_string(place);
}

/// Likewise for an AP's definition.
template <typename ApRecord>
std::string definition_label(const ApRecord& record) {
  return record.symbol ? printable(*record.symbol) : to_string(record.definition);
}

}  // namespace procscope
