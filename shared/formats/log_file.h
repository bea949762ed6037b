#pragma once

#include <filesystem>
#include <memory>

#include "trace/record.h"

namespace procscope {

/// Starts a log in the format that the extension of `path` names: .jsonl, .csv, .txt, or .json
/// for Perfetto. "-" is .jsonl on standard output. See docs/formats.md.
///
/// Only whole lines are written, at the latest by the first advance() after half a second.
/// A reader that is slow blocks the writer, so nothing is dropped and nothing piles up.
/// Throws Error, having changed no file, if `path` cannot be written or is a ROM or a save.
std::unique_ptr<RecordSink> open_log(const std::filesystem::path& path, const LogHeader& header);

}  // namespace procscope
