#pragma once

#include <optional>
#include <span>
#include <vector>

#include "debug/view.h"

namespace procscope::ui {

/// The proc tree from one view to the next. A row whose proc has ended stays where it was for a
/// moment, so that the eye and the mouse can follow. A script has at most one such row, and its
/// next proc takes that place, so short lives do not make the other rows jump.
class ProcRows {
 public:
  static constexpr double kFlashSeconds = 0.6, kFadeSeconds = 1.2;

  struct Row {
    /// Its lifetime's id, or in a dump its address.
    std::uint64_t key = 0;
    std::optional<std::uint32_t> tree;
    std::uint32_t depth = 0;
    /// Into the snapshot's procs; empty once it has ended.
    std::optional<std::size_t> index;
    /// When it came, or when it ended.
    double since = 0;
    Address script;
  };

  /// With `hold`, ended rows stay however long they have been there.
  void update(const View& view, double now, bool hold);
  std::span<const Row> rows() const { return rows_; }

 private:
  std::vector<Row> rows_;
  std::optional<Frame> frame_;
};

}  // namespace procscope::ui
