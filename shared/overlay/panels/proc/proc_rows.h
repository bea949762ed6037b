#pragma once

#include <optional>
#include <span>
#include <vector>

#include "debug/view.h"

namespace procscope::ui {

/// The rows of the proc tree, kept from one view to the next. The row of an ended proc stays in
/// place for a moment, so that the user can still read it or click it. A script has at most one
/// such row, and its next proc replaces it, so short-lived procs do not make the other rows jump.
class ProcRows {
 public:
  static constexpr double kFlashSeconds = 0.6, kFadeSeconds = 1.2;

  struct Row {
    /// Its lifetime's id, or in a dump its address.
    std::uint64_t key = 0;
    std::optional<std::uint32_t> tree;
    std::uint32_t depth = 0;
    /// An index into the snapshot's procs. Empty once the proc has ended.
    std::optional<std::size_t> index;
    /// When the row appeared, or when its proc ended.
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
