#pragma once

#include <filesystem>
#include <iosfwd>
#include <string_view>

#include "trace/record.h"

namespace procscope {

struct LogSummary {
  LogHeader header;
  /// One more than the last frame that has a record.
  Frame frames = 0;
  /// The last line was incomplete, and was left out.
  bool cut_short = false;
  /// How many frames it covers, from its first record to its last. If the run went back and got new
  /// input, the frames of both branches count.
  Frame length = 0;
};

/// Gives each record of a .jsonl log to `sink`, and does not close it. A log has no clock finer
/// than its frames, so a record's `seconds` is the start of its frame.
/// Throws Error, naming the line, if it is not a log, is damaged or is from a newer release.
LogSummary read_log(const std::filesystem::path& path, RecordSink& sink);

/// The same for a stream. `source` names it in messages.
LogSummary read_log(std::istream& stream, std::string_view source, RecordSink& sink);

}  // namespace procscope
