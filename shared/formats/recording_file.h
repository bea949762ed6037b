#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include "formats/input.h"

namespace procscope {

/// Starts a recording. From then on the file can be opened, even if this process crashes. Throws
/// Error if `path` cannot be written or holds something other than a recording. See
/// docs/formats.md.
std::unique_ptr<InputSink> open_recorder(const std::filesystem::path& path,
                                         const RunOrigin& origin);

struct RecordingFile {
  Recording recording;
  /// The file was never closed, or has lost its end: the input is what came before the cut.
  bool cut_short = false;
};

/// Throws Error if it is no recording, is from a newer release, is corrupt, or is cut before the
/// end of its first state. `source` names it in messages.
RecordingFile parse_recording(std::span<const std::uint8_t> bytes, std::string_view source);

RecordingFile read_recording(const std::filesystem::path& path);

}  // namespace procscope
