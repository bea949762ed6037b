#include "overlay/shell/rebuild_watch.h"

#include <utility>

#include "platform/files.h"

namespace procscope::ui {

RebuildWatch::RebuildWatch(const std::vector<std::filesystem::path>& files) {
  for (const std::filesystem::path& path : files) {
    if (const auto stamp = stamp_of(path)) files_.push_back({path, stamp, stamp});
  }
}

std::optional<RebuildWatch::Stamp> RebuildWatch::stamp_of(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return std::nullopt;
  return Stamp{platform::write_time(path), size};
}

void RebuildWatch::check() {
  bool settled = true;
  for (File& file : files_) {
    const auto stamp = stamp_of(file.path);
    if (std::exchange(file.last_seen, stamp) != stamp || !stamp) settled = false;
  }
  if (!settled) return;
  for (File& file : files_) {
    if (std::exchange(file.known, file.last_seen) != file.last_seen && !rebuilt_) {
      rebuilt_ = file.path;
    }
  }
}

}  // namespace procscope::ui
