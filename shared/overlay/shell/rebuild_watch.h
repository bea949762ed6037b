#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

namespace procscope::ui {

/// Notices that a ROM or its symbols have been rebuilt.
class RebuildWatch {
 public:
  RebuildWatch() = default;
  explicit RebuildWatch(const std::vector<std::filesystem::path>& files);

  /// A build writes its files gradually, so a change counts only once all of them exist and are the
  /// same at two calls in a row.
  void check();
  /// The first of the files that have changed.
  const std::optional<std::filesystem::path>& rebuilt() const { return rebuilt_; }
  /// Clears rebuilt() until the next change.
  void dismiss() { rebuilt_.reset(); }

 private:
  struct Stamp {
    std::optional<std::chrono::nanoseconds> time;
    std::uintmax_t size = 0;

    bool operator==(const Stamp&) const = default;
  };
  struct File {
    std::filesystem::path path;
    std::optional<Stamp> known, last_seen;
  };
  static std::optional<Stamp> stamp_of(const std::filesystem::path& path);

  std::vector<File> files_;
  std::optional<std::filesystem::path> rebuilt_;
};

}  // namespace procscope::ui
